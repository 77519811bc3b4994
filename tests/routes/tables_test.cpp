// Whatever the tables hold, and whoever reads them, the answers are the same.

#include <thread>

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <isotick/terrain/generator.hpp>

#include "routes/worlds.hpp"

namespace isotick::path {
namespace {

class Tables : public testing::Test {
 protected:
  Tables() {
    const auto bare = world_of(hills, 0);
    const std::vector<Tile> tiles = largest_region(*bare);
    Dice dice{5};

    for (int i = 0; i < 60; ++i) {
      const Tile from = tiles[dice.below(std::ssize(tiles))];
      expected.push_back(route(*bare, from, tiles[dice.below(std::ssize(tiles))]));
    }
    EXPECT_EQ(table_memory(*bare), 0U);
  }

  void expect_same_routes(const World& world) const {
    for (const Route& each : expected) {
      ASSERT_EQ(route(world, each.tiles.front(), each.tiles.back()), each);
    }
  }

  Grid hills = terrain::generate({160, 128, 16}, 3);
  std::vector<Route> expected;
};

TEST_F(Tables, AppearOnceRoutesHavePaidForThem) {
  const auto world = world_of(hills);
  EXPECT_TRUE(route(*world, expected[0].tiles.front(), expected[0].tiles.back()).found());
  EXPECT_EQ(table_memory(*world), 0U);

  for (int lap = 0; lap < 10; ++lap) expect_same_routes(*world);
  EXPECT_GT(table_memory(*world), 2'000'000U);
}

TEST_F(Tables, GiveTheSameRoutesAtEveryVectorWidth) {
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);

    const auto world = world_of(hills);
    build_tables(*world);
    expect_same_routes(*world);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_F(Tables, GiveTheSameRoutesOnManyThreads) {
  const auto world = world_of(hills, 2'000'000);
  prepare(*world);

  for (int lap = 0; lap < 3; ++lap) {
    std::array<std::thread, 3> threads;
    for (std::thread& thread : threads) thread = std::thread{[&] { expect_same_routes(*world); }};
    for (std::thread& thread : threads) thread.join();
  }
  EXPECT_GT(table_memory(*world), 0U);
}

TEST_F(Tables, GiveTheSameRoutesAfterALoad) {
  const auto world = world_of(hills);
  build_tables(*world);

  expect_same_routes(**world->rules().load_world(world->save()));
}

TEST(TableMemory, GoesToThePlacesInUse) {
  constexpr std::uint64_t bound = 500'000;
  const auto world = world_of(Grid{{400, 94, 1}}, bound);

  // The top left corner takes all the room, and every route is far from it.
  build_tables(*world);
  const std::uint64_t at_first = table_memory(*world);
  ASSERT_GT(at_first, bound * 3 / 4);

  for (int i = 0; i < 1000; ++i) {
    ASSERT_EQ(distance(*world, {300, 40, 0}, {390, 50, 0}).cost, 10 * 99 + 80 * 70);
    ASSERT_LE(table_memory(*world), bound);
  }
  EXPECT_LT(table_memory(*world), at_first);
}

}  // namespace
}  // namespace isotick::path
