#include "tick_times.hpp"

#include <algorithm>
#include <cmath>

namespace isotick::cli {
namespace {

constexpr double bucket_growth = 1.01;

}  // namespace

void TickTimes::add(Micros time) {
  const double bucket = std::log(std::max(time.count(), 0.001)) / std::log(bucket_growth);
  ++buckets_[static_cast<int>(std::ceil(bucket))];
  ++count_;
  total_ += time;
  worst_ = std::max(worst_, time);
}

TickTimes::Micros TickTimes::mean() const {
  return count_ == 0 ? Micros{} : total_ / static_cast<double>(count_);
}

TickTimes::Micros TickTimes::percentile(double share) const {
  double left = share * static_cast<double>(count_);
  for (const auto& [bucket, ticks] : buckets_) {
    left -= static_cast<double>(ticks);
    if (left <= 0) return std::min(Micros{std::pow(bucket_growth, bucket)}, worst_);
  }
  return worst_;
}

}  // namespace isotick::cli
