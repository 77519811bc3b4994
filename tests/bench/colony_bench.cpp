// The cost of a whole tick, with the state hashed on each. Bots think outside the tick.

#include <algorithm>
#include <numeric>

#include <isotick/cli/thread_pool.hpp>
#include <isotick/colony/colony.hpp>
#include <isotick/colony/scenario.hpp>
#include <isotick/replay/driver.hpp>
#include <isotick/terrain/map_file.hpp>

#include "boost_router.hpp"
#include "comparison.hpp"
#include "query_file.hpp"

namespace isotick::bench {
namespace {

struct ColonyRun {
  std::vector<double> tick_seconds;  ///< Ascending.
  double hashing_seconds = 0;
  Hash hash{};
  Value figures;

  [[nodiscard]] double total() const {
    return std::accumulate(tick_seconds.begin(), tick_seconds.end(), 0.0);
  }

  [[nodiscard]] double mean() const { return total() / static_cast<double>(tick_seconds.size()); }
};

ColonyRun play_colony(const Rules& rules, Scenario scenario, unsigned threads) {
  auto driver = *replay::ScenarioDriver::make(rules, scenario);
  replay::Replica replica{std::move(scenario.simulation)};
  if (threads > 1) replica.simulation().use_threads(cli::thread_pool(threads));

  ColonyRun run;
  while (replica.tick() < *scenario.ticks) {
    const replay::Frame frame = replica.close_frame(driver.commands(replica));
    const double stepping = seconds_of([&] { replica.apply_unchecked(frame); });
    const double hashing = seconds_of([&] { run.hash = replica.hash(); });
    run.tick_seconds.push_back(stepping + hashing);
    run.hashing_seconds += hashing;
  }

  std::sort(run.tick_seconds.begin(), run.tick_seconds.end());
  run.figures = {replica.simulation().figures()};
  return run;
}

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

void report_headline(const ColonyRun& run, double y) {
  const std::vector<double>& ticks = run.tick_seconds;
  const auto jobs = static_cast<double>(*run.figures.find("jobs_completed")->as<std::int64_t>());
  const double busy = to_double(*run.figures.find("busy_share")->as<Fixed>());

  report({"colony-10k: workers moving or working", "", 100 * busy, "%", at_least(80)});
  report({"colony-10k: jobs completed", "", jobs / static_cast<double>(ticks.size()), "a tick",
          at_least(25)});
  report({"colony-10k: the mean tick, two threads", "Y", run.mean() / y, "Y", at_most(0.25)});
  report({"colony-10k: the 99th percentile tick", "Y", ticks[ticks.size() * 99 / 100] / y, "Y",
          at_most(1)});
  report({"colony-10k: the worst tick", "Y", ticks.back() / y, "Y", at_most(4)});
  report({"colony-10k: hashing", "the tick", 100 * run.hashing_seconds / run.total(), "%",
          at_most(10)});
}

void colony_10k(benchmark::State& state) {
  const std::optional<double> y = yardstick_seconds();
  if (!y) return state.SkipWithError("../shared/maps is absent");

  const Rules rules = colony::rules();
  const std::string path = ISOTICK_SOURCE_DIR "/tests/bench/colony-10k.toml";
  for ([[maybe_unused]] const auto round : state) {
    const ColonyRun one = play_colony(rules, *rules.read_scenario(path), 1);
    const ColonyRun two = play_colony(rules, *rules.read_scenario(path), 2);
    ISOTICK_ASSERT(one.hash == two.hash, "the number of threads changed the hash");

    state.counters["y_us"] = 1e6 * *y;
    state.counters["tick_us"] = 1e6 * two.mean();
    report_headline(two, *y);
    report(
        {"colony-10k: two threads", "one", one.mean() / two.mean(), "times faster", at_least(1.4)});
  }
}
BENCHMARK(colony_10k)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace isotick::bench
