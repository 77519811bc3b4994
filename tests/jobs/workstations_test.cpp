#include "jobs/colony_game.hpp"

namespace isotick::jobs::tests {
namespace {

Rules bakery(bool game_spawns_outputs = false) {
  Rules rules{"bakery", 1};
  auto colony = colony::add_to(rules);
  const ItemKind flour = colony.item("flour");
  const ItemKind bread = colony.item("bread");
  colony.recipe("bake", {{{flour, 2}}, {{bread, 3}}, 20, game_spawns_outputs});
  return rules;
}

TEST(Workstations, MakeTheBatchesOrderedAndStoreTheOutputs) {
  ColonyGame game{field(8, 2), bakery()};
  game.add_worker({0, 0, 0});
  const Entity pantry =
      spawn_storage(game.world(), {}, {1, 0, 0}, {.starting_items = {{{"flour"}, 7}}});
  spawn_workstation(game.world(), {}, {6, 0, 0}, {.recipe = {"bake"}, .batches = 2});
  game.run(600);

  EXPECT_EQ(game.count_items("flour"), 3);
  EXPECT_EQ(game.count_items("bread"), 6);
  EXPECT_THAT(contents(game.world(), pantry), SizeIs(9));
  EXPECT_EQ(game.world().count<Job>(), 0);
}

TEST(Workstations, WorkForEverWhileThereIsInputAndRoomForOutput) {
  ColonyGame game{field(8, 2), bakery()};
  game.add_worker({0, 0, 0});
  const Entity input = spawn_storage(
      game.world(), {}, {5, 0, 0}, {.starting_items = {{{"flour"}, 6}}, .use = StorageUse::Input});
  const Entity output =
      spawn_storage(game.world(), {}, {7, 0, 0}, {.capacity = 6, .use = StorageUse::Output});
  const Entity oven = spawn_workstation(game.world(), {}, {6, 0, 0},
                                        {.recipe = {"bake"}, .input = input, .output = output});
  game.run(200);
  EXPECT_THAT(contents(game.world(), output), SizeIs(6));
  EXPECT_THAT(game.picked_up, IsEmpty()) << "the input was stocked";
  EXPECT_EQ(game.reason({6, 0, 0}), BlockReason::NoFreeStorage);

  game.order(colony::PlaceStorage{{4, 1, 0}});
  game.run(500);
  EXPECT_EQ(game.count_items("bread"), 9);
  EXPECT_EQ(game.reason({6, 0, 0}), BlockReason::WaitingOnChildren);

  game.add_items("flour", {0, 0, 0}, 2);
  game.run(200);
  EXPECT_EQ(game.count_items("bread"), 12);

  game.order(Cancel{{6, 0, 0}});
  game.run(5);
  EXPECT_EQ(game.world().get<Workstation>(oven).batches, 0);
  EXPECT_FALSE(game.mark({6, 0, 0}));
}

TEST(Workstations, LeaveTheOutputsToAGameThatAsks) {
  ColonyGame game{field(4), bakery(true)};
  const auto& processes = game.record<ProcessCompleted>();
  game.add_worker({0, 0, 0});
  game.add_items("flour", {1, 0, 0}, 2);
  spawn_workstation(game.world(), {}, {3, 0, 0}, {.recipe = {"bake"}, .batches = 0});

  game.order(colony::Craft{{3, 0, 0}, 1});
  game.settle();

  ASSERT_THAT(processes, SizeIs(1));
  EXPECT_EQ(processes[0].recipe.text, "bake");
  EXPECT_EQ(game.world().count<Item>(), 0);
}

TEST(Workstations, StopAtTheLimitOfItemsAndSayWhy) {
  ColonyGame game{field(4)};
  ASSERT_TRUE(configure(game.world(), {.most_items = 10}));
  ASSERT_TRUE(declare_recipe(game.world(), "grow", {.outputs = {{{"log"}, 4}}, .work_ticks = 1}));
  const auto& suspended = game.record<JobSuspended>();
  game.add_worker({0, 0, 0});
  spawn_workstation(game.world(), {}, {3, 0, 0}, {.recipe = {"grow"}});

  game.run(100);

  EXPECT_EQ(game.count_items("log"), 12);
  ASSERT_THAT(suspended, SizeIs(1));
  EXPECT_EQ(suspended[0].reason, Failure::TooManyItems);
}

TEST(Workstations, DeclaredContentLivesInTheState) {
  ColonyGame game{field(4)};
  ASSERT_TRUE(declare_item(game.world(), "Plank"));
  ASSERT_TRUE(declare_recipe(game.world(), "saw", {{{{"LOG"}}}, {{{"plank"}, 4}}, 10}));
  EXPECT_EQ(declare_item(game.world(), "plank").error().message,
            "there is an item \"plank\" already");
  game.add_worker({0, 0, 0});
  game.add_items("log", {1, 0, 0});
  spawn_workstation(game.world(), {}, {3, 0, 0}, {.recipe = {"saw"}});

  const auto loaded = colony::rules().load_world(game.world().save());
  ASSERT_TRUE(loaded);
  for (Tick tick = 0; tick < 60; ++tick) (*loaded)->step({tick});

  EXPECT_EQ(count_items(**loaded).at({"Plank"}), 4);
}

TEST(Storage, TakesOnlyWhatItAcceptsAndIsChosenByWalkingDistance) {
  ColonyGame game{
      "..W......\n"
      "..WWWWW..\n"
      "........."};
  game.add_worker({0, 2, 0});
  const Entity log = game.add_items("log", {1, 0, 0});
  spawn_storage(game.world(), {}, {0, 0, 0}, {.accepts = {{"stone"}}});
  spawn_storage(game.world(), Owner{1}, {1, 1, 0});
  game.add_storage({3, 0, 0});
  const Entity on_foot = game.add_storage({6, 2, 0});
  game.settle();

  EXPECT_THAT(contents(game.world(), on_foot), ElementsAre(log));
}

TEST(Storage, SpillsWhenItIsRemoved) {
  ColonyGame game{field(6)};
  game.add_worker({0, 0, 0});
  const Entity old = spawn_storage(game.world(), {}, {1, 0, 0}, {.starting_items = {{{"log"}, 2}}});
  const Entity other = game.add_storage({5, 0, 0});
  game.run(5);
  EXPECT_THAT(game.assigned, IsEmpty());

  game.world().remove<Storage>(old);
  game.settle();
  EXPECT_THAT(contents(game.world(), other), SizeIs(2));
}

}  // namespace
}  // namespace isotick::jobs::tests
