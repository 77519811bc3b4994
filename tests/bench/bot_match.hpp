#pragma once

#include <fmt/core.h>

#include <isotick/colony/scenario.hpp>
#include <isotick/replay/driver.hpp>
#include <isotick/replay/recorder.hpp>

#include "comparison.hpp"
#include "timed_match.hpp"

namespace isotick::bench {

/// Four bots and their workers, on generated terrain.
class BotMatch {
 public:
  BotMatch(const Rules& rules, std::string_view size, int workers, int seed = 1)
      : scenario_{*colony::parse_scenario(rules, scenario_text(size, workers, seed))},
        driver_{*replay::ScenarioDriver::make(rules, scenario_)},
        replica_{std::move(scenario_.simulation)} {}

  void record_into(const Rules& rules, const std::string& path) {
    recorder_ = *replay::Recorder::start(*replay::create_file(path, replay::Overwrite::Allow),
                                         replay::make_header(rules, scenario_.settings), replica_);
  }

  /// Gives the seconds that it took, the bots' thinking aside.
  double play(Tick ticks) {
    double seconds = 0;
    for (Tick played = 0; played < ticks; ++played) {
      std::vector<Command> commands = driver_.commands(replica_);
      seconds += seconds_of([&] {
        ISOTICK_ASSERT(play_tick(replica_, std::move(commands), recorder_ ? &*recorder_ : nullptr),
                       "the match could not be recorded");
      });
    }
    return seconds;
  }

  [[nodiscard]] const replay::Replica& replica() const { return replica_; }

  void finish() {
    ISOTICK_ASSERT(recorder_ && recorder_->finish(replica_), "the replay has no end");
  }

 private:
  static std::string scenario_text(std::string_view size, int workers, int seed) {
    return fmt::format("seed = {}\n{}", seed, busy_colony(size, workers, 4));
  }

  Scenario scenario_;
  replay::ScenarioDriver driver_;
  replay::Replica replica_;
  std::optional<replay::Recorder> recorder_;
};

}  // namespace isotick::bench
