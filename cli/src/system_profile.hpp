#pragma once

#include <chrono>
#include <string>
#include <vector>

#include <isotick/cli/subcommand.hpp>

namespace isotick::cli {

/// Where the time of a run went: `run --profile`.
class SystemProfile {
 public:
  /// Starts a lap that belongs to nothing, such as the time between ticks.
  void restart() { lap_start_ = std::chrono::steady_clock::now(); }

  /// Gives the time since the last lap to `name`.
  void lap(std::string_view name);

  /// Prints a table, and gives each part's mean microseconds a tick.
  [[nodiscard]] Value report(Console& console, std::uint64_t ticks) const;

 private:
  struct Part {
    std::string name;
    std::chrono::duration<double, std::micro> time{};
  };

  std::vector<Part> parts_;
  std::chrono::steady_clock::time_point lap_start_;
};

}  // namespace isotick::cli
