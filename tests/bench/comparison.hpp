#pragma once

// Every speed target is a ratio, taken side by side in one run. A benchmark measures one and
// reports it, and the run ends with a table of them all.

#include <chrono>
#include <functional>
#include <optional>
#include <string>

#include <benchmark/benchmark.h>

namespace isotick::bench {

struct Reach {
  double bound;
  bool is_floor;
};

constexpr Reach at_least(double bound) {
  return {bound, true};
}

constexpr Reach at_most(double bound) {
  return {bound, false};
}

struct Figure {
  std::string work;
  std::string beside;
  double value = 0;
  std::string unit;            ///< Such as "times faster", "times as long" or "MB".
  std::optional<Reach> reach;  ///< None for a figure that is only for scale.
};

/// Adds a row to the closing table, in place of any earlier one for the same work.
void report(const Figure& figure);

template <class Work>
double seconds_of(Work&& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Runs the benchmark's loop, with both sides in each round, and gives the median of the
/// baseline's time over ours. Each side returns the seconds that count: see `seconds_of`.
double times_faster(benchmark::State& state, const std::function<double()>& ours,
                    const std::function<double()>& baseline);

}  // namespace isotick::bench
