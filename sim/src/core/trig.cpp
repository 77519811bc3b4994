#include <algorithm>
#include <array>

#include <isotick/core/trig.hpp>

namespace isotick {
namespace {

/// A number from 0 to 4 with 62 fractional bits, so that only the last rounding matters.
using Precise = std::uint64_t;

constexpr int precise_bits = 62;
constexpr Precise precise_one = Precise{1} << precise_bits;
constexpr Precise precise_half_pi = 0x6487'ed51'10b4'611a;

/// 2^96 / (2 pi): enough bits to place the largest Fixed on the circle.
constexpr detail::Wide turns_per_radian{0x28be'60db, 0x9391'054a'7f09'd5f4};

constexpr Precise precise_product(Precise a, Precise b) {
  const auto [high, low] = detail::multiply_wide(a, b);
  return high << (64 - precise_bits) | low >> precise_bits;
}

constexpr Precise precise_ratio(std::uint64_t smaller, std::uint64_t larger) {
  return detail::divide_wide(detail::multiply_wide(smaller, precise_one), larger);
}

Fixed rounded_to_fixed(Precise size, bool negative) {
  constexpr int spare_bits = precise_bits - Fixed::fraction_bits;
  const auto steps = static_cast<std::int64_t>(((size >> (spare_bits - 1)) + 1) / 2);
  return Fixed::from_raw(negative ? -steps : steps);
}

/// terms[0] x - terms[1] x^3 + terms[2] x^5 - ...
template <std::size_t count>
Precise odd_series(const std::array<Precise, count>& terms, Precise x) {
  const Precise square = precise_product(x, x);

  Precise sum = 0;
  for (auto term = terms.rbegin(); term != terms.rend(); ++term) {
    sum = *term - precise_product(sum, square);
  }
  return precise_product(sum, x);
}

/// Taylor's series for the sine of 0 to 1 quarter turns. What it leaves out is under 2^-44.
constexpr auto sine_terms = [] {
  std::array<Precise, 9> terms{precise_half_pi};
  for (std::size_t n = 1; n < terms.size(); ++n) {
    const Precise square = precise_product(precise_half_pi, precise_half_pi);
    terms[n] = precise_product(terms[n - 1], square) / (2 * n * (2 * n + 1));
  }
  return terms;
}();

/// The same for the arctangent of 0 to 0.415.
constexpr auto arctangent_terms = [] {
  std::array<Precise, 15> terms{};
  for (std::size_t n = 0; n < terms.size(); ++n) terms[n] = precise_one / (2 * n + 1);
  return terms;
}();

/// The size of an angle, with a whole turn as 2^64, so that a quarter turn is `precise_one`.
std::uint64_t phase_of(Fixed angle) {
  const std::uint64_t size = detail::magnitude(angle.raw());
  return size * turns_per_radian.high + detail::multiply_wide(size, turns_per_radian.low).high;
}

Fixed sine_of_phase(std::uint64_t phase, bool negate) {
  const std::uint64_t quarter = phase / precise_one;
  const Precise into = phase % precise_one;
  const Precise from_zero = quarter % 2 == 0 ? into : precise_one - into;
  return rounded_to_fixed(odd_series(sine_terms, from_zero), (quarter >= 2) != negate);
}

/// From 0 to pi / 4, for a rise of at most the run.
Precise angle_of_slope(std::uint64_t rise, std::uint64_t run) {
  constexpr Precise near_tan_eighth_pi = precise_ratio(29, 70);

  const Precise slope = precise_ratio(rise, run);
  if (slope <= near_tan_eighth_pi) return odd_series(arctangent_terms, slope);

  // The series is slow near 1, so measure back from the diagonal.
  const Precise slope_back = precise_ratio(precise_one - slope, precise_one + slope);
  return precise_half_pi / 2 - odd_series(arctangent_terms, slope_back);
}

}  // namespace

Fixed sin(Fixed angle) {
  return sine_of_phase(phase_of(angle), angle < 0);
}

Fixed cos(Fixed angle) {
  return sine_of_phase(phase_of(angle) + precise_one, false);
}

Fixed atan2(Fixed y, Fixed x) {
  if (y == 0 && x == 0) return 0;

  const std::uint64_t rise = detail::magnitude(y.raw());
  const std::uint64_t run = detail::magnitude(x.raw());

  Precise angle = angle_of_slope(std::min(rise, run), std::max(rise, run));
  if (rise > run) angle = precise_half_pi - angle;
  if (x < 0) angle = 2 * precise_half_pi - angle;
  return rounded_to_fixed(angle, y < 0);
}

}  // namespace isotick
