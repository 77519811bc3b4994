// The headline: the tick of 10,000 busy workers, beside one far search by Boost.Graph.

#include <isotick/colony/colony.hpp>
#include <isotick/terrain/map_file.hpp>

#include "boost_router.hpp"
#include "comparison.hpp"
#include "query_file.hpp"
#include "timed_match.hpp"

namespace isotick::bench {
namespace {

/// Y: the mean time of Boost.Graph's A* over the reachable far pairs of hills-512.
std::optional<double> yardstick_seconds() {
  const std::string stem = ISOTICK_SOURCE_DIR "/../shared/maps/levels/hills-512";
  Result<terrain::Grid> grid = terrain::read_map(stem + ".map");
  if (!grid) return std::nullopt;

  auto pairs = *cli::read_queries(stem + ".far.queries", grid->size());
  World world{colony::rules()};
  terrain::set_map(world, *std::move(grid));
  std::erase_if(pairs,
                [&](const auto& pair) { return !path::reachable(world, pair.from, pair.to); });

  BoostRouter boost{path::ground(world)};
  const double seconds = seconds_of([&] {
    for (const auto& pair : pairs) benchmark::DoNotOptimize(boost.route(pair.from, pair.to));
  });
  return seconds / static_cast<double>(pairs.size());
}

void report_headline(const TimedMatch& match, const TickTimes& ticks, double y) {
  const Value figures{match.world().figures()};
  const auto jobs = static_cast<double>(jobs::jobs_completed(match.world()));
  const double busy = to_double(*figures.find("busy_share")->as<Fixed>());

  report({"colony-10k: workers moving or working", "", 100 * busy, "%", at_least(80)});
  report({"colony-10k: jobs completed", "", jobs / static_cast<double>(ticks.seconds.size()),
          "a tick", at_least(25)});
  report({"colony-10k: the mean tick, two threads", "Y", ticks.mean() / y, "Y", at_most(0.25)});
  report({"colony-10k: the 99th percentile tick", "Y", ticks.p99() / y, "Y", at_most(1)});
  report({"colony-10k: the worst tick", "Y", ticks.worst() / y, "Y", at_most(4)});
  report({"colony-10k: hashing", "the tick", 100 * ticks.hashing_seconds / ticks.total(), "%",
          at_most(10)});
  report({"colony-10k: peak memory", "", match.peak_megabytes(), "MB", at_most(400)});
}

void colony_10k(benchmark::State& state) {
  const std::optional<double> y = yardstick_seconds();
  if (!y) return state.SkipWithError("../shared/maps is absent");

  constexpr Tick length = 10'000;
  while (state.KeepRunning()) {
    std::optional<TimedMatch> match{std::in_place, headline_colony(), 1U};
    const TickTimes one = match->play(length);
    const Hash hash = match->world().hash();

    match.emplace(headline_colony(), 2U);
    const TickTimes two = match->play(length);
    ISOTICK_ASSERT(match->world().hash() == hash, "the number of threads changed the hash");

    state.counters["y_us"] = 1e6 * *y;
    state.counters["tick_us"] = 1e6 * two.mean();
    report_headline(*match, two, *y);
    report(
        {"colony-10k: two threads", "one", one.mean() / two.mean(), "times faster", at_least(1.4)});
  }
}
BENCHMARK(colony_10k)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace isotick::bench
