#pragma once

#include <functional>

#include <isotick/replay/state_diff.hpp>

namespace isotick::replay {

using DifferenceSink = std::function<void(Difference difference)>;

/// Gives every difference between two saved states, in the order of the saves.
Result<> walk_differences(ByteView a, ByteView b, Compare compare, const DifferenceSink& sink);

}  // namespace isotick::replay
