#pragma once

#include <string>
#include <vector>

#include <isotick/replay/replica.hpp>
#include <isotick/replay/state_diff.hpp>

namespace isotick::replay {

/// What each system wrote in one step, found by saving after each.
struct StepTrace {
  bool is_offered = false;         ///< False if the game cannot be watched.
  std::vector<Difference> writes;  ///< Each with the old value as A, and one system.
  std::string unmarked_writer;     ///< The first system after which a full rehash disagreed.
};

/// Applies the frame, unchecked, and watches.
[[nodiscard]] StepTrace trace_step(Replica& replica, const Frame& frame);

/// Adds to each difference the systems that wrote that field, or something in or around it.
void name_writers(StateDiff& diff, const StepTrace& trace);

}  // namespace isotick::replay
