#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <isotick/cli/subcommand.hpp>

namespace isotick::cli {

/// How one file of a batch fared.
struct FileResult {
  std::optional<Fault> fault;
  std::vector<std::string> lines;  ///< For people. The first sums it up, and names the file.
  Value::Record json;
  std::vector<std::string> scenario_files;
};

/// What `verify` and `check` share: many files or folders, every core, and JUnit XML.
class Batch {
 public:
  using Test = std::function<Result<FileResult>(const std::string& path, const ParallelFor& pool)>;

  void declare(Flags& flags);

  /// A folder stands for the replays anywhere under it, and for its files with `extension`.
  /// The report has the keys of the first file with the gravest fault, and all under `files`.
  Result<Report> run(Console& console, const std::string& suite,
                     const std::vector<std::string>& paths, const std::string& extension,
                     const Test& test) const;

 private:
  std::optional<std::uint64_t> threads_;
  std::optional<std::string> junit_;
  bool force_ = false;
};

}  // namespace isotick::cli
