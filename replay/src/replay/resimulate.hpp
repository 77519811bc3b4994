#pragma once

// Getting at states without trusting them, for the tools that explain a desync.

#include <optional>

#include <isotick/replay/replay.hpp>
#include <isotick/replay/replica.hpp>

namespace isotick::replay {

/// Loads a keyframe whatever its hash then is, as under other rules.
Result<Replica> load_by_name(const Game& game, const Keyframe& keyframe);

/// Plays on to `tick`, within one stretch, and compares no hash.
Result<> play_unchecked(Replica& replica, const Replay& replay, const Stretch& stretch, Tick tick);

/// The same, from the last keyframe at or before `tick`.
Result<Replica> resimulate(const Game& game, const Replay& replay, const Stretch& stretch,
                           Tick tick);

/// The same, from an earlier keyframe where there is one, so that the last step is played too.
Result<Replica> resimulate_step(const Game& game, const Replay& replay, const Stretch& stretch,
                                Tick tick);

/// The keyframe that `resimulate_step` starts from.
[[nodiscard]] const KeyframeEntry& keyframe_before_step(const Stretch& stretch, Tick tick);

/// What the replay says the hash is there, if it says.
Result<std::optional<Hash>> recorded_hash(const Replay& replay, const Stretch& stretch, Tick tick);

}  // namespace isotick::replay
