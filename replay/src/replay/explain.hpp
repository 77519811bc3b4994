#pragma once

// Steps that `diff` and `check` share, to get from a bad tick to its fields and systems.

#include <isotick/replay/diff.hpp>

namespace isotick::replay {

/// The first stretch that can be played to `tick`, or null.
[[nodiscard]] const Stretch* first_stretch_at(const Replay& replay, Tick tick);

/// Sets the fields to those in which two saved states of `tick` differ.
Result<> set_fields(Divergence& divergence, Tick tick, ByteView a, ByteView b,
                    Compare compare = Compare::AllFields);

/// Plays the step that leads to the divergence, if these rules can, and names the systems that
/// wrote its fields. Says whether it could watch them.
Result<bool> name_systems(const Game& game, const Replay& replay, Divergence& divergence);

/// For a replay that this build does not reproduce from `tick` on: the recording as A, against
/// this build as B, at the next keyframe.
Result<Divergence> explain_against_this_build(const Game& game, const Replay& replay, Tick tick);

}  // namespace isotick::replay
