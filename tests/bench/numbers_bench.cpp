#include <array>

#include <benchmark/benchmark.h>

#include <isotick/core/rng.hpp>
#include <isotick/core/trig.hpp>
#include <isotick/core/vector.hpp>

namespace isotick::bench {
namespace {

template <class Operation>
void fixed_point(benchmark::State& state, Operation operation) {
  Rng rng;
  std::array<Vec2, 1024> operands;
  for (Vec2& pair : operands) {
    pair = {rng.between(Fixed{0}, Fixed{1000}), rng.between(Fixed{-1000}, Fixed{1000})};
  }

  while (state.KeepRunningBatch(operands.size())) {
    for (const Vec2& pair : operands) benchmark::DoNotOptimize(operation(pair).raw());
  }
}

BENCHMARK_CAPTURE(fixed_point, add, [](Vec2 pair) { return pair.x + pair.y; });
BENCHMARK_CAPTURE(fixed_point, multiply, [](Vec2 pair) { return pair.x * pair.y; });
BENCHMARK_CAPTURE(fixed_point, divide, [](Vec2 pair) { return pair.x / pair.y; });
BENCHMARK_CAPTURE(fixed_point, sqrt, [](Vec2 pair) { return sqrt(pair.x); });
BENCHMARK_CAPTURE(fixed_point, sin, [](Vec2 pair) { return sin(pair.y); });
BENCHMARK_CAPTURE(fixed_point, atan2, [](Vec2 pair) { return atan2(pair.y, pair.x); });
BENCHMARK_CAPTURE(fixed_point, length, [](Vec2 pair) { return length(pair); });

}  // namespace
}  // namespace isotick::bench
