#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <isotick/replay/replay.hpp>
#include <isotick/replay/state_diff.hpp>

namespace isotick::replay {

/// Where two runs of a match, A and B, first part.
struct Divergence {
  enum class Cause : std::uint8_t {
    Start,     ///< They differ at the first tick that both have.
    Commands,  ///< They were given other commands.
    Outcome,   ///< The same commands led to other states.
  };

  Cause cause = Cause::Outcome;
  Tick tick = 0;  ///< Of the first state that differs: t + 1 for a fault in frame t.
  std::string a_name;
  std::string b_name;

  /// In words: the commands of frame `tick - 1`, less those at either end that are alike.
  std::vector<std::string> a_commands;
  std::vector<std::string> b_commands;

  /// Of the states at `fields_tick`. That is `tick`, or else the first keyframe after it at which
  /// both states can be had, or nothing.
  StateDiff fields;
  std::optional<Tick> fields_tick;

  std::vector<std::string> notes;
};

/// The ticks that two replays both have, and where they first differ, if they do.
struct Comparison {
  Tick first_tick = 0;
  Tick last_tick = 0;
  std::optional<Divergence> divergence;
};

/// Finds the tick from the recorded hashes and commands, and simulates only to explain it. Where
/// the two have different rules, it compares the fields that both have, at keyframes.
Result<Comparison> diff_replays(const Game& game, const Replay& a, const Replay& b);

/// Explains a desync report, the replay of a peer that diverged, or a replay that fails `verify`
/// in this build. Any other replay gives nothing.
Result<std::optional<Divergence>> explain_desync(const Game& game, const Replay& replay);

}  // namespace isotick::replay
