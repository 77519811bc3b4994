// How the wait before the first tick grows, and that for `path`.

#include <fmt/core.h>

#include <isotick/colony/colony.hpp>
#include <isotick/colony/scenario.hpp>
#include <isotick/core/rng.hpp>
#include <isotick/terrain/generator.hpp>
#include <isotick/terrain/map_file.hpp>

#include "growth.hpp"
#include "support/scratch_folder.hpp"

namespace isotick::bench {
namespace {

terrain::Grid map_at_scale(int scale) {
  return terrain::generate({side_at_scale(scale), side_at_scale(scale), 24}, 1);
}

void growth_of_generating(benchmark::State& state) {
  report_growth(state, "generating 810 x 810 x 24", "256 x 256 x 24", [](int scale) {
    return seconds_of([&] { benchmark::DoNotOptimize(map_at_scale(scale)); });
  });
}
BENCHMARK(growth_of_generating)->Iterations(3)->Unit(benchmark::kMillisecond);

void growth_of_a_map_file(benchmark::State& state) {
  const toy::ScratchFolder folder;
  for (const int scale : {1, 10}) {
    folder.write(std::to_string(scale), terrain::to_map_text(map_at_scale(scale)));
  }

  report_growth(state, "reading a map file of 810 x 810 x 24", "256 x 256 x 24", [&](int scale) {
    const std::string path = folder.path(std::to_string(scale));
    return seconds_of([&] { benchmark::DoNotOptimize(*terrain::read_map(path)); });
  });
}
BENCHMARK(growth_of_a_map_file)->Iterations(5)->Unit(benchmark::kMillisecond);

/// `table` is a format, which is given an x and a y.
void growth_of_a_scenario(benchmark::State& state, const std::string& what, const char* table) {
  const Rules rules = colony::rules();

  report_growth(state, "reading a scenario of 100,000 " + what, "10,000", [&](int scale) {
    std::string text = "[terrain]\nlevels = \"";
    for (int row = 0; row < 64; ++row) text += std::string(64, '.') + "\\n";
    text += "\"\n";
    for (int number = 0; number < 10'000 * scale; ++number) {
      text += fmt::format(fmt::runtime(table), number % 64, number / 64 % 64);
    }
    return seconds_of([&] { benchmark::DoNotOptimize(*colony::parse_scenario(rules, text)); });
  });
}
BENCHMARK_CAPTURE(growth_of_a_scenario, orders, "orders",
                  "[[order]]\ntick = 9\ndo = 'fell'\nat = [{}, {}, 0]\n")
    ->Iterations(3);
BENCHMARK_CAPTURE(growth_of_a_scenario, dotted_keys, "orders with dotted keys",
                  "[[order]]\ntick = 9\ndo = 'fell'\nat.x = {}\nat.y = {}\nat.z = 0\n")
    ->Iterations(3);
BENCHMARK_CAPTURE(growth_of_a_scenario, workers, "workers", "[[worker]]\nat = [{}, {}, 0]\n")
    ->Iterations(3);
BENCHMARK_CAPTURE(growth_of_a_scenario, items, "items",
                  "[[item]]\nkind = 'log'\nat = [{}, {}, 0]\n")
    ->Iterations(3);

void growth_of_path_queries(benchmark::State& state) {
  constexpr int side = 64;
  const toy::ScratchFolder folder;
  const std::string map =
      folder.write("map", terrain::to_map_text(terrain::generate({side, side, 1}, 1)));

  Rng rng;
  for (const int scale : {1, 10}) {
    std::string text;
    for (int tile = 0; tile < 20'000 * scale; ++tile) {
      const int place = rng.below(side * side);
      text += fmt::format("{} {} 0{}", place % side, place / side, tile % 2 == 0 ? ' ' : '\n');
    }
    folder.write(std::to_string(scale), text);
  }

  report_growth(state, "`path --routes --json` for 100,000 queries", "10,000", [&](int scale) {
    return seconds_of_command(
        {"path", map, "--queries", folder.path(std::to_string(scale)), "--routes", "--json"});
  });
}
BENCHMARK(growth_of_path_queries)->Iterations(3)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace isotick::bench
