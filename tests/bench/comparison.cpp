#include "comparison.hpp"

#include <algorithm>
#include <vector>

#include <fmt/core.h>

namespace isotick::bench {
namespace {

std::vector<Figure>& reported_figures() {
  static std::vector<Figure> figures;
  return figures;
}

double median_of(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

std::string verdict_on(double value, Reach reach) {
  const bool is_met = reach.is_floor ? value >= reach.bound : value <= reach.bound;
  return fmt::format("{} {} | {}", reach.is_floor ? "at least" : "at most", reach.bound,
                     is_met ? "yes" : "**no**");
}

void print_figures() {
  fmt::print("\n| work | beside | measured | reach | met |\n| --- | --- | --- | --- | --- |\n");
  for (const auto& [work, beside, value, unit, reach] : reported_figures()) {
    fmt::print("| {} | {} | {:.{}f} {} | {} |\n", work, beside, value, value < 10 ? 2 : 0, unit,
               reach ? verdict_on(value, *reach) : "|");
  }
}

}  // namespace

void report(const Figure& figure) {
  std::erase_if(reported_figures(), [&](const Figure& old) { return old.work == figure.work; });
  reported_figures().push_back(figure);
}

double times_faster(benchmark::State& state, const std::function<double()>& ours,
                    const std::function<double()>& baseline) {
  std::vector<double> our_seconds;
  std::vector<double> baseline_seconds;
  std::vector<double> ratios;
  for ([[maybe_unused]] auto round : state) {
    our_seconds.push_back(ours());
    baseline_seconds.push_back(baseline());
    ratios.push_back(baseline_seconds.back() / our_seconds.back());
  }

  state.counters["ours_us"] = 1e6 * median_of(our_seconds);
  state.counters["baseline_us"] = 1e6 * median_of(baseline_seconds);
  return median_of(ratios);
}

}  // namespace isotick::bench

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;

  benchmark::RunSpecifiedBenchmarks();
  isotick::bench::print_figures();
  return 0;
}
