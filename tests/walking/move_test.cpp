#include <isotick/colony/colony.hpp>
#include <isotick/colony/move.hpp>

#include "walking/field.hpp"

namespace isotick::walking_test {
namespace {

using colony::Move;

TEST(MoveOrder, IsClampedIntoTheMapAndGoesThroughTheGap) {
  terrain::Grid map{{64, 64, 1}};
  for (std::int32_t y = 0; y < 64; ++y)
    map.set({32, y, 0}, y == 5 ? TileKind::Open : TileKind::Wall);

  Playtest game{colony::rules(), map, {.check_interval = 10}};
  const auto& arrivals = game.record<colony::WorkerArrived>();
  const Entity worker = game.add_worker({2, 40, 0});

  game.order(Move{worker, {224, 224, 0}});
  game.run();
  EXPECT_THAT(tiles_walked(game, worker), testing::Contains(Tile{32, 5, 0}));
  ASSERT_THAT(arrivals, SizeIs(1));
  EXPECT_EQ(arrivals[0].at, (Tile{63, 63, 0}));
}

TEST(MoveOrder, IsSnappedOutOfRockAndOutOfSealedRooms) {
  for (const std::int32_t x : {3, 4, 5, INT32_MAX}) {
    Playtest game{colony::rules(), "...@@."};
    const auto& arrivals = game.record<colony::WorkerArrived>();

    game.order(Move{game.add_worker({0, 0, 0}), {x, 0, 0}});
    game.run(10);
    ASSERT_THAT(arrivals, SizeIs(1));
    EXPECT_EQ(arrivals[0].at, (Tile{2, 0, 0}));
  }
}

TEST(MoveOrder, IsRejectedForAnotherOwnersWorkerOrForNone) {
  Playtest game{colony::rules(), "..."};
  const Entity theirs = game.add_worker({0, 0, 0}, Owner{1});

  game.order(Move{theirs, {2, 0, 0}});
  game.order(Move{Entity{}, {2, 0, 0}});
  game.run(20);
  EXPECT_THAT(game.events("order_rejected"), SizeIs(2));
  EXPECT_EQ(tile_of(game, theirs), (Tile{0, 0, 0}));
}

TEST(MoveOrder, TakesAWorkerOffItsJobUntilItHasArrived) {
  Playtest game{colony::rules(), "......T"};
  const Entity worker = game.add_worker({4, 0, 0});
  game.order(colony::Fell{{6, 0, 0}});
  game.run(20);

  game.order(Move{worker, {0, 0, 0}});
  game.run(20);
  EXPECT_FALSE(game.only_job().worker);

  EXPECT_TRUE(game.run_until([&] { return game.count_items("log") == 1; }));
  EXPECT_THAT(game.events("worker_arrived"), SizeIs(1));
}

TEST(MoveOrder, GivesWayToALaterOne) {
  Playtest game{colony::rules(), "......"};
  const auto& arrivals = game.record<colony::WorkerArrived>();
  const Entity worker = game.add_worker({2, 0, 0});

  game.order(Move{worker, {5, 0, 0}});
  game.run(4);
  game.order(Move{worker, {0, 0, 0}});
  game.run(40);
  ASSERT_THAT(arrivals, SizeIs(1));
  EXPECT_EQ(arrivals[0].at, (Tile{0, 0, 0}));
}

TEST(MoveOrder, FreesAWorkerThatIsCutOffOnTheWay) {
  Playtest game{colony::rules(), "T....."};
  game.order(Move{game.add_worker({1, 0, 0}), {5, 0, 0}});
  game.order(colony::Fell{{0, 0, 0}});
  game.run(2);

  terrain::set_tile(game.world(), {4, 0, 0}, TileKind::Wall);
  EXPECT_TRUE(game.run_until([&] { return game.count_items("log") == 1; }));
  EXPECT_THAT(game.events("walk_failed"), SizeIs(1));
  EXPECT_THAT(game.events("worker_arrived"), IsEmpty());
}

}  // namespace
}  // namespace isotick::walking_test
