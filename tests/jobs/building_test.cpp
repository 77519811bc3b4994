#include "jobs/colony_game.hpp"

namespace isotick::jobs::tests {
namespace {

/// A room of four tiles with its door at [3, 1, 0], beside a larger yard.
constexpr std::string_view room_and_yard =
    "WWWW......\n"
    "W.........\n"
    "W..W......\n"
    "WWWW......";

constexpr Tile door{3, 1, 0};

TEST(Building, AWallTakesOneStoneOrLogAndCanBeDugOutAgain) {
  ColonyGame game{field(6, 3)};
  game.add_worker({0, 0, 0});
  game.add_items("log", {1, 0, 0});
  game.add_items("stone", {2, 0, 0});

  game.order(Build{{5, 1, 0}, Tile{5, 2, 0}});
  game.settle();
  EXPECT_EQ(game.tile({5, 1, 0}), TileKind::Wall);
  EXPECT_EQ(game.tile({5, 2, 0}), TileKind::Wall);
  EXPECT_EQ(game.world().count<Item>(), 0);

  game.order(colony::Dismantle{{0, 0, 0}, Tile{5, 1, 0}});
  game.settle();
  EXPECT_EQ(game.tile({5, 1, 0}), TileKind::Open);
  EXPECT_EQ(game.count_items("stone"), 1);
}

TEST(Building, AGamesEntityIsBuiltFromItsMaterialsAndGivesThemBack) {
  Rules rules{"carpentry", 1};
  auto colony = colony::add_to(rules);
  const BuildableName crate = colony.buildable(
      "crate", {.materials = {{{colony.stock().log}, 2}, {{colony.stock().stone}}},
                .work_ticks = 10,
                .furnish = [](World& world, Entity built) { world.add(built, Storage{}); }});
  ColonyGame game{field(6, 2), rules};
  game.add_worker({0, 0, 0});
  game.add_items("log", {1, 0, 0}, 2);
  game.add_items("stone", {2, 0, 0}, 2);

  game.order(Build{.at = {5, 0, 0}, .what = crate});
  game.settle();
  EXPECT_EQ(game.count_items("log"), 0);
  EXPECT_THAT(path::things_at(game.world(), {5, 0, 0}), SizeIs(3)) << "crate, stone and worker";

  game.order(colony::Dismantle{{5, 0, 0}});
  game.settle();
  EXPECT_EQ(game.world().count<Storage>(), 0);
  EXPECT_EQ(game.count_items("log"), 2);
  EXPECT_EQ(game.count_items("stone"), 2);
}

TEST(Building, AMaterialThatIsDestroyedIsOrderedAgain) {
  ColonyGame game{field(6, 2)};
  game.add_worker({0, 0, 0});
  game.add_items("stone", {1, 0, 0}, 2);
  game.order(Build{{5, 0, 0}});
  ASSERT_TRUE(game.run_until([&] { return !game.delivered.empty(); }));

  game.world().destroy(game.delivered[0].entity);
  game.settle();

  EXPECT_THAT(game.delivered, SizeIs(2));
  EXPECT_EQ(game.tile({5, 0, 0}), TileKind::Wall);
}

TEST(Building, ADeliveryTakesTheItemThatIsNearestOnFoot) {
  ColonyGame game{
      "..W......\n"
      "..WWWWW..\n"
      "........."};
  game.add_worker({0, 2, 0});
  game.add_items("stone", {3, 0, 0});
  const Entity on_foot = game.add_items("stone", {6, 2, 0});

  game.order(Build{{0, 0, 0}});
  game.settle();

  EXPECT_EQ(game.picked_up.at(0).entity, on_foot);
}

TEST(Building, WhatIsOnTheSiteMovesAsideToTheSafeSide) {
  ColonyGame game{room_and_yard};
  game.add_worker({9, 1, 0});
  const Entity stranger = game.add_worker(door, Owner{1});
  const Entity log = spawn_item(game.world(), Owner{1}, door, {"log"});
  game.add_items("stone", {8, 1, 0});

  game.order(Build{door});
  game.settle();

  EXPECT_EQ(game.tile(door), TileKind::Wall);
  EXPECT_EQ(game.where(stranger).x, 4);
  EXPECT_EQ(game.where(log).x, 4);
}

TEST(Stranding, AnIdleWorkerIsWalkedOutOfTheRoomFirst) {
  ColonyGame game{room_and_yard};
  const Entity idler = game.add_worker({1, 2, 0});
  game.add_worker({5, 1, 0});
  game.add_items("stone", {5, 1, 0});

  game.order(Build{door});
  game.settle();

  EXPECT_EQ(game.tile(door), TileKind::Wall);
  EXPECT_GE(game.where(idler).x, 4);
  game.run();
  EXPECT_EQ(game.world().get<Worker>(idler).role, Role::Idle);
}

TEST(Stranding, TheWallWaitsForAWorkerThatTheGameHolds) {
  ColonyGame game{room_and_yard};
  const Entity sleeper = game.add_worker({1, 2, 0});
  interrupt(game.world(), sleeper);
  game.add_worker({5, 1, 0});
  game.add_items("stone", {5, 1, 0});

  game.order(Build{door});
  game.settle();
  EXPECT_EQ(game.only_job().block_reason, BlockReason::WouldStrand);

  resume(game.world(), sleeper);
  game.settle();
  EXPECT_EQ(game.tile(door), TileKind::Wall);
  EXPECT_GE(game.where(sleeper).x, 4);
}

TEST(Stranding, TheWallGoesUpOnceTheRoomHasAnotherDoor) {
  ColonyGame game{room_and_yard};
  interrupt(game.world(), game.add_worker({1, 2, 0}));
  game.add_worker({5, 1, 0});
  game.add_items("stone", {5, 1, 0});
  game.order(Build{door});
  game.settle();

  terrain::set_tile(game.world(), {3, 2, 0}, TileKind::Open);
  game.run();

  EXPECT_EQ(game.tile(door), TileKind::Wall);
}

TEST(Stranding, SealingAWholeFortIsThePlayersChoice) {
  ColonyGame game{room_and_yard};
  ASSERT_TRUE(configure(game.world(), {.pocket_tiles = 4}));
  const Entity keeper = game.add_worker({1, 2, 0});
  game.add_items("stone", {1, 1, 0});

  game.order(Build{door});
  game.settle();

  EXPECT_EQ(game.tile(door), TileKind::Wall);
  EXPECT_LT(game.where(keeper).x, 3);
}

TEST(Stranding, TheWallWaitsForTheJobsBehindItHoweverLargeThePlace) {
  ColonyGame game{field(100).substr(0, 99) + "T", colony::rules(), {.check_interval = 10}};
  game.add_worker({0, 0, 0});
  game.add_items("stone", {1, 0, 0});

  game.order(Fell{{99, 0, 0}});
  game.order(Build{{70, 0, 0}});
  game.settle();

  EXPECT_EQ(game.tile({99, 0, 0}), TileKind::Open);
  EXPECT_EQ(game.tile({70, 0, 0}), TileKind::Wall);
  EXPECT_EQ(game.completed.back().at, (Tile{70, 0, 0}));
}

TEST(Stranding, ADeadEndIsFilledFromTheBack) {
  ColonyGame game{"..........\n......WWWW\n......WWWW", colony::rules(), {.check_interval = 5}};
  game.add_worker({0, 0, 0});
  game.add_worker({0, 1, 0});
  game.add_items("stone", {1, 0, 0}, 4);

  game.order(Build{{6, 0, 0}, Tile{9, 0, 0}});
  game.settle();

  EXPECT_EQ(game.world().count<Job>(), 0);
  EXPECT_EQ(game.count_items("stone"), 0);
  EXPECT_EQ(game.alerts(), 0);
}

TEST(Stranding, AWallInTheAirWaitsForTheJobThatIsWorkedThroughIt) {
  ColonyGame game{"..W\n\n..."};
  game.add_worker({0, 0, 0});
  game.add_items("log", {0, 0, 0}, 2);

  game.order(Build{{1, 0, 1}});
  game.run(20);
  game.order(Build{{2, 0, 1}});
  game.settle();

  EXPECT_EQ(game.tile({1, 0, 1}), TileKind::Wall);
  EXPECT_EQ(game.tile({2, 0, 1}), TileKind::Wall);
  EXPECT_EQ(game.alerts(), 0);
}

TEST(Stranding, TooFewLogsForADeadEndGoToTheBackOfIt) {
  constexpr int walls = 4;
  for (int logs = 1; logs < walls; ++logs) {
    SCOPED_TRACE(std::to_string(logs) + " logs");
    ColonyGame game{field(12)};
    game.add_worker({0, 0, 0});
    game.add_items("log", {0, 0, 0}, logs);

    game.order(Build{{8, 0, 0}, Tile{11, 0, 0}});
    game.settle();
    EXPECT_EQ(game.count_items("log"), 0);
    EXPECT_EQ(game.tile({12 - logs, 0, 0}), TileKind::Wall);
    EXPECT_EQ(game.count_jobs(BlockReason::NoMaterial), walls - logs);

    game.add_items("log", {0, 0, 0}, walls - logs);
    game.settle();
    EXPECT_EQ(game.world().count<Job>(), 0);
    EXPECT_EQ(game.alerts(), 0);
  }
}

TEST(Stranding, AWaitingWallThatWasOutOfReachGoesUpOnceTheWayIsOpenAgain) {
  ColonyGame game{field(30)};
  const Entity worker = game.add_worker({0, 0, 0});
  terrain::set_tile(game.world(), {29, 0, 0}, TileKind::Tree);
  game.add_items("log", {0, 0, 0});
  game.order(Build{{20, 0, 0}});
  ASSERT_TRUE(game.run_until([&] { return !game.delivered.empty(); }));
  game.order(Fell{{29, 0, 0}});
  ASSERT_TRUE(game.run_until([&] { return game.count_jobs(BlockReason::WouldCutOffJobs) == 1; }));

  path::place(game.world(), worker, {0, 0, 0});
  terrain::set_tile(game.world(), {5, 0, 0}, TileKind::Wall);
  game.settle();
  game.order(Cancel{{29, 0, 0}});
  game.settle();
  terrain::set_tile(game.world(), {5, 0, 0}, TileKind::Open);
  game.settle();

  EXPECT_EQ(game.tile({20, 0, 0}), TileKind::Wall);
}

TEST(Building, AnEditInTheAirClosesAndOpensTheOnlyApproach) {
  constexpr Tile site{1, 1, 2};
  constexpr Tile gap{0, 1, 2};
  ColonyGame game{"@.\n..\n\n@.\n..\n\n.W\n.."};
  game.add_worker({0, 0, 2});
  game.order(Build{site});
  game.settle();

  terrain::set_tile(game.world(), gap, TileKind::Wall);
  game.run();
  EXPECT_EQ(game.reason(site), BlockReason::Unreachable);

  terrain::set_tile(game.world(), gap, TileKind::Open);
  game.run();
  EXPECT_EQ(game.reason(site), BlockReason::WaitingOnChildren);
}

TEST(Stairs, AShaftLeadsDownToARoomThatIsThenDug) {
  ColonyGame game{"@@@@\n\n@@@@\n\n@@@@\n\n....", colony::rules(), {.check_interval = 5}};
  const Entity miner = game.add_worker({3, 0, 3});

  game.order(colony::Stairs{{0, 0, 0}, Tile{0, 0, 2}});
  game.order(Dig{{1, 0, 0}, Tile{3, 0, 0}});
  game.settle();

  EXPECT_EQ(game.count_items("stone"), 6);
  EXPECT_EQ(game.alerts(), 0);
  EXPECT_TRUE(path::reachable(game.world(), game.where(miner), {3, 0, 3}));
}

TEST(Orders, ABadOneIsRejectedWithItsCause) {
  ColonyGame game{"..T@"};
  game.add_worker({0, 0, 0});

  game.order(Fell{{INT32_MIN, 0, 0}, Tile{INT32_MAX, 9, 9}});
  game.order(Fell{{2, 0, 0}});
  game.order(Fell{{1, 0, 0}});
  game.order(Dig{{4, 0, 0}, Tile{9, 0, 0}});
  game.order(Build{.at = {1, 0, 0}, .what = {"wal"}});
  game.order(Cancel{{2, 0, 0}}, Owner{1});
  game.order(colony::PlaceStorage{{3, 0, 0}});
  game.order(colony::PlaceStorage{{1, 0, 0}, {{"logs"}}});
  game.run();

  std::vector<std::string> reasons;
  for (const OrderRejected& event : game.rejected) reasons.push_back(event.reason);
  EXPECT_THAT(
      reasons,
      ElementsAre("every tree at [2, 0, 0] is marked already", "there is no tree at [1, 0, 0]",
                  "the order from [4, 0, 0] to [9, 0, 0] is outside the map",
                  "buildable \"wal\" is unknown; did you mean \"wall\"?",
                  "there is no job of yours at [2, 0, 0]",
                  "a storage needs a tile that can be stood on, and [3, 0, 0] is not one",
                  "item \"logs\" is unknown; did you mean \"log\"?"));
  EXPECT_EQ(game.only_job().at, (Tile{2, 0, 0}));
}

}  // namespace
}  // namespace isotick::jobs::tests
