#include "named_files.hpp"

#include <algorithm>

#include <isotick/core/text.hpp>

#include "paths.hpp"

namespace isotick::cli {

Result<> check_outputs(const NamedFiles& files) {
  for (auto output = files.outputs.begin(); output != files.outputs.end(); ++output) {
    const std::string path = output->value_or("");
    if (path.empty()) continue;

    const auto is_it = [&](const std::optional<std::string>& other) {
      return other && is_same_file(path, *other);
    };
    if (std::any_of(files.inputs.begin(), files.inputs.end(), is_it) ||
        std::any_of(files.outputs.begin(), output, is_it)) {
      return Error{"is named twice; each output needs a file of its own"}.at(printable(path));
    }
  }
  return {};
}

Result<> check_outputs(const NamedFiles& files, const std::vector<std::string>& scenario_files) {
  for (const std::optional<std::string>& output : files.outputs) {
    const auto is_it = [&](const std::string& input) { return is_same_file(*output, input); };
    if (output && std::any_of(scenario_files.begin(), scenario_files.end(), is_it)) {
      return Error{"is read by the scenario; each output needs a file of its own"}.at(
          printable(*output));
    }
  }
  return {};
}

}  // namespace isotick::cli
