#pragma once

#include <compare>
#include <cstdint>

namespace isotick {

/// A number with 32 whole bits and 32 fractional bits.
class Fixed {
 public:
  [[nodiscard]] static constexpr Fixed from_raw(std::int64_t raw) {
    Fixed value;
    value.raw_ = raw;
    return value;
  }

  [[nodiscard]] constexpr std::int64_t raw() const { return raw_; }
  friend constexpr auto operator<=>(const Fixed&, const Fixed&) = default;

 private:
  std::int64_t raw_ = 0;
};

}  // namespace isotick
