// Random worlds under random edits, against the reference.

#include <algorithm>
#include <map>

#include <gtest/gtest.h>

#include "routes/reference.hpp"
#include "routes/worlds.hpp"

namespace isotick::path {
namespace {

void edit_at_random(World& world, Dice& dice, std::int32_t edits) {
  for (; edits > 0; --edits) {
    const Tile tile = dice.tile(terrain::of(world).size());
    terrain::set_tile(world, tile, dice.kind());
  }
}

std::vector<Tile> standable_tiles(const terrain::Ground& ground) {
  std::vector<Tile> tiles;
  for (std::int32_t z = 0; z < ground.size().depth; ++z) {
    for (std::int32_t y = 0; y < ground.size().height; ++y) {
      for (std::int32_t x = 0; x < ground.size().width; ++x) {
        if (ground.standable({x, y, z})) tiles.push_back({x, y, z});
      }
    }
  }
  return tiles;
}

/// Each in ascending order, and so is the list.
std::vector<std::vector<Tile>> true_regions(const terrain::Ground& ground) {
  std::vector<std::vector<Tile>> regions;
  std::vector<bool> is_seen(ground.size().tiles());

  for (const Tile first : standable_tiles(ground)) {
    std::vector<Tile> region;
    const auto add = [&](Tile tile) {
      if (!is_seen[ground.size().index(tile)]) region.push_back(tile);
      is_seen[ground.size().index(tile)] = true;
    };

    add(first);
    for (std::size_t next = 0; next < region.size();) {
      for (const terrain::Move& move : ground.moves(region[next++])) add(move.to);
    }
    std::sort(region.begin(), region.end());
    if (!region.empty()) regions.push_back(std::move(region));
  }
  return regions;
}

bool is_smaller(const std::vector<Tile>& a, const std::vector<Tile>& b) {
  return a.size() < b.size();
}

void expect_true_regions(const World& world, MovementClass movement) {
  const std::vector<std::vector<Tile>> regions = true_regions(ground(world, movement));
  std::set<Region> labels{Region::None};

  for (const std::vector<Tile>& region : regions) {
    const Region label = region_of(world, region.front(), movement);
    ASSERT_TRUE(labels.insert(label).second);
    ASSERT_EQ(region_size(world, label, movement), region.size());
    for (const Tile tile : region) ASSERT_TRUE(reachable(world, region.front(), tile, movement));
  }

  if (regions.empty()) return;
  EXPECT_EQ(largest_region(world, movement),
            *std::max_element(regions.begin(), regions.end(), is_smaller));
}

void expect_true_answers(const World& world, Dice& dice, MovementClass movement) {
  const terrain::Ground land = ground(world, movement);
  const std::vector<Tile> goals = dice.below(4) == 0
                                      ? land.approaches(dice.place(land))
                                      : dice.places(land, dice.below(3) == 0 ? 3 : 1);
  const Reference reference{land, goals};

  for (const Cost cutoff : {no_cutoff, Cost{dice.below(5000)}}) {
    const Options options{movement, cutoff};
    const std::vector<Tile> starts = dice.places(land, dice.below(2) == 0 ? 4 : 60);
    const std::vector<Route> shared = routes(world, starts, goals, options);
    const std::vector<Distance> costs = distances(world, starts, goals, options);

    for (std::size_t i = 0; i < starts.size(); ++i) {
      const Route expected = reference.route(starts[i], cutoff);
      ASSERT_EQ(route_to_any(world, starts[i], goals, options), expected);
      ASSERT_EQ(shared[i], expected);
      ASSERT_EQ(costs[i], (Distance{expected.outcome, expected.cost}));
    }

    const Nearest expected = reference.nearest(starts, cutoff);
    ASSERT_EQ(nearest(world, goals, starts, options), expected);

    const auto is_start = [&](Tile tile) { return std::count(starts.begin(), starts.end(), tile); };
    ASSERT_EQ(nearest_where(world, goals, is_start, options).matches, expected.matches);
  }
}

enum class Warmth { Cold, Warm, Mending, Evicted };

void expect_true_answers_under_edits(Warmth warmth, std::uint64_t first_seed) {
  for (std::uint64_t seed = first_seed; seed < first_seed + 16; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice{seed};
    const Size size{30 + dice.below(80), 30 + dice.below(50), 1 + dice.below(4)};
    const std::uint64_t bytes = warmth == Warmth::Evicted ? 500'000 : default_table_bytes;
    const auto world = world_of(dice.map(size), warmth == Warmth::Cold ? 0 : bytes);

    for (int round = 0; round < 5; ++round) {
      const MovementClass movement = dice.below(3) == 0 ? raider : MovementClass::Ordinary;
      if (warmth != Warmth::Mending || round == 0) build_tables(*world, movement);

      ASSERT_NO_FATAL_FAILURE(expect_true_answers(*world, dice, movement));
      ASSERT_LE(table_memory(*world), bytes);
      edit_at_random(*world, dice, dice.below(12));
    }
  }
}

TEST(Answers, MatchTheReferenceWithoutTables) {
  expect_true_answers_under_edits(Warmth::Cold, 0);
}

TEST(Answers, MatchTheReferenceWithEveryTable) {
  expect_true_answers_under_edits(Warmth::Warm, 1000);
}

TEST(Answers, MatchTheReferenceAsEditsDropTablesAndSearchesRebuildThem) {
  expect_true_answers_under_edits(Warmth::Mending, 2000);
}

TEST(Answers, MatchTheReferenceWithRoomForFewTables) {
  expect_true_answers_under_edits(Warmth::Evicted, 3000);
}

TEST(Regions, StayRightThroughEdits) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice{seed};
    const auto world =
        world_of(dice.map({1 + dice.below(100), 1 + dice.below(6), 1 + dice.below(4)}));

