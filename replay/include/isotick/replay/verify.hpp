#pragma once

#include <optional>
#include <string>
#include <vector>

#include <isotick/replay/replay.hpp>

namespace isotick::replay {

/// A state that is not what the replay says, or a repair that it records.
struct Mismatch {
  Tick tick = 0;
  std::string message;
};

struct Verdict {
  Tick tick = 0;                     ///< The last that was reached.
  Hash hash{};                       ///< Of the state there, as simulated now.
  std::vector<Mismatch> mismatches;  ///< In order. After each, it went on from the next keyframe.
  std::vector<std::string> damage;

  [[nodiscard]] bool ok() const { return mismatches.empty() && damage.empty(); }
};

/// Simulates again from each keyframe to the next, and compares every hash. The pieces go to
/// `parallel_for`, if there is one, and the verdict is the same. Other rules are an error.
Result<Verdict> verify(const Game& game, const Replay& replay,
                       const ParallelFor& parallel_for = {});

}  // namespace isotick::replay
