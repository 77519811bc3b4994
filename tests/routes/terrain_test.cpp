#include <set>

#include <gmock/gmock.h>

#include "routes/worlds.hpp"

namespace isotick::path {
namespace {

using terrain::Direction;
using testing::ElementsAre;
using testing::HasSubstr;

std::optional<Tile> step_on(const std::vector<std::string>& levels, Tile from,
                            Direction direction) {
  const Grid grid = *terrain::parse_levels(levels);
  return terrain::Ground{grid}.step(from, direction);
}

TEST(MovementRule, StandsOnRockAndStairsButNotOnWallsTreesOrWater) {
  const Grid grid = *terrain::parse_levels({"@X#TW..", "......X"});

  std::string standable;
  for (std::int32_t x = 0; x < 7; ++x)
    standable += terrain::Ground{grid}.standable({x, 0, 1}) ? 'y' : 'n';
  EXPECT_EQ(standable, "yynnnny");
}

TEST(MovementRule, ClimbsOntoRockOnlyThroughAir) {
  EXPECT_EQ(step_on({".@", ".."}, {0, 0, 0}, Direction::East), (Tile{1, 0, 1}));
  EXPECT_EQ(step_on({".@", ".."}, {1, 0, 1}, Direction::West), (Tile{0, 0, 0}));
  EXPECT_EQ(step_on({".@", "@."}, {0, 0, 0}, Direction::East), std::nullopt);
  EXPECT_EQ(step_on({"X@", ".."}, {0, 0, 0}, Direction::East), std::nullopt);
  EXPECT_EQ(step_on({".@", ".@", ".."}, {1, 0, 2}, Direction::West), std::nullopt);
}

TEST(MovementRule, CutsNoCorner) {
  EXPECT_EQ(step_on({"..\n.."}, {}, Direction::SouthEast), (Tile{1, 1, 0}));
  EXPECT_EQ(step_on({".T\n.."}, {}, Direction::SouthEast), std::nullopt);
}

TEST(MovementRule, JoinsStairsToTheTileAbove) {
  EXPECT_EQ(step_on({"X", "."}, {}, Direction::Up), (Tile{0, 0, 1}));
  EXPECT_EQ(step_on({".", "X"}, {}, Direction::Up), std::nullopt);
  EXPECT_EQ(step_on({"X"}, {}, Direction::Up), std::nullopt);
}

TEST(MovementRule, LetsEveryMoveBeWalkedBackAtTheSameCost) {
  Dice dice{7};
  for (int map = 0; map < 20; ++map) {
    const auto world = world_of(dice.map({8, 8, 5}));
    const terrain::Ground land = ground(*world, map % 2 == 0 ? raider : MovementClass::Ordinary);

    for (const Tile tile : dice.places(land, 100)) {
      for (const terrain::Move& move : land.moves(tile)) {
        ASSERT_EQ(land.move_cost(move.to, tile), move.cost);
      }
    }
  }
}

TEST(Approaches, ReachRoundNoCornerButDoReachOtherLevels) {
  const Grid corner = *terrain::parse_levels({"T#\n#."});
  EXPECT_THAT(terrain::Ground{corner}.approaches({}), ElementsAre());

  const Grid ledge = *terrain::parse_levels({".@@", ".T."});
  EXPECT_THAT(terrain::Ground{ledge}.approaches({1, 0, 1}),
              ElementsAre(Tile{0, 0, 0}, Tile{2, 0, 1}));
}

TEST(TerrainStore, HashesEveryTileAndForgetsHistory) {
  const auto world = world_of(Grid{{40, 30, 2}});
  const Hash before = world->hash();
  std::set<Hash> hashes{before};

  for (std::int32_t i = 0; i < 40 * 30 * 2; ++i) {
    const Tile tile{i % 40, i / 40 % 30, i / 1200};
    terrain::set_tile(*world, tile, TileKind::Rock);
    ASSERT_TRUE(hashes.insert(world->hash()).second);
    ASSERT_EQ(world->hash(), world->full_hash());
    terrain::set_tile(*world, tile, TileKind::Open);
  }

  EXPECT_EQ(world->hash(), before);
  EXPECT_NE(world_of(Grid{{30, 40, 2}})->hash(), before);
}

TEST(TerrainStore, LoadsKindsByName) {
  Rules later{"routes_test", 1};
  terrain::add_to(later).tile("bridge", {});
  const TileKind later_door = terrain::add_to(later).tile("door", {});
  add_queries_to(later);

  const auto loaded = *later.load_world(world_drawn({".D"})->save());
  EXPECT_EQ(terrain::of(*loaded).at({1, 0, 0}), later_door);
}

TEST(TerrainStore, ListsItsChangesUntilTheyAreTooMany) {
  const auto world = world_drawn({"..."});
  const terrain::Terrain& map = terrain::of(*world);
  const std::uint64_t revision = map.revision();
  ASSERT_TRUE(reachable(*world, {}, {2, 0, 0}));

  terrain::set_tile(*world, {}, TileKind::Open);
  terrain::set_tile(*world, {1, 0, 0}, TileKind::Wall);
  EXPECT_EQ(map.changes_since(revision).value().size(), 1U);
  EXPECT_EQ(world->events<terrain::TileChanged>().size(), 1U);

  for (int i = 0; i < 140'000; ++i)
    terrain::set_tile(*world, {}, i % 2 == 0 ? TileKind::Mud : TileKind::Open);
  EXPECT_FALSE(map.changes_since(revision));
  EXPECT_FALSE(reachable(*world, {}, {2, 0, 0}));
}

TEST(MapSizes, PastALimitAreRefusedByName) {
  EXPECT_TRUE(terrain::checked_size(2048, 2048, 64));
  EXPECT_THAT(terrain::checked_size(2048, 2048, 65).error().message, HasSubstr("268435456 tiles"));
  EXPECT_THAT(terrain::checked_size(INT64_MAX, INT64_MAX, 1).error().message, HasSubstr("16384"));
  EXPECT_THAT(terrain::checked_size(1, 0, 1).error().message, HasSubstr("at least 1"));
}

TEST(Approaches, AreExactlyTheTilesThatEachPassAsOne) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Dice dice{seed};
    const Grid grid = dice.map({4, 4, 4});
    const terrain::Ground land{grid};
    const Tile site = dice.tile(grid.size());

    std::vector<Tile> expected = standable_tiles(land);
    std::erase_if(expected, [&](Tile tile) { return !land.is_approach(tile, site); });
    ASSERT_EQ(land.approaches(site), expected) << "seed " << seed;
  }
}

}  // namespace
}  // namespace isotick::path
