#pragma once

#include <algorithm>
#include <cstdint>

#include <isotick/net/transport.hpp>

namespace isotick::net {

/// A token bucket: it holds `amount`, starts full, and refills in one `period`.
class Allowance {
 public:
  explicit Allowance(std::int64_t amount, Time period = std::chrono::seconds{1})
      : amount_{amount}, period_{period} {}

  [[nodiscard]] bool covers(std::size_t cost, Time now) const {
    return full_after(cost, now) <= now + period_;
  }

  /// Spends nothing if the whole cost is not there.
  bool spend(std::size_t cost, Time now) {
    if (!covers(cost, now)) return false;
    full_at_ = full_after(cost, now);
    return true;
  }

  void refund(std::size_t cost) {
    if (full_at_ != Time::min()) full_at_ -= period_ * static_cast<std::int64_t>(cost) / amount_;
  }

 private:
  [[nodiscard]] Time full_after(std::size_t cost, Time now) const {
    return std::max(full_at_, now) + period_ * static_cast<std::int64_t>(cost) / amount_;
  }

  std::int64_t amount_;
  Time period_;
  Time full_at_ = Time::min();
};

}  // namespace isotick::net
