#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <isotick/replay/replay.hpp>
#include <isotick/replay/replica.hpp>

namespace isotick::replay {

/// Plays a replay at the caller's pace, and checks every hash on the way. The game must outlive it.
class Playback {
 public:
  enum class Moved : std::uint8_t {
    Stepped,  ///< One frame was applied.
    Jumped,   ///< A rejoin or a repair replaced the simulation, so a view must be rebuilt.
    AtEnd,    ///< There is no more. `refresh` may find some.
  };

  /// At `tick`, or at the first. Other rules are an error.
  static Result<Playback> open(const Game& game, Replay replay, std::optional<Tick> tick = {});

  [[nodiscard]] const Replay& replay() const { return replay_; }
  [[nodiscard]] const Replica& replica() const { return *replica_; }
  [[nodiscard]] Replica& replica() { return *replica_; }
  [[nodiscard]] Tick tick() const { return replica_->tick(); }

  /// Damage ahead is an error, and a state that misses its recorded hash a `Fault::Desync`.
  Result<Moved> step();

  /// Forwards or back, from the nearest keyframe. It may replace the simulation.
  Result<> seek(Tick tick);

  /// Goes to a state that was saved while playing this replay. It replaces the simulation.
  Result<> seek(const Keyframe& saved);

  /// Takes in what has been appended to a replay that is still being written.
  Result<bool> refresh();

 private:
  Playback(const Game& game, Replay replay) : game_{&game}, replay_{std::move(replay)} {}

  [[nodiscard]] const Stretch& stretch() const { return replay_.stretches()[stretch_]; }
  Result<> rewind();
  Result<> jump(std::size_t stretch, const KeyframeEntry& entry);
  Result<> jump(std::size_t stretch, const Keyframe& keyframe);
  Result<> read_ahead();
  Result<Moved> cross_gap();
  [[nodiscard]] Error located(const Error& error) const;

  const Game* game_;
  Replay replay_;
  std::size_t stretch_ = 0;
  std::optional<Replica> replica_;
  std::optional<FrameReader> frames_;
  std::optional<Frame> next_;
  std::optional<Error> failure_;  // Stands until the next seek.
};

/// The state at `tick`. Under other rules only a keyframe's can be had, and the error names the
/// nearest.
Result<Keyframe> state_at(const Game& game, const Replay& replay, Tick tick);

struct Continuation {
  Replica replica;
  std::string note;  ///< Worth telling the user, if not empty: an early end, or other rules.
};

/// The state to play on from: at `tick` if the replay goes that far, and else where it ends. Under
/// other rules the end is the last keyframe, loaded by field name. Damage before that is an error.
Result<Continuation> continue_from(const Game& game, const Replay& replay,
                                   std::optional<Tick> tick = {});

}  // namespace isotick::replay
