#include <gmock/gmock.h>

#include "routes/reference.hpp"
#include "routes/worlds.hpp"

namespace isotick::path {
namespace {

using testing::ElementsAre;

/// With no tables, and then with all.
void expect_the_route(World& world, Tile from, Tile to) {
  const Route expected = Reference{ground(world), {&to, 1}}.route(from);
  ASSERT_TRUE(expected.found());

  world.drop_caches();
  EXPECT_EQ(route(world, from, to), expected);
  build_tables(world);
  EXPECT_EQ(route(world, from, to), expected);
}

/// Digs a one-tile corridor from the corner to the middle, and gives its end.
Tile dig_spiral(Grid& grid, TileKind floor) {
  Tile at;
  Tile heading{1, 0, 0};
  grid.set(at, floor);

  for (std::int32_t leg = 0;; ++leg) {
    const std::int32_t length = grid.size().width - 1 - 2 * (std::max(leg - 1, 0) / 2);
    if (length <= 0) return at;

    for (std::int32_t step = 0; step < length; ++step) {
      at = {at.x + heading.x, at.y + heading.y, 0};
      grid.set(at, floor);
    }
    heading = {-heading.y, heading.x, 0};
  }
}

TEST(Routes, TakeDiagonalsFirstAmongEquals) {
  const auto world = world_drawn({"....\n...."});

  EXPECT_EQ(route(*world, {0, 0, 0}, {3, 1, 0}),
            (Route{Outcome::Found, 99 + 2 * 70, {{0, 0, 0}, {1, 1, 0}, {2, 1, 0}, {3, 1, 0}}}));
}

TEST(Routes, TellTheirOutcomesApart) {
  const auto world = world_drawn({"...@."});

  EXPECT_EQ(distance(*world, {0, 0, 0}, {2, 0, 0}, {.cutoff = 140}),
            (Distance{Outcome::Found, 140}));
  EXPECT_EQ(distance(*world, {0, 0, 0}, {2, 0, 0}, {.cutoff = 139}).outcome, Outcome::BeyondCutoff);
  EXPECT_EQ(distance(*world, {0, 0, 0}, {4, 0, 0}, {.cutoff = 1}).outcome, Outcome::Unreachable);
  EXPECT_EQ(distance(*world, {0, 0, 0}, {3, 0, 0}).outcome, Outcome::BadGoal);
  EXPECT_EQ(distance(*world, {INT32_MIN, 0, 0}, {3, 0, 0}).outcome, Outcome::BadStart);
}

TEST(Routes, WorkOnOneTileAndOnNoMap) {
  EXPECT_EQ(route(*world_drawn({"."}), {}, {}), (Route{Outcome::Found, 0, {{}}}));

  const World mapless{test_rules()};
  build_tables(mapless);
  EXPECT_EQ(route(mapless, {}, {}).outcome, Outcome::BadStart);
  EXPECT_EQ(nearest_standable(mapless, {}), std::nullopt);
}

TEST(Routes, CrossMapsOnEitherSideOfAChunksSize) {
  for (const std::int32_t side : {2, 30, 31, 32, 33, 62, 63, 64}) {
    SCOPED_TRACE(side);
    Grid grid{{side, side + 1, 1}};
    grid.set({side / 2, side / 2, 0}, TileKind::Mud);
    const auto world = world_of(grid);

    expect_the_route(*world, {0, 0, 0}, {side - 1, side, 0});
    expect_the_route(*world, {side - 1, 0, 0}, {0, side, 0});
  }
}

TEST(Routes, ReachAGoalAThousandTilesAway) {
  Grid grid{{1001, 9, 1}};
  for (std::int32_t x = 7; x < 1000; x += 7) grid.set({x, x % 9, 0}, TileKind::Tree);

  expect_the_route(*world_of(grid), {0, 4, 0}, {1000, 2, 0});
}

TEST(Routes, FollowASpiralThatFillsTheMap) {
  // In a door's weight, the middle of the spiral is too long for 16 bits.
  for (const TileKind floor : {TileKind::Open, door}) {
    Grid grid{{93, 93, 1}, TileKind::Wall};
    const Tile middle = dig_spiral(grid, floor);
    const auto world = world_of(grid);

    EXPECT_GT(route(*world, {}, middle).tiles.size(), 93U * 93 / 2);
    expect_the_route(*world, {}, middle);
    expect_the_route(*world, middle, {});
  }
}

TEST(Routes, StayExactPast32Bits) {
  Rules rules{"deep_mud", 1};
  const MovementClass slow =
      add_movement_class(rules, "slow", {{TileKind::Mud, terrain::max_weight}});
  World world{rules};
  Grid grid{{1961, 1961, 1}, TileKind::Wall};
  const Tile middle = dig_spiral(grid, TileKind::Mud);
  const Cost moves = std::count(grid.tiles().begin(), grid.tiles().end(), TileKind::Mud) - 1;
  terrain::set_map(world, std::move(grid));

  ASSERT_GT(moves * 70 * terrain::max_weight, Cost{1} << 32);
  EXPECT_EQ(distance(world, {}, middle, {slow}).cost, moves * 70 * terrain::max_weight);
}

TEST(Routes, ClimbATowerOfStairs) {
  Grid grid{{40, 3, terrain::max_depth}};
  for (std::int32_t z = 0; z < terrain::max_depth - 1; ++z) grid.set({31, 1, z}, TileKind::Stairs);
  const auto world = world_of(grid);
  const Tile top{31, 1, terrain::max_depth - 1};

  EXPECT_EQ(distance(*world, {0, 1, 0}, top).cost, 70 * (31 + top.z));
  expect_the_route(*world, {0, 1, 0}, top);
}

TEST(MovementClasses, LetADoorAdmitColonistsAndStopRaiders) {
  const auto world = world_drawn({".D.\n.#."});
  EXPECT_EQ(distance(*world, {0, 0, 0}, {2, 0, 0}).cost, 2 * 3 * 70);
  EXPECT_FALSE(reachable(*world, {0, 0, 0}, {2, 0, 0}, raider));

  terrain::set_tile(*world, {1, 1, 0}, TileKind::Open);
  EXPECT_THAT(
      route(*world, {0, 0, 0}, {2, 0, 0}, {raider}).tiles,
      ElementsAre(Tile{0, 0, 0}, Tile{0, 1, 0}, Tile{1, 1, 0}, Tile{2, 1, 0}, Tile{2, 0, 0}));
}

TEST(NearestTarget, IsByWalkingAndReportsTies) {
  const auto world = world_drawn({".....\n@@@@@\n....."});
  const std::vector<Tile> sources{{2, 0, 0}};
  const std::vector<Tile> targets{{2, 2, 0}, {4, 0, 0}, {INT32_MAX, INT32_MIN, 0}, {0, 0, 0}};

  EXPECT_EQ(nearest(*world, sources, targets),
            (Nearest{Outcome::Found, 140, {{{0, 0, 0}, {2, 0, 0}}, {{4, 0, 0}, {2, 0, 0}}}}));
}

TEST(NearestTarget, MayAskOtherQueriesFromItsPredicate) {
  const auto world = world_drawn({"........"});
  const std::vector<Tile> sources{{0, 0, 0}};
  const auto is_near_the_end = [&](Tile tile) {
    return distance(*world, tile, {7, 0, 0}).cost <= 140;
  };

  EXPECT_EQ(nearest_where(*world, sources, is_near_the_end).cost, 5 * 70);
  EXPECT_EQ(nearest_where(*world, sources, is_near_the_end, {.cutoff = 349}).outcome,
            Outcome::BeyondCutoff);
}

}  // namespace
}  // namespace isotick::path
