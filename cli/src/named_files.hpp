#pragma once

#include <optional>
#include <string>
#include <vector>

#include <isotick/core/result.hpp>

namespace isotick::cli {

/// The files that a command reads and writes. A flag that was not given names none.
struct NamedFiles {
  std::vector<std::optional<std::string>> inputs;
  std::vector<std::optional<std::string>> outputs;
};

/// Refuses an output that is also an input or another output, by whatever path or link.
/// Call before anything is opened for writing.
Result<> check_outputs(const NamedFiles& files);

/// Refuses an output that is one of a `Scenario`'s `files`.
Result<> check_outputs(const NamedFiles& files, const std::vector<std::string>& scenario_files);

}  // namespace isotick::cli
