#pragma once

// What the fuzzers of the colony share.

#include <isotick/colony/colony.hpp>
#include <isotick/colony/scenario.hpp>
#include <isotick/replay/driver.hpp>

namespace isotick::fuzz {

inline const Rules& colony_rules() {
  static const Rules rules = colony::rules();
  return rules;
}

inline std::string golden_file(const std::string& name) {
  return ISOTICK_SOURCE_DIR "/tests/golden/" + name;
}

/// Plays a scenario's orders and bots.
inline replay::Replica play(Scenario scenario, Tick ticks) {
  auto driver = *replay::ScenarioDriver::make(colony_rules(), scenario);
  replay::Replica replica{std::move(scenario.simulation)};

  while (replica.tick() < ticks) {
    replica.apply_unchecked(replica.close_frame(driver.commands(replica)));
  }
  return replica;
}

inline Bytes golden_state(const std::string& name, Tick tick) {
  return play(*colony_rules().read_scenario(golden_file(name)), tick).simulation().save();
}

/// A state that honest play reached must keep its invariants, and load again as itself.
inline void expect_sound(const Simulation& simulation) {
  const Result<> kept = World::of(simulation).check_invariants();
  ISOTICK_ASSERT(kept, kept.error().message);

  const Hash loaded = (*colony_rules().load(simulation.save()))->hash();
  ISOTICK_ASSERT(loaded == simulation.hash(), "the state changed in saving and loading");
}

}  // namespace isotick::fuzz
