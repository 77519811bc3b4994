#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <isotick/replay/replay.hpp>
#include <isotick/replay/replica.hpp>
#include <isotick/replay/state_diff.hpp>

namespace isotick::replay {

/// A replay's commands, for playing under today's rules whatever it was recorded under. It goes as
/// far as the frames do without a gap. The game must outlive it.
class Reapplication {
 public:
  /// Refuses a damaged replay, and one of another game.
  static Result<Reapplication> open(const Game& game, Replay replay);

  /// The first keyframe, loaded by field name.
  Result<Replica> first_state() const;

  [[nodiscard]] Tick last_tick() const { return stretch().last_tick; }

  /// The next frame, without a hash. Commands and their fields are matched by name.
  Result<Frame> next_frame();

  /// The orders that were left out, since today's rules lack them or cannot hold their values.
  [[nodiscard]] std::uint64_t dropped_orders() const { return dropped_orders_; }

  /// The keyframe at the replica's tick as A, against the replica as B, in the fields that both
  /// have. Nothing if there is no keyframe there.
  Result<std::optional<StateDiff>> compare(const Replica& replica) const;

 private:
  Reapplication(const Game& game, Replay replay);

  [[nodiscard]] const Stretch& stretch() const { return replay_.stretches().front(); }
  [[nodiscard]] bool translate(Order& order) const;

  const Game* game_;
  Replay replay_;
  FrameReader frames_;
  std::uint64_t dropped_orders_ = 0;
};

}  // namespace isotick::replay
