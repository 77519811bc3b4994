#pragma once

// Angles are in radians. For every input, each function is within 0.501 `Fixed::epsilon()` of the
// true value.

#include <isotick/core/fixed.hpp>

namespace isotick {

inline constexpr Fixed half_pi = Fixed::from_raw(6'746'518'852);
inline constexpr Fixed pi = Fixed::from_raw(13'493'037'705);
inline constexpr Fixed two_pi = Fixed::from_raw(26'986'075'409);

[[nodiscard]] Fixed sin(Fixed angle);
[[nodiscard]] Fixed cos(Fixed angle);

/// The angle from the x axis to (x, y), from -pi to pi. At the origin it is 0.
[[nodiscard]] Fixed atan2(Fixed y, Fixed x);

}  // namespace isotick
