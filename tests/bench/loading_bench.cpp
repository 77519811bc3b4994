// What a user waits for before the first tick. Each runs at two sizes, to show how time grows.

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <isotick/colony/colony.hpp>
#include <isotick/colony/scenario.hpp>
#include <isotick/terrain/generator.hpp>
#include <isotick/terrain/map_file.hpp>

namespace isotick::bench {
namespace {

terrain::Size size_in_arguments(const benchmark::State& state) {
  return *terrain::checked_size(state.range(0), state.range(0), state.range(1));
}

void generate_map(benchmark::State& state) {
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(terrain::generate(size_in_arguments(state), 1));
  }
}
BENCHMARK(generate_map)->Args({512, 24})->Args({2048, 64})->Unit(benchmark::kMillisecond);

void parse_map_file(benchmark::State& state) {
  const std::string text = terrain::to_map_text(terrain::generate(size_in_arguments(state), 1));
  while (state.KeepRunning()) benchmark::DoNotOptimize(*terrain::parse_map(text));
}
BENCHMARK(parse_map_file)->Args({512, 24})->Args({1024, 64})->Unit(benchmark::kMillisecond);

void parse_scenario_orders(benchmark::State& state) {
  std::string text = "[terrain]\nsize = [64, 64, 1]\n";
  for (std::int64_t order = 0; order < state.range(0); ++order) {
    text += fmt::format("[[order]]\ntick = {}\ndo = \"fell\"\nat = [{}, {}, 0]\n", order / 10,
                        order % 64, order / 64 % 64);
  }

  const Rules rules = colony::rules();
  while (state.KeepRunning()) benchmark::DoNotOptimize(*colony::parse_scenario(rules, text));
}
BENCHMARK(parse_scenario_orders)->Arg(10'000)->Arg(100'000)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace isotick::bench
