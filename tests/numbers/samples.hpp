#pragma once

#include <cmath>
#include <limits>
#include <ostream>
#include <vector>

#include <isotick/core/rng.hpp>

namespace isotick {

inline void PrintTo(Fixed value, std::ostream* out) {
  *out << to_string(value);
}

/// Of any size and either sign, so that small values come up as often as large ones.
inline Fixed any_fixed(Rng& rng) {
  const auto bits = static_cast<std::int64_t>(rng.next());
  return Fixed::from_raw(bits >> rng.below(64));
}

/// Values at which rounding and overflow change, with their neighbours.
inline std::vector<Fixed> edge_values() {
  std::vector<Fixed> values;
  for (const Fixed centre : {Fixed{0}, Fixed::from_raw(1 << 16), Fixed::ratio(1, 2), Fixed{1},
                             Fixed{2}, Fixed{46'341}, Fixed{1 << 30}, Fixed::max()}) {
    for (const int steps : {-1, 0, 1}) {
      values.push_back(centre + Fixed::from_raw(steps));
      values.push_back(-centre + Fixed::from_raw(steps));
    }
  }
  return values;
}

/// Every pair of edge values, and then `count` random pairs.
inline std::vector<std::pair<Fixed, Fixed>> sample_pairs(int count) {
  std::vector<std::pair<Fixed, Fixed>> pairs;
  for (const Fixed a : edge_values()) {
    for (const Fixed b : edge_values()) pairs.emplace_back(a, b);
  }

  Rng rng{1};
  for (int made = 0; made < count; ++made) {
    const Fixed a = any_fixed(rng);
    pairs.emplace_back(a, any_fixed(rng));
  }
  return pairs;
}

inline constexpr bool long_double_holds_a_fixed = std::numeric_limits<long double>::digits >= 64;

inline long double widened(Fixed value) {
  return std::ldexp(static_cast<long double>(value.raw()), -Fixed::fraction_bits);
}

inline long double steps_off(Fixed value, long double truth) {
  return std::ldexp(std::abs(widened(value) - truth), Fixed::fraction_bits);
}

}  // namespace isotick
