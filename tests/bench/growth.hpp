#pragma once

// Time must grow no faster than the work, so each job is timed at a usual size and at ten times it.

#include <string>
#include <vector>

#include "comparison.hpp"

namespace isotick::bench {

/// Runs the benchmark's loop and reports the ratio. `seconds_at` is given a scale of 1 or 10.
void report_growth(benchmark::State& state, const std::string& tenfold, const std::string& usual,
                   const std::function<double(int scale)>& seconds_at);

/// A map of 24 levels, and ten times its area at a scale of 10.
[[nodiscard]] constexpr int side_at_scale(int scale) {
  return scale == 1 ? 256 : 810;
}

/// Runs one of the `isotick` program's commands in this process, and prints nothing.
double seconds_of_command(const std::vector<std::string>& arguments);

}  // namespace isotick::bench
