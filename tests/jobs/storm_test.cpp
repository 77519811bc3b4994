#include "jobs/storm.hpp"

#include <cstdlib>
#include <map>

#include "jobs/colony_game.hpp"

namespace isotick::jobs::tests {
namespace {

constexpr Tick storm_ticks = 400;

/// Set ISOTICK_STORMS for a longer hunt.
std::uint64_t storm_count() {
  const char* count = std::getenv("ISOTICK_STORMS");
  return count != nullptr ? std::stoull(count) : 8;
}

void weather(World& world, std::uint64_t seed) {
  meddle(world, Rng{seed}.branch(2 * world.tick()));
}

void step_with_orders(World& world, std::uint64_t seed) {
  const std::vector<Command> orders = random_orders(world, Rng{seed}.branch(2 * world.tick() + 1));
  world.step({.tick = world.tick(), .commands = orders, .paused = world.tick() % 50 == 49});
}

/// One world that keeps its caches, beside one that keeps losing them or being loaded again.
class Storm {
 public:
  Storm(bool mischief, std::uint64_t seed)
      : rules_{storm_rules(mischief)},
        seed_{seed},
        world_{storm_world(rules_, seed)},
        twin_{storm_world(rules_, seed)} {}

  [[nodiscard]] World& world() { return *world_; }

  /// The items that were there as the last tick began.
  std::size_t items_before = 0;

  void resume_everyone() {
    for (World* each : {world_.get(), twin_.get()}) {
      for (const auto row : each->each<Worker>()) resume(*each, row.entity);
    }
  }

  void run_tick(bool is_raging) {
    if (is_raging) weather(*world_, seed_);
    if (is_raging) weather(*twin_, seed_);
    items_before = world_->count<Item>();
    disturb_twin();

    for (World* each : {world_.get(), twin_.get()}) {
      is_raging ? step_with_orders(*each, seed_) : each->step({each->tick()});
    }

    const Result<> holds = world_->check_invariants();
    ASSERT_TRUE(holds) << holds.error().message << " at tick " << world_->tick();
    ASSERT_EQ(world_->hash(), twin_->hash()) << "at tick " << world_->tick();
  }

 private:
  void disturb_twin() {
    const std::uint64_t turn = world_->tick() + seed_;
    if (turn % 3 == 0) twin_->drop_caches();
    if (turn % 5 == 0) twin_->sample_queries(turn);
    if (turn % 40 != 0) return;

    Result<std::unique_ptr<World>> loaded = rules_.load_world(twin_->save());
    ASSERT_TRUE(loaded) << loaded.error().message;
    twin_ = std::move(*loaded);
  }

  Rules rules_;
  std::uint64_t seed_;
  std::unique_ptr<World> world_;
  std::unique_ptr<World> twin_;
};

/// Follows the reasons as a game would, from the events alone.
void follow_reasons(const World& world, std::map<Entity, std::string>& told) {
  for (const Event& event : world.report_events(LogLevel::Info)) {
    if (event.name != "job_blocked" && event.name != "job_unblocked") continue;

    const Value fields{event.fields};
    const Value* reason = fields.find("reason");
    const std::string now = reason != nullptr ? *reason->as<std::string>() : "";
    ASSERT_NE(std::exchange(told[*fields.find("job")->as<Entity>()], now), now) << event.name;
  }
}

bool is_at_rest(const World& world) {
  for (const auto row : world.each<Job>()) {
    if (row.value.block_reason == BlockReason::None) return false;
  }
  return world.count<path::Trip>() == 0;
}

/// What waits for other jobs must have none left to wait for but those that are stuck themselves.
void expect_nothing_left_to_do(const World& world) {
  const bool waits_for_the_stuck = [&] {
    for (const auto row : world.each<Job>()) {
      if (row.value.block_reason == BlockReason::WouldCutOffJobs) return true;
    }
    return false;
  }();

  for (const auto [entity, job] : world.each<Job>()) {
    EXPECT_EQ(job.block_reason, evaluate_block(world, entity));
    EXPECT_NE(job.block_reason, BlockReason::Suspended) << to_string(entity);
    if (!waits_for_the_stuck) {
      EXPECT_NE(job.block_reason, BlockReason::WaitingItsTurn) << to_string(entity);
    }
  }
}

void weather_storm_and_rest(std::uint64_t seed) {
  Storm storm{false, seed};
  World& world = storm.world();
  std::map<Entity, std::string> told;

  while (world.tick() < storm_ticks || !is_at_rest(world)) {
    ASSERT_LT(world.tick(), 5000) << "it never came to rest";
    if (world.tick() == storm_ticks - 5) storm.resume_everyone();
    ASSERT_NO_FATAL_FAILURE(storm.run_tick(world.tick() < storm_ticks - 5));
    ASSERT_NO_FATAL_FAILURE(follow_reasons(world, told));
    ASSERT_EQ(world.count<Item>() + world.events<ItemUsed>().size(),
              storm.items_before + world.events<ItemProduced>().size());
  }

  // A workstation posts its next batch on the tick after the last.
  world.step({world.tick()});
  if (!is_at_rest(world)) return;

  const std::uint64_t searches = path::searches_started(world);
  for (int left = 50; left > 0; --left) world.step({world.tick()});
  EXPECT_EQ(path::searches_started(world), searches);
  expect_nothing_left_to_do(world);
}

TEST(Storm, KeepsTheInvariantsAndThenComesToRest) {
  for (std::uint64_t seed = 0; seed < storm_count(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    weather_storm_and_rest(seed);
  }
}

TEST(Storm, SurvivesObserversThatDestroyAnythingAtAnyMoment) {
  for (std::uint64_t seed = 0; seed < storm_count(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Storm storm{true, seed};
    while (storm.world().tick() < storm_ticks && !HasFatalFailure()) storm.run_tick(true);
  }
}

TEST(Storm, ADamagedSaveIsRefusedOrElsePlaysOn) {
  const Rules rules = storm_rules(false);
  int refused = 0;
  int played = 0;

  for (std::uint64_t seed = 0; seed < storm_count() / 4; ++seed) {
    const std::unique_ptr<World> world = storm_world(rules, seed);
    while (world->tick() < 150) step_with_orders(*world, seed);
    const Bytes whole = world->save();
    const Result<SavedState> sections = SavedState::read(whole);

    Rng chance{seed};
    for (const Section& section : sections->sections()) {
      for (int left = 8; left > 0 && !section.bytes.empty(); --left) {
        Bytes damaged = whole;
        const auto start = static_cast<std::size_t>(section.bytes.data() - whole.data());
        auto& byte = damaged[start + chance.below(section.bytes.size())];
        byte = chance.below(2) == 0 ? byte ^ 1 : chance.below<std::uint8_t>(255);

        const Result<std::unique_ptr<World>> loaded = rules.load_world(damaged);
        ++(loaded ? played : refused);
        for (int ticks = 0; loaded && ticks < 20; ++ticks) step_with_orders(**loaded, seed);
      }
    }
  }

  EXPECT_GT(refused, 50);
  EXPECT_GT(played, 50);
}

}  // namespace
}  // namespace isotick::jobs::tests
