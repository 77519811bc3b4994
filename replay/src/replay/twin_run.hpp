#pragma once

#include <optional>
#include <string>

#include <isotick/replay/check.hpp>
#include <isotick/replay/driver.hpp>

#include "replay/step_trace.hpp"

namespace isotick::replay {

/// One twin, playing the reference's commands. `Twin::FreshProcess` disturbs nothing.
class TwinRun {
 public:
  TwinRun(const Game& game, const Reference& reference, Twin twin, const CheckOptions& options)
      : game_{game}, reference_{reference}, twin_{twin}, options_{options} {}

  /// Plays to the end, or to the first tick at which it disagrees.
  TwinOutcome play();

  /// Plays to `tick`, whatever the hashes, and watches the last step.
  Result<StepTrace> trace(const Stretch& stretch, Tick tick);

  /// Where `trace` stopped.
  [[nodiscard]] const Replica& replica() const { return replica_; }

  /// Why the game does not allow this twin, if it does not.
  [[nodiscard]] const std::string& skipped() const { return skipped_; }

  /// What went wrong where it disagreed, if that was more than another hash.
  [[nodiscard]] const std::string& failure() const { return failure_; }

 private:
  Result<> start(const Stretch& stretch);
  Result<bool> agrees_throughout(const Stretch& stretch);
  [[nodiscard]] Tick last_tick(const Stretch& stretch) const;

  /// Does what makes this twin differ, between two ticks.
  void disturb();
  void lend_threads();
  void reload();
  void require(bool is_offered, std::string_view hook);

  const Game& game_;
  const Reference& reference_;
  Twin twin_;
  const CheckOptions& options_;

  Replica replica_{nullptr};
  ScenarioDriver bots_;
  bool has_bots_ = false;
  Tick first_tick_ = 0;
  Tick interval_ = 1;
  std::string skipped_;
  std::string failure_;
};

}  // namespace isotick::replay
