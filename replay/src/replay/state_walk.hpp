#pragma once

#include <isotick/replay/state_diff.hpp>

namespace isotick::replay {

/// Counts differences, and keeps the first of them.
struct DifferenceSink {
  std::size_t most_listed = 0;
  StateDiff diff;

  /// `describe` gives the `Difference`. It is not called for one that is only counted, since two
  /// maps may differ in millions of cells.
  template <class Describe>
  void add(const Describe& describe) {
    if (++diff.count <= most_listed) diff.listed.push_back(describe());
  }
};

/// Gives every difference between two saved states, in the order of the saves.
Result<> walk_differences(ByteView a, ByteView b, Compare compare, DifferenceSink& sink);

}  // namespace isotick::replay