    for (int round = 0; round < 40; ++round) {
      ASSERT_NO_FATAL_FAILURE(expect_true_regions(*world, MovementClass::Ordinary));
      if (round % 8 == 0) expect_true_regions(*world, raider);
      edit_at_random(*world, dice, 1 + dice.below(20));
    }
  }
}

TEST(Regions, ChangeTheirLabelsOnlyWhereTheySay) {
  Dice dice{1};
  const auto world = world_of(dice.map({70, 3, 4}));
  std::uint64_t cursor = 0;
  ASSERT_FALSE(relabelled_since(*world, cursor));

  for (int round = 0; round < 300; ++round) {
    std::map<Tile, Region> before;
    for (const Tile tile : standable_tiles(ground(*world))) before[tile] = region_of(*world, tile);

    const std::uint64_t revision = terrain::of(*world).revision();
    edit_at_random(*world, dice, 1 + round % 3);
    const std::vector<Area> areas = relabelled_since(*world, cursor).value();

    const auto edits = terrain::of(*world).changes_since(revision).value();
    for (const terrain::TileChanged& edit : edits) {
      before.erase(edit.at);
      before.erase(edit.at.above());
    }

    for (const auto& [tile, label] : before) {
      const auto holds = [at = tile](const Area& area) {
        return at.x >= area.left && at.x <= area.right && at.y >= area.top && at.y <= area.bottom;
      };
      ASSERT_TRUE(region_of(*world, tile) == label ||
                  std::any_of(areas.begin(), areas.end(), holds));
    }
  }

  world->drop_caches();
  EXPECT_FALSE(relabelled_since(*world, cursor));
}

TEST(Flood, VisitsByCostAndThenInTileOrder) {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    Dice dice{seed};
    const auto world = world_of(dice.map({20, 20, 3}));
    const std::vector<Tile> sources = dice.places(ground(*world), 2);
    const Reference reference{ground(*world), sources};

    std::vector<Tile> visited;
    flood(*world, sources, [&](Tile tile, Cost cost) {
      EXPECT_EQ(cost, reference.cost(tile));
      visited.push_back(tile);
      return true;
    });
    EXPECT_EQ(visited, reference.reached());
  }
}

std::optional<Tile> nearest_by_brute_force(const std::vector<Tile>& tiles, Tile point) {
  std::set<std::pair<std::int32_t, Tile>> by_distance;
  for (const Tile tile : tiles) {
    const Tile apart{tile.x - point.x, tile.y - point.y, tile.z - point.z};
    by_distance.emplace(apart.x * apart.x + apart.y * apart.y + apart.z * apart.z, tile);
  }
  if (by_distance.empty()) return std::nullopt;
  return by_distance.begin()->second;
}

TEST(Snapping, MatchesBruteForce) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice{seed};
    const Size size{1 + dice.below(30), 1 + dice.below(12), 1 + dice.below(6)};
    const auto world = world_of(dice.map(size));
    const Tile walker = dice.place(ground(*world));
    const Tile point{dice.below(50) - 10, dice.below(20) - 4, dice.below(8) - 1};

    EXPECT_EQ(nearest_standable(*world, point),
              nearest_by_brute_force(standable_tiles(ground(*world)), size.clamp(point)));
    EXPECT_EQ(nearest_reachable(*world, walker, point),
              nearest_by_brute_force(Reference{ground(*world), {&walker, 1}}.reached(),
                                     size.clamp(point)));
  }
}

}  // namespace
}  // namespace isotick::path
