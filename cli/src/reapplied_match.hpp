#pragma once

#include <optional>

#include <isotick/cli/subcommand.hpp>
#include <isotick/replay/reapply.hpp>

namespace isotick::cli {

/// `run --reapply`: a replay's commands under today's rules, and how its keyframes compare.
class ReappliedMatch {
 public:
  explicit ReappliedMatch(replay::Reapplication commands) : commands_{std::move(commands)} {}

  /// The recorded commands for the replica's tick, and none once they have run out.
  Result<replay::Frame> close_frame(const replay::Replica& replica, Tick hash_interval);

  /// Call with each state. Prints a line at a keyframe, and the fields at the first that differs.
  Result<> compare(Console& console, const replay::Replica& replica);

  /// Adds to the run's report. A difference is a `Fault::Desync`.
  void conclude(Console& console, Report& report) const;

 private:
  replay::Reapplication commands_;
  std::optional<Tick> first_bad_tick_;
  replay::StateDiff first_diff_;
  Value::List keyframes_;
};

}  // namespace isotick::cli
