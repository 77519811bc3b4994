#include <algorithm>

#include <gtest/gtest.h>

#include <isotick/terrain/generator.hpp>
#include <isotick/terrain/ground.hpp>

namespace isotick::terrain {
namespace {

template <class Test>
std::size_t count_tiles(Size size, Test test) {
  std::size_t count = 0;
  for (std::int32_t z = 0; z < size.depth; ++z) {
    for (std::int32_t y = 0; y < size.height; ++y) {
      for (std::int32_t x = 0; x < size.width; ++x) count += test(Tile{x, y, z}) ? 1 : 0;
    }
  }
  return count;
}

std::size_t count_kind(const Grid& grid, TileKind kind) {
  return std::count(grid.tiles().begin(), grid.tiles().end(), kind);
}

/// The share of the standable tiles that the largest region holds, in hundredths.
std::size_t connected_share(const Grid& grid) {
  const Ground ground{grid};
  std::vector<bool> seen(grid.size().tiles());
  std::size_t largest = 0;

  const std::size_t standable = count_tiles(grid.size(), [&](Tile start) {
    if (!ground.standable(start)) return false;

    std::vector<Tile> region;
    const auto visit = [&](Tile tile) {
      if (!seen[grid.size().index(tile)]) region.push_back(tile);
      seen[grid.size().index(tile)] = true;
    };

    visit(start);
    for (std::size_t done = 0; done < region.size();) {
      for (const Move& move : ground.moves(region[done++])) visit(move.to);
    }
    largest = std::max(largest, region.size());
    return true;
  });
  return standable == 0 ? 0 : 100 * largest / standable;
}

TEST(Generator, TheSeedAloneDecidesTheMap) {
  EXPECT_EQ(generate({48, 32, 12}, 7), generate({48, 32, 12}, 7));
  EXPECT_NE(generate({48, 32, 12}, 7), generate({48, 32, 12}, 8));
}

TEST(Generator, MakesEveryFeature) {
  const Grid grid = generate({256, 256, 24}, 1);
  const Ground ground{grid};

  EXPECT_GT(count_kind(grid, TileKind::Tree), 5'000U);
  EXPECT_GT(count_kind(grid, TileKind::Mud), 1'000U);
  EXPECT_GT(count_kind(grid, TileKind::Water), 1'000U);

  const auto is_under_rock = [&](Tile tile) {
    return ground.standable(tile) && ground.solid(tile.above().above());
  };
  EXPECT_GT(count_tiles(grid.size(), is_under_rock), 5'000U);
}

TEST(Generator, NoTreeOrMudFloats) {
  const Grid grid = generate({128, 128, 24}, 2);

  const auto floats = [&](Tile tile) {
    const bool is_cover = grid.at(tile) == TileKind::Tree || grid.at(tile) == TileKind::Mud;
    return is_cover && !Ground{grid}.supported(tile);
  };
  EXPECT_EQ(count_tiles(grid.size(), floats), 0U);
}

TEST(Generator, MostOfTheGroundIsOneRegionWithTrees) {
  for (const Size size : {Size{64, 64, 1}, Size{64, 64, 2}, Size{32, 32, 8}, Size{64, 64, 16},
                          Size{128, 96, 32}, Size{100, 100, 64}}) {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
      const Grid grid = generate(size, seed);

      EXPECT_GE(connected_share(grid), 80U) << size.width << " x " << size.depth << ", " << seed;
      EXPECT_GE(count_kind(grid, TileKind::Tree), size.columns() / 25);
    }
  }
}

TEST(Generator, ANarrowStripIsStillMoreThanHalfOneRegion) {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    EXPECT_GT(connected_share(generate({200, 40, 64}, seed)), 50U);
  }
}

TEST(Generator, TheSmallestMapsHaveSomewhereToStand) {
  for (const Size size : {Size{1, 1, 1}, Size{1, 1, 255}, Size{2, 3, 2}, Size{1, 50, 4},
                          Size{12, 12, 1}, Size{12, 12, 30}}) {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
      EXPECT_GT(connected_share(generate(size, seed)), 0U);
    }
  }
}

}  // namespace
}  // namespace isotick::terrain
