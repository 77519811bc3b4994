// Worlds and orders that no bot would make.

#include <fmt/core.h>

#include <isotick/colony/colony.hpp>
#include <isotick/core/rng.hpp>

#include "growth.hpp"
#include "timed_match.hpp"

namespace isotick::bench {
namespace {

using Rows = std::vector<std::string>;

std::string level_of(const Rows& rows) {
  std::string text = "[terrain]\nlevels = ['''\n";
  for (const std::string& row : rows) text.append(row).push_back('\n');
  return text + "''']\n";
}

std::string box_order(Tick tick, std::string_view what, int side) {
  return fmt::format("[[order]]\ntick = {0}\ndo = '{1}'\nat = [0, 0, 0]\nto = [{2}, {2}, 255]\n",
                     tick, what, side);
}

void report_ticks(benchmark::State& state, const std::string& world, const std::string& scenario) {
  while (state.KeepRunning()) {
    const TickTimes times = TimedMatch{scenario, 2}.play(1000);
    report({world + ": the mean tick", "", 1000 * times.mean(), "ms"});
    report({world + ": the worst tick", "", 1000 * times.worst(), "ms"});
  }
}

void all_to_one_tile(benchmark::State& state) {
  std::string scenario = "seed = 2\nterrain.size = [512, 512, 24]\nworker = [{ count = 10000 }]\n";
  for (int worker = 0; worker < 10'000; ++worker) {
    scenario += fmt::format("[[order]]\ndo = 'move'\nworker = {}\nat = [256, 256, 12]\n", worker);
  }
  report_ticks(state, "10,000 workers sent to one tile", scenario);
}
BENCHMARK(all_to_one_tile)->Iterations(1)->Unit(benchmark::kSecond);

void one_storage(benchmark::State& state) {
  report_ticks(state, "10,000 workers, every tree marked and one storage",
               "seed = 2\nterrain.size = [512, 512, 24]\nworker = [{ count = 10000 }]\n"
               "storage = [{ count = 1, capacity = 1000000 }]\n" +
                   box_order(0, "fell", 512));
}
BENCHMARK(one_storage)->Iterations(1)->Unit(benchmark::kSecond);

/// Corridors one tile wide, with one way between any two places, and a tree at some crossings.
Rows maze_of(int side) {
  Rows rows(side, std::string(side, 'W'));
  Rng rng{1};
  rows[0][0] = '.';

  for (std::vector<path::Tile> way(1); !way.empty();) {
    const path::Tile at = way.back();
    std::vector<path::Tile> fresh;
    for (const path::Tile step : {path::Tile{2, 0}, {-2, 0}, {0, 2}, {0, -2}}) {
      const path::Tile to{at.x + step.x, at.y + step.y};
      if (terrain::Size{side, side, 1}.contains(to) && rows[to.y][to.x] == 'W') fresh.push_back(to);
    }
    if (fresh.empty()) {
      way.pop_back();
      continue;
    }

    const path::Tile to = way.emplace_back(fresh[rng.below(fresh.size())]);
    rows[to.y][to.x] = rows[(at.y + to.y) / 2][(at.x + to.x) / 2] = '.';
    if (at.x + 1 < side && at.y + 1 < side && rng.below(4) == 0) rows[at.y + 1][at.x + 1] = 'T';
  }
  return rows;
}

void maze(benchmark::State& state) {
  report_ticks(state, "1,000 workers felling in a maze of 255 x 255",
               level_of(maze_of(255)) +
                   "[[worker]]\ncount = 1000\n[[storage]]\ncount = 20\ncapacity = 1000\n" +
                   box_order(0, "fell", 255));
}
BENCHMARK(maze)->Iterations(1)->Unit(benchmark::kSecond);

void door(benchmark::State& state) {
  constexpr int side = 512;
  Rows rows(side, std::string(side, '.'));
  Rng rng{1};
  for (int tree = 0; tree < 20'000; ++tree) {
    const int column = rng.below(side - 12);
    rows[rng.below(side)][column < 250 ? column : column + 12] = 'T';
  }
  for (int row = 0; row < side; ++row) rows[row][256] = row == 256 ? '.' : 'W';

  std::string scenario = level_of(rows) + box_order(0, "fell", side) +
                         "[[worker]]\ncount = 2000\n[[storage]]\ncount = 200\ncapacity = 1000\n"
                         "[[worker]]\nat = [255, 256, 0]\nowner = 1\n"
                         "[[item]]\nkind = 'stone'\nat = [255, 256, 0]\nowner = 1\n";
  for (int turn = 0; turn < 7; ++turn) {
    scenario += fmt::format("[[order]]\ntick = {}\ndo = '{}'\nat = [256, 256, 0]\nowner = 1\n",
                            140 * turn, turn % 2 == 0 ? "build" : "dig");
  }
  report_ticks(state, "2,000 workers, and a door between the halves of 512 x 512", scenario);
}
BENCHMARK(door)->Iterations(1)->Unit(benchmark::kSecond);

/// The seconds of the tick that marks all of a map's rock, and of the one that cancels it.
std::pair<double, double> mark_and_cancel(int scale) {
  const int side = scale == 1 ? 100 : 316;
  TimedMatch match{
      fmt::format("terrain.size = [{0}, {0}, 24]\nworker = [{{ count = 100 }}]\n", side) +
      box_order(1, "dig", side) + box_order(2, "cancel", side)};
  match.play(1);
  const double marking = match.play(1).total();
  return {marking, match.play(1).total()};
}

void order_growth(benchmark::State& state) {
  report_growth(state, "one order to dig all of 316 x 316 x 24", "100 x 100 x 24",
                [](int scale) { return mark_and_cancel(scale).first; });
}
BENCHMARK(order_growth)->Iterations(3)->Unit(benchmark::kMillisecond);

void cancelling_growth(benchmark::State& state) {
  report_growth(state, "cancelling that order", "on 100 x 100 x 24",
                [](int scale) { return mark_and_cancel(scale).second; });
}
BENCHMARK(cancelling_growth)->Iterations(3)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace isotick::bench
