#pragma once

#include <fstream>
#include <optional>
#include <string>

#include <isotick/cli/subcommand.hpp>

namespace isotick::cli {

/// `--log-file` and `--log-level`: a line for each of the simulation's events, such as
/// `tick=12 level=info event=job_assigned worker=3 at=[5,0,0]`.
class EventLog {
 public:
  enum class IfThere : std::uint8_t { Refuse, Replace, Append };

  void declare(Flags& flags);

  [[nodiscard]] const std::optional<std::string>& path() const { return path_; }

  /// Call once the other inputs have been accepted, so that a refused run leaves no file.
  Result<> open(Console& console, IfThere if_there);

  /// Call after each step. Does nothing if neither flag was given.
  Result<> write(const Simulation& simulation);

 private:
  std::optional<std::string> path_;
  std::optional<std::string> level_name_;
  std::optional<LogLevel> least_;
  Console* console_ = nullptr;
  std::ofstream file_;
};

}  // namespace isotick::cli
