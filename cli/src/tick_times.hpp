#pragma once

#include <chrono>
#include <cstdint>
#include <map>

namespace isotick::cli {

/// How long ticks took, in memory that does not grow with their number.
class TickTimes {
 public:
  using Micros = std::chrono::duration<double, std::micro>;

  void add(Micros time);

  [[nodiscard]] std::uint64_t count() const { return count_; }
  [[nodiscard]] Micros mean() const;
  [[nodiscard]] Micros worst() const { return worst_; }

  /// The time that this share of ticks stayed within, rounded up by at most 1%.
  [[nodiscard]] Micros percentile(double share) const;

 private:
  std::map<int, std::uint64_t> buckets_;
  std::uint64_t count_ = 0;
  Micros total_{};
  Micros worst_{};
};

}  // namespace isotick::cli
