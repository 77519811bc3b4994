#pragma once

// The 128-bit steps inside Fixed and Rng. Not for games to call. A compiler's own 128-bit integer
// only makes them faster: the results are exact, so they are the same without it.

#include <bit>
#include <compare>
#include <cstdint>

namespace isotick::detail {

struct Wide {
  std::uint64_t high = 0;
  std::uint64_t low = 0;

  friend constexpr auto operator<=>(const Wide&, const Wide&) = default;

  friend constexpr Wide operator+(Wide a, Wide b) {
    const std::uint64_t sum = a.low + b.low;
    return {a.high + b.high + std::uint64_t{sum < a.low}, sum};
  }

  friend constexpr Wide operator-(Wide a, Wide b) {
    return {a.high - b.high - std::uint64_t{a.low < b.low}, a.low - b.low};
  }
};

inline constexpr std::uint64_t low_half = 0xffff'ffff;

constexpr Wide multiply_in_halves(std::uint64_t a, std::uint64_t b) {
  const std::uint64_t lows = (a & low_half) * (b & low_half);
  const std::uint64_t first = (a >> 32) * (b & low_half) + (lows >> 32);
  const std::uint64_t second = (a & low_half) * (b >> 32) + (first & low_half);
  return {(a >> 32) * (b >> 32) + (first >> 32) + (second >> 32), a * b};
}

/// One 32-bit digit of (`top` * 2^32 + `next`) / `divisor`, whose highest bit must be set.
constexpr std::uint64_t quotient_digit(std::uint64_t top, std::uint64_t next,
                                       std::uint64_t divisor) {
  // The guess is never too small, and at most two too large.
  std::uint64_t digit = top / (divisor >> 32);
  while (multiply_in_halves(digit, divisor) > Wide{top >> 32, top << 32 | next}) --digit;
  return digit;
}

constexpr std::uint64_t divide_in_halves(Wide dividend, std::uint64_t divisor) {
  const int shift = std::countl_zero(divisor);
  const std::uint64_t scaled = divisor << shift;
  const std::uint64_t top = dividend.high << shift | dividend.low >> 1 >> (63 - shift);
  const std::uint64_t rest = dividend.low << shift;

  const std::uint64_t upper = quotient_digit(top, rest >> 32, scaled);
  const std::uint64_t left = (top << 32 | rest >> 32) - upper * scaled;
  return upper << 32 | quotient_digit(left, rest & low_half, scaled);
}

constexpr Wide multiply_wide(std::uint64_t a, std::uint64_t b) {
#ifdef __SIZEOF_INT128__
  const __uint128_t product = __uint128_t{a} * b;
  return {static_cast<std::uint64_t>(product >> 64), static_cast<std::uint64_t>(product)};
#else
  return multiply_in_halves(a, b);
#endif
}

/// Rounds down. The quotient must fit, which it does when `dividend.high < divisor`.
constexpr std::uint64_t divide_wide(Wide dividend, std::uint64_t divisor) {
  if (dividend.high == 0) return dividend.low / divisor;
#if defined(__SIZEOF_INT128__) && !defined(_MSC_VER)
  return static_cast<std::uint64_t>((__uint128_t{dividend.high} << 64 | dividend.low) / divisor);
#else
  return divide_in_halves(dividend, divisor);
#endif
}

/// The whole number nearest to the square root, or the largest that 64 bits hold.
std::uint64_t square_root(Wide value);

}  // namespace isotick::detail
