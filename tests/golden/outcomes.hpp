#pragma once

#include <string>
#include <vector>

#include <isotick/replay/storage.hpp>

namespace isotick::golden {

/// Lines of a name and a hash, for the numbers, the generator and the scenarios in `folder`.
Result<std::vector<std::string>> outcomes(const std::string& folder);

/// Plays a scenario to its end, and gives a line for each quarter of the way.
Result<std::vector<std::string>> play(const std::string& scenario_path,
                                      const replay::SharedStorage& recording);

}  // namespace isotick::golden
