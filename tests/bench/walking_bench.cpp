#include <algorithm>

#include <isotick/core/rng.hpp>
#include <isotick/path/walking.hpp>
#include <isotick/terrain/generator.hpp>

#include "bench/comparison.hpp"

namespace isotick::bench {
namespace {

/// Sets walkers off along routes that outlast the benchmark, so that no search is timed.
void send_walkers_far(World& world, std::size_t count) {
  constexpr std::size_t shortest_route = 100;
  constexpr std::size_t walkers_per_route = 10;

  const std::vector<path::Tile> ground = path::largest_region(world);
  Rng rng{1};

  while (world.count<path::Walker>() < count) {
    const path::Tile from = ground[rng.below(ground.size())];
    const path::Route route = path::route(world, from, ground[rng.below(ground.size())]);
    if (route.tiles.size() < 2 * shortest_route) continue;

    for (std::size_t walker = 0; walker < walkers_per_route; ++walker) {
      const auto rest =
          std::span{route.tiles}.subspan(rng.below(route.tiles.size() - shortest_route));
      path::walk_along(world, world.spawn(path::Position{rest.front()}, path::Walker{}), rest);
    }
  }
}

void ten_thousand_walkers(benchmark::State& state) {
  Rules rules{"walkers", 1};
  path::add_to(rules);

  World world{rules};
  terrain::set_map(world, terrain::generate({512, 512, 24}, 1));
  send_walkers_far(world, 10'000);

  // They set off together, so most of the work falls on some ticks: each round takes in 35.
  constexpr int ticks_per_round = 35;
  std::vector<double> rounds;
  for ([[maybe_unused]] const auto round : state) {
    rounds.push_back(seconds_of([&] {
      for (int tick = 0; tick < ticks_per_round; ++tick) {
        world.step({.tick = world.tick()});
        benchmark::DoNotOptimize(world.hash());
      }
    }));
  }

  std::sort(rounds.begin(), rounds.end());
  report({.work = "moving and hashing 10,000 walkers on 512 x 512 x 24",
          .value = rounds[rounds.size() / 2] / ticks_per_round * 1e6,
          .unit = "us a tick"});
}
BENCHMARK(ten_thousand_walkers)->Iterations(13)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace isotick::bench
