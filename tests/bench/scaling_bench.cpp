// A tick costs what is done in it: not the size of the map, what stands idle, or the time gone by.

#include <fmt/core.h>

#include <isotick/colony/colony.hpp>

#include "comparison.hpp"
#include "timed_match.hpp"

namespace isotick::bench {
namespace {

void ten_times_the_colony(benchmark::State& state) {
  constexpr Tick ticks = 1500;
  const auto tick_and_memory = [](const std::string& scenario) {
    TimedMatch match{scenario, 2};
    const double tick = match.play(ticks).mean();
    return std::tuple{tick, match.peak_megabytes(), jobs::jobs_completed(match.world())};
  };

  const std::string tenfold =
      fmt::format("seed = 1\njob_assignment.search_budget = {}\nwalking.search_budget = {}\n{}",
                  10 * jobs::JobAssignment{}.search_budget, 10 * path::WalkSettings{}.search_budget,
                  busy_colony("[1620, 1620, 24]", 100'000, 4));

  while (state.KeepRunning()) {
    const auto [tick, memory, jobs] = tick_and_memory(headline_colony());
    const auto [large_tick, large_memory, large_jobs] = tick_and_memory(tenfold);
    const std::string work = "100,000 workers on ten times the area: ";
    report({work + "the tick", "colony-10k", large_tick / tick, "times as long", at_most(13)});
    report({work + "memory", "colony-10k", large_memory / memory, "times as much", at_most(10)});
    report({work + "jobs completed", "colony-10k",
            static_cast<double>(large_jobs) / static_cast<double>(jobs), "times as many"});
  }
}
BENCHMARK(ten_times_the_colony)->Iterations(1)->Unit(benchmark::kSecond);

/// Workers on one side of a river, and trees marked on the other.
std::string idle_colony() {
  std::string text = "[terrain]\nlevels = ['''\n";
  for (int row = 0; row < 100; ++row) {
    text += std::string(200, '.');
    text += 'W';
    text += std::string(100, 'T');
    text += '\n';
  }
  return text +
         "''']\n[[worker]]\ncount = 10000\n"
         "[[order]]\ndo = 'fell'\nat = [201, 0, 0]\nto = [300, 99, 0]\n";
}

void idle_and_blocked(benchmark::State& state) {
  while (state.KeepRunning()) {
    TimedMatch idle{idle_colony(), 2};
    idle.play(10);
    ISOTICK_ASSERT(jobs::workload(idle.world(), {}).blocked == 10'000, "the jobs are not blocked");
    const double idle_tick = idle.play(10'000).mean();
    const double busy_tick = TimedMatch{headline_colony(), 2}.play(1000).mean();

    state.counters["idle_us"] = 1e6 * idle_tick;
    report({"10,000 idle workers and 10,000 blocked jobs", "the tick of colony-10k",
            100 * idle_tick / busy_tick, "%", at_most(1)});
  }
}
BENCHMARK(idle_and_blocked)->Iterations(1)->Unit(benchmark::kSecond);

// A rare trip across the large map costs as much as thousands of ticks, so seeds differ widely.
void few_workers_on_a_large_map(benchmark::State& state) {
  double small_seconds = 0;
  double large_seconds = 0;
  for (int seed = 1; state.KeepRunning(); ++seed) {
    const std::string head = fmt::format("seed = {}\n", seed);
    small_seconds += TimedMatch{head + busy_colony("[256, 256, 32]", 100, 1)}.play(10'000).total();
    large_seconds +=
        TimedMatch{head + busy_colony("[2048, 2048, 64]", 100, 1)}.play(10'000).total();
  }
  report({"100 busy workers on 2048 x 2048 x 64", "on 256 x 256 x 32",
          large_seconds / small_seconds, "times as long", at_most(1.5)});
}
BENCHMARK(few_workers_on_a_large_map)->Iterations(5)->Unit(benchmark::kSecond);

/// Builds walls and digs them out again, so that the load is the same for ever.
class Sisyphus final : public Bot {
 public:
  explicit Sisyphus(const World& world) {
    for (const path::Tile tile : path::largest_region(world)) {
      const bool is_clearing = terrain::of(world).ground().moves(tile).size() == 8;
      if (is_clearing && tile.x % 5 == 0 && tile.y % 5 == 0) sites_.push_back(tile);
    }
  }

  std::vector<Order> think(const Simulation& simulation) override {
    const World& world = World::of(simulation);
    const path::Tile site = sites_[world.tick() % sites_.size()];
    if (jobs::mark_at(world, {}, site)) return {};

    const bool is_built = terrain::of(world).at(site) == terrain::TileKind::Wall;
    return {is_built ? world.rules().order(colony::Dig{site})
                     : world.rules().order(colony::Build{site})};
  }

 private:
  std::vector<path::Tile> sites_;
};

void a_million_ticks(benchmark::State& state) {
  constexpr Tick stretch = 10'000;
  while (state.KeepRunning()) {
    TimedMatch match{R"(
      seed = 1
      terrain.size = [128, 128, 16]
      worker = [{ count = 100 }]
      storage = [{ count = 40, capacity = 100 }]
      item = [{ kind = "stone", count = 1000 }]
    )"};
    match.add_bot(std::make_unique<Sisyphus>(match.world()));

    const double first = match.play(stretch).mean();
    const double first_memory = match.peak_megabytes();
    const std::uint64_t first_jobs = jobs::jobs_completed(match.world());

    while (match.world().tick() < 1'000'000 - stretch) match.play(stretch);
    const std::uint64_t jobs_before = jobs::jobs_completed(match.world());
    const double last = match.play(stretch).mean();
    const std::uint64_t last_jobs = jobs::jobs_completed(match.world()) - jobs_before;

    const std::string work = "the last 10,000 ticks of a million: ";
    report({work + "the tick", "the first", last / first, "times as long", at_most(1.2)});
    report({work + "memory", "the first", match.peak_megabytes() / first_memory, "times as much",
            at_most(1.2)});
    report({work + "jobs completed", "the first",
            static_cast<double>(last_jobs) / static_cast<double>(first_jobs), "times as many"});
  }
}
BENCHMARK(a_million_ticks)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace isotick::bench
