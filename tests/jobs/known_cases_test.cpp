// Cases that colony games have got wrong, each on one level and again with open air above.

#include <isotick/terrain/map_file.hpp>

#include "jobs/colony_game.hpp"

namespace isotick::jobs::tests {
namespace {

class KnownCase : public testing::TestWithParam<int> {
 protected:
  /// The levels, bottom first, under as many levels of air as the test's parameter.
  static terrain::Grid map(const std::vector<std::string>& levels) {
    const terrain::Grid drawn = *terrain::parse_levels(levels);
    const terrain::Size size = drawn.size();

    terrain::Grid grid{{size.width, size.height, size.depth + GetParam()}};
    std::copy(drawn.tiles().begin(), drawn.tiles().end(), grid.tiles().begin());
    return grid;
  }

  static std::string rock(int side) {
    std::string level = field(side, side);
    std::replace(level.begin(), level.end(), '.', '@');
    return level;
  }
};

INSTANTIATE_TEST_SUITE_P(AirAbove, KnownCase, testing::Values(0, 2));

TEST_P(KnownCase, TheSeventhWorkerGoesWhenTheNearestSixAreSealedIn) {
  ColonyGame game{
      map({"WWWWW...............\n"
           "W...W...............\n"
           "W...WT..............\n"
           "WWWWW..............."})};
  for (int index = 0; index < 6; ++index) game.add_worker({1 + index % 3, 1 + index / 3, 0});
  const Entity seventh = game.add_worker({19, 0, 0});

  game.order(Fell{{5, 2, 0}});
  game.run();

  ASSERT_THAT(game.assigned, SizeIs(1));
  EXPECT_EQ(game.assigned[0].worker, seventh);
  game.settle();
  EXPECT_THAT(game.released, IsEmpty());
  EXPECT_EQ(game.count_items("log"), 1);
}

TEST_P(KnownCase, ARingOfWallsIsBuiltWithNobodyInside) {
  for (const int workers : {1, 3}) {
    ColonyGame game{map({field(9, 9)}), colony::rules(), {.check_interval = 7}};
    std::vector<Entity> crew(workers);
    for (Entity& worker : crew) worker = game.add_worker({4, 4, 0});
    game.add_items("stone", {4, 4, 0}, 16);

    game.order(Build{{2, 2, 0}, Tile{6, 2, 0}});
    game.order(Build{{2, 6, 0}, Tile{6, 6, 0}});
    game.order(Build{{2, 3, 0}, Tile{2, 5, 0}});
    game.order(Build{{6, 3, 0}, Tile{6, 5, 0}});
    game.settle();

    EXPECT_EQ(game.world().count<Job>(), 0);
    EXPECT_EQ(game.count_items("stone"), 0);
    EXPECT_EQ(game.alerts(), 0);
    for (const Entity worker : crew) {
      EXPECT_TRUE(path::reachable(game.world(), game.where(worker), {0, 0, 0}));
    }
  }
}

TEST_P(KnownCase, TheDiggerOfAPitCanAlwaysWalkOut) {
  ColonyGame game{
      map({rock(9), rock(9), rock(9), field(9, 9)}), colony::rules(), {.check_interval = 7}};
  const Entity digger = game.add_worker({4, 4, 3});
  game.after_each_tick([&](const World& world) {
    ASSERT_TRUE(path::reachable(world, world.get<path::Position>(digger).tile, {0, 0, 3}));
  });

  game.order(Dig{{3, 3, 1}, Tile{5, 5, 2}});
  game.settle();

  EXPECT_EQ(game.count_items("stone"), 17) << "one tile stays as the way out";
  EXPECT_EQ(game.count_jobs(BlockReason::WouldStrand), 1);
}

TEST_P(KnownCase, OneOfFiveHaulsGetsTheOneItem) {
  ColonyGame game{map({field(12, 5)})};
  for (int y = 0; y < 5; ++y) game.add_worker({0, y, 0});
  game.add_items("stone", {5, 2, 0});

  game.order(Build{{10, 0, 0}, Tile{10, 4, 0}});
  game.run(10);
  EXPECT_THAT(game.assigned, SizeIs(1));

  game.settle();
  EXPECT_THAT(game.picked_up, SizeIs(1));
  EXPECT_EQ(game.count_jobs(BlockReason::NoMaterial), 4);
  EXPECT_EQ(game.count_jobs(BlockReason::WaitingOnChildren), 4);
  EXPECT_EQ(game.alerts(), 0);
}

TEST_P(KnownCase, ThreeOfTenItemsAreCarriedToRoomForThree) {
  ColonyGame game{map({field(12, 2)})};
  for (int x = 0; x < 10; ++x) {
    game.add_worker({x, 1, 0});
    game.add_items("log", {x, 0, 0});
  }
  const Entity storage = game.add_storage({11, 0, 0}, 3);
  game.settle();

  EXPECT_THAT(game.picked_up, SizeIs(3));
  EXPECT_THAT(contents(game.world(), storage), SizeIs(3));
  EXPECT_EQ(game.count_jobs(BlockReason::NoFreeStorage), 7);
  EXPECT_THAT(game.blocked, SizeIs(7));
}

TEST_P(KnownCase, NobodyPicksUpAnItemWhoseDestinationIsOutOfReach) {
  ColonyGame game{map({"....W.."})};
  game.add_worker({0, 0, 0});
  game.add_items("log", {2, 0, 0});
  game.add_storage({6, 0, 0});
  game.run(50);

  EXPECT_THAT(game.assigned, IsEmpty());
  EXPECT_EQ(game.only_job().block_reason, BlockReason::Unreachable);
}

TEST_P(KnownCase, TheMaterialOfACancelledBuildingIsPutAway) {
  for (const bool is_delivered : {false, true}) {
    ColonyGame game{map({field(12, 2)})};
    game.add_worker({0, 0, 0});
    const Entity stone = game.add_items("stone", {2, 0, 0});
    const Entity storage = game.add_storage({0, 1, 0});

    game.order(Build{{11, 0, 0}});
    ASSERT_TRUE(game.run_until(
        [&] { return is_delivered ? !game.delivered.empty() : !game.picked_up.empty(); }));
    game.run(10);
    game.order(Cancel{{11, 0, 0}});
    game.settle();

    EXPECT_THAT(contents(game.world(), storage), ElementsAre(stone));
    EXPECT_EQ(game.tile({11, 0, 0}), TileKind::Open);
    EXPECT_EQ(game.world().count<Job>(), 0);
  }
}

TEST_P(KnownCase, AThousandUnreachableJobsRaiseOneAlertEachAndThenRest) {
  std::string level;
  for (int row = 0; row < 25; ++row) level += ".WW" + std::string(40, 'T') + "\n";
  ColonyGame game{map({level}), colony::rules(), {.check_interval = 50}};
  game.add_worker({0, 0, 0});

  game.order(Fell{{3, 0, 0}, Tile{42, 24, 0}});
  game.run(200);

  EXPECT_EQ(game.alerts(), 1000);
  EXPECT_THAT(game.blocked, SizeIs(1000));
  EXPECT_EQ(path::searches_started(game.world()), 0);
}

TEST_P(KnownCase, AJobWakesWhenStorageFreesUpLongAfter) {
  ColonyGame game{map({field(6)}), colony::rules(), {.check_interval = 20}};
  game.add_worker({0, 0, 0});
  game.add_items("log", {2, 0, 0}, 2);
  const Entity storage = game.add_storage({5, 0, 0}, 1);
  game.run(3000);
  ASSERT_EQ(game.only_job().block_reason, BlockReason::NoFreeStorage);

  game.world().destroy(contents(game.world(), storage).front());
  game.run();

  EXPECT_EQ(game.only_job().state, JobState::Claimed);
  EXPECT_THAT(game.unblocked, SizeIs(1));
}

TEST_P(KnownCase, AJobWakesWhenAFarWallComesDownLongAfter) {
  ColonyGame game{
      map({"..#" + std::string(80, '.') + "T"}), colony::rules(), {.check_interval = 20}};
  game.add_worker({0, 0, 0});
  game.order(Fell{{83, 0, 0}});
  game.run(3000);
  ASSERT_EQ(game.only_job().block_reason, BlockReason::Unreachable);

  terrain::set_tile(game.world(), {2, 0, 0}, TileKind::Open);
  game.run();

  EXPECT_EQ(game.only_job().state, JobState::Claimed);
}

TEST_P(KnownCase, NothingFloatsOrIsLostWhenTheGroundIsDugAway) {
  ColonyGame game{map({"@@@@@@@\n@@@@.@@", "....T..\n......."})};
  game.add_worker({0, 1, 1});
  const Entity loose = game.add_items("stone", {2, 0, 1});
  const Entity storage =
      spawn_storage(game.world(), {}, {6, 0, 1},
                    {.accepts = {{"log"}}, .capacity = 2, .starting_items = {{{"log"}, 2}}});

  for (const int x : {2, 4, 6}) game.order(Dig{{x, 0, 0}});
  game.settle();

  EXPECT_EQ(game.where(loose), (Tile{2, 0, 0}));
  EXPECT_EQ(game.where(storage), (Tile{6, 0, 0}));
  EXPECT_THAT(contents(game.world(), storage), SizeIs(2));
  EXPECT_EQ(game.tile({4, 0, 1}), TileKind::Open);
  EXPECT_EQ(game.count_items("log"), 3);
  EXPECT_EQ(game.count_items("stone"), 4);
}

}  // namespace
}  // namespace isotick::jobs::tests
