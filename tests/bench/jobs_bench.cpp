// Choosing a worker: the search alone, and the whole tick in which a site is marked and given out.

#include <algorithm>

#include <isotick/colony/colony.hpp>
#include <isotick/core/rng.hpp>
#include <isotick/terrain/map_file.hpp>

#include "comparison.hpp"
#include "jobs/index.hpp"
#include "plain_route.hpp"

namespace isotick::bench {
namespace {

constexpr std::size_t choices_a_round = 30;
constexpr std::ptrdiff_t workers_tried_plainly = 5;

template <class T>
void step_with_order(World& world, const T& order) {
  const Command command{.action = world.rules().order(order)};
  world.step({world.tick(), {&command, 1}});
}

/// Tiles that can be dug or felled, each beside a random tile of `ground`.
std::vector<path::Tile> sites_beside(const World& world, const std::vector<path::Tile>& ground,
                                     Rng& rng) {
  std::vector<path::Tile> sites;
  while (sites.size() < choices_a_round) {
    const path::Tile beside = ground[rng.below(ground.size())];
    const path::Tile site{beside.x + 1, beside.y, beside.z};
    const terrain::TileKind kind = terrain::of(world).at(site);
    if (kind == terrain::TileKind::Tree || kind == terrain::TileKind::Rock) sites.push_back(site);
  }
  return sites;
}

double seconds_to_assign(World& world, const std::vector<path::Tile>& sites) {
  double seconds = 0;
  for (const path::Tile site : sites) {
    const bool is_tree = terrain::of(world).at(site) == terrain::TileKind::Tree;
    seconds += seconds_of([&] {
      is_tree ? step_with_order(world, colony::Fell{site})
              : step_with_order(world, colony::Dig{site});
    });
    ISOTICK_ASSERT(world.events<jobs::JobAssigned>().size() == 1, "the job was not given out");
    step_with_order(world, colony::Cancel{site});
  }
  return seconds;
}

/// The board's own search, among the idle workers of the region that `ground` is in.
double seconds_to_choose(const World& world, path::Tile ground,
                         const std::vector<path::Tile>& sites) {
  const jobs::Crew& crew = *jobs::look_up(world).crews.find({{}, path::region_of(world, ground)});
  jobs::Pools pools;
  pools.push_back({&crew.begin()->second.idle});

  return seconds_of([&] {
    for (const path::Tile site : sites) {
      const jobs::Pick pick =
          pick_nearest(world, {site, jobs::Stance::Beside}, pools, path::no_cutoff);
      ISOTICK_ASSERT(pick.entity, "nobody was chosen");
    }
  });
}

void choose_plainly(const World& world, path::Tile site, std::vector<path::Tile>& workers) {
  const auto squared = [site](path::Tile tile) {
    const path::Tile apart{tile.x - site.x, tile.y - site.y, tile.z - site.z};
    return apart.x * apart.x + apart.y * apart.y + apart.z * apart.z;
  };
  const auto last = workers.begin() + workers_tried_plainly;
  std::partial_sort(workers.begin(), last, workers.end(),
                    [&](path::Tile a, path::Tile b) { return squared(a) < squared(b); });

  for (const path::Tile approach : terrain::of(world).ground().approaches(site)) {
    for (auto worker = workers.begin(); worker != last; ++worker) {
      benchmark::DoNotOptimize(plain_route(world, {*worker, approach}));
    }
  }
}

void choosing_a_worker(benchmark::State& state, const std::string& map) {
  Result<terrain::Grid> grid =
      terrain::read_map(ISOTICK_SOURCE_DIR "/../shared/maps/levels/" + map + "-512.map");
  if (!grid) {
    state.SkipWithError("skipped: the map is absent");
    return;
  }

  World world{colony::rules()};
  terrain::set_map(world, *std::move(grid));
  const std::vector<path::Tile> ground = path::largest_region(world);

  Rng rng{static_cast<std::uint64_t>(state.range())};
  std::vector<path::Tile> workers(static_cast<std::size_t>(state.range()));
  for (path::Tile& at : workers) {
    at = ground[rng.below(ground.size())];
    jobs::spawn_worker(world, {}, at);
  }
  world.step({});
  path::build_tables(world);

  // Each round has new sites, which the first of the two sides to run draws.
  std::vector<path::Tile> sites;
  int sides_run = 0;
  const auto sites_of_round = [&]() -> const std::vector<path::Tile>& {
    if (sides_run++ % 2 == 0) sites = sites_beside(world, ground, rng);
    return sites;
  };

  double tick_seconds = 0;
  const auto ours = [&] {
    tick_seconds += seconds_to_assign(world, sites_beside(world, ground, rng));
    return seconds_to_choose(world, ground.front(), sites_of_round());
  };
  const auto baseline = [&] {
    const std::vector<path::Tile>& round = sites_of_round();
    return seconds_of([&] {
      for (const path::Tile site : round) choose_plainly(world, site, workers);
    });
  };

  report({"choosing among " + std::to_string(workers.size()) + " idle workers on the " + map,
          "plain A* from the 5 nearest to each approach", times_faster(state, ours, baseline),
          "times faster", at_least(25)});
  state.counters["whole_tick_us"] =
      1e6 * tick_seconds / static_cast<double>(state.iterations() * choices_a_round);
}

BENCHMARK_CAPTURE(choosing_a_worker, hills, "hills")->Arg(10)->Arg(100)->Arg(1000)->Iterations(5);
BENCHMARK_CAPTURE(choosing_a_worker, fort, "fort")->Arg(10)->Arg(100)->Arg(1000)->Iterations(5);

}  // namespace
}  // namespace isotick::bench
