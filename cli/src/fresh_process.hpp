#pragma once

// Both ends of the twin that `check` runs in another process.

#include <string>
#include <vector>

#include <isotick/replay/check.hpp>

namespace isotick::cli {

/// Where the twin finds the reference that was recorded from a scenario.
[[nodiscard]] std::string reference_path(const std::string& folder);

/// Runs this program with `arguments`, which must lead it to `serve_as_twin` in that folder.
replay::TwinOutcome run_in_fresh_process(const std::string& folder,
                                         std::vector<std::string> arguments);

/// Dirties this process's memory, plays, and leaves in the folder any state that disagrees.
Result<> serve_as_twin(const Game& game, const replay::Reference& reference,
                       const replay::CheckOptions& options, const std::string& folder);

}  // namespace isotick::cli
