#include <gmock/gmock.h>

#include "herd.hpp"

namespace isotick::test {
namespace {

TEST(Tick, RunsCommandsAndThenSystemsByPhase) {
  Rules rules = herd_rules();
  rules.system(
      "last", [](World&) {}, Phase::Late);
  rules.system("after_live", [](World&) {});
  rules.system(
      "first", [](World&) {}, Phase::Early);

  World world{rules};
  std::vector<std::string> order;
  world.watch_systems([&](std::string_view name) { order.emplace_back(name); });
  step_with(world);
  EXPECT_THAT(order, testing::ElementsAre("commands", "first", "live", "after_live", "last"));
}

TEST(Tick, WhilePausedAppliesOrdersAndRunsNoSystem) {
  const Rules rules = herd_rules();
  World world{rules};
  step_with(world, {rules.order(Breed{1})}, true);

  EXPECT_TRUE(world.owns(Owner{3}, {0, 0}));
  EXPECT_EQ(world.get<Age>({0, 0}).years, 0);
  EXPECT_EQ(world.tick(), 1U);
  EXPECT_EQ(world.time(), 0U);
}

TEST(Tick, RejectsBadOrdersWithAReasonAndChangesNothing) {
  const Rules rules = herd_rules();
  World world{rules};
  World untouched{rules};
  step_with(world, {rules.order(Breed{0}), {0, {1, 2, 3}}, {9, {}}});
  step_with(untouched);

  const auto rejected = world.events<OrderRejected>();
  ASSERT_EQ(rejected.size(), 3U);
  EXPECT_EQ(rejected[0].reason, "breed at least one");
  EXPECT_EQ(rejected[1].reason, "the FlatBuffers table is malformed");
  EXPECT_EQ(rejected[2].reason, "there is no such order");
  EXPECT_EQ(world.hash(), untouched.hash());
}

TEST(Events, AreReportedInOrderForOneTick) {
  const Rules rules = herd_rules();
  World world{rules};
  step_with(world);
  step_with(world, {rules.order(Breed{0}), rules.order(Breed{2})}, true);

  const std::vector<Event> events = world.report_events(LogLevel::Debug);
  ASSERT_EQ(events.size(), 2U);
  EXPECT_EQ(events[0].name, "order_rejected");
  EXPECT_EQ(events[1].tick, 1U);
  EXPECT_EQ(to_string({events[1].fields}),
            R"({player: 0, owner: 3, order: "breed", fields: {count: 2}})");
  EXPECT_EQ(world.report_events(LogLevel::Warning).size(), 1U);

  step_with(world, {}, true);
  EXPECT_TRUE(world.events<OrderRejected>().empty());
}

TEST(RandomStreams, DoNotDisturbEachOtherOrOtherWorlds) {
  const Rules rules = herd_rules();
  World busy{rules, 5};
  World quiet{rules, 5};
  World other_seed{rules, 6};
  busy.random("weather").next();

  const std::uint64_t loot = busy.random("loot").next();
  EXPECT_EQ(quiet.random("loot").next(), loot);
  EXPECT_NE(other_seed.random("loot").next(), loot);
}

TEST(Caches, AreBuiltOnceUntilDropped) {
  struct HeadCount {
    explicit HeadCount(const World& world) : animals{world.count<Age>()} {}
    std::uint32_t animals;
  };

  World world{herd_rules()};
  EXPECT_EQ(world.cache_if_built<HeadCount>(), nullptr);
  EXPECT_EQ(world.cache<HeadCount>().animals, 0U);

  world.spawn(Age{});
  EXPECT_EQ(world.cache<HeadCount>().animals, 0U);
  world.drop_caches();
  EXPECT_EQ(world.cache<HeadCount>().animals, 1U);
}

}  // namespace
}  // namespace isotick::test
