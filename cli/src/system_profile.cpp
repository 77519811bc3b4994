#include "system_profile.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace isotick::cli {

void SystemProfile::lap(std::string_view name) {
  const auto time = std::chrono::steady_clock::now() - lap_start_;

  auto part = std::find_if(parts_.begin(), parts_.end(),
                           [&](const Part& known) { return known.name == name; });
  if (part == parts_.end()) part = parts_.insert(part, {std::string{name}});
  part->time += time;
  restart();
}

Value SystemProfile::report(Console& console, std::uint64_t ticks) const {
  double total = 0;
  for (const Part& part : parts_) total += part.time.count();

  Value::Record means;
  console.say(fmt::format("\n  {:<28}{:>12}{:>8}", "part", "µs a tick", "share"));
  for (const Part& part : parts_) {
    const double mean = part.time.count() / static_cast<double>(ticks);
    const double percent = 100 * part.time.count() / total;
    console.say(fmt::format("  {:<28}{:>12.2f}{:>7.1f}%", part.name, mean, percent));
    means.push_back({part.name, measured(mean)});
  }
  return {std::move(means)};
}

}  // namespace isotick::cli
