#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

#include <isotick/core/result.hpp>
#include <isotick/core/wide.hpp>

namespace isotick {
namespace detail {

template <class T>
concept WholeNumber = std::integral<T> && !std::same_as<T, bool> && sizeof(T) <= 8;

template <WholeNumber T>
constexpr bool is_negative(T value) {
  if constexpr (std::signed_integral<T>) return value < 0;
  return false;
}

template <WholeNumber T>
constexpr std::uint64_t magnitude(T value) {
  const auto bits = static_cast<std::uint64_t>(value);
  return is_negative(value) ? 0 - bits : bits;
}

}  // namespace detail

/// A number with 32 whole bits and 32 fractional bits, with the same results in every build.
///
/// - A result is the nearest `Fixed` to the exact one, and a tie goes away from zero.
/// - A result out of range is `max()` or `lowest()`. So is a division by zero, by the sign of the
///   dividend, and 0 / 0 is 0.
class Fixed {
 public:
  static constexpr int fraction_bits = 32;

  constexpr Fixed() = default;

  template <detail::WholeNumber T>
  constexpr Fixed(T whole)
      : raw_{detail::magnitude(whole) > INT32_MAX ? limit(detail::is_negative(whole)).raw_
                                                  : static_cast<std::int64_t>(whole) * one} {}

  /// Floating point differs between machines: use `Fixed::ratio` or `parse_fixed`.
  template <std::floating_point T>
  Fixed(T) = delete;

  /// Such as `Fixed::ratio(1, 3)`. Either number may be beyond the range of a `Fixed`.
  template <detail::WholeNumber A, detail::WholeNumber B>
  [[nodiscard]] static constexpr Fixed ratio(A numerator, B denominator) {
    const std::uint64_t size = detail::magnitude(numerator);
    return quotient({size >> fraction_bits, size << fraction_bits}, detail::magnitude(denominator),
                    detail::is_negative(numerator) != detail::is_negative(denominator));
  }

  /// `raw` steps of `epsilon()`.
  [[nodiscard]] static constexpr Fixed from_raw(std::int64_t raw) {
    Fixed value;
    value.raw_ = raw;
    return value;
  }

  [[nodiscard]] static constexpr Fixed max() { return from_raw(INT64_MAX); }
  [[nodiscard]] static constexpr Fixed lowest() { return from_raw(INT64_MIN); }

  /// The step between neighbouring values: 2^-32.
  [[nodiscard]] static constexpr Fixed epsilon() { return from_raw(1); }

  [[nodiscard]] constexpr std::int64_t raw() const { return raw_; }

  /// The whole number at or below, at or above, nearest, and towards zero.
  [[nodiscard]] constexpr std::int64_t floor() const { return raw_ >> fraction_bits; }
  [[nodiscard]] constexpr std::int64_t ceil() const { return floor() + (fraction() > 0 ? 1 : 0); }
  [[nodiscard]] constexpr std::int64_t round() const { return trunc() + raw_ % one / (one / 2); }
  [[nodiscard]] constexpr std::int64_t trunc() const { return raw_ / one; }

  /// What lies above `floor()`: at least 0 and under 1.
  [[nodiscard]] constexpr Fixed fraction() const { return from_raw(raw_ & (one - 1)); }

  friend constexpr bool operator==(const Fixed&, const Fixed&) = default;
  friend constexpr std::strong_ordering operator<=>(const Fixed&, const Fixed&) = default;

  friend constexpr Fixed operator+(Fixed a, Fixed b) {
    const auto sum = static_cast<std::int64_t>(a.bits() + b.bits());
    return ((a.raw_ ^ sum) & (b.raw_ ^ sum)) < 0 ? limit(a.raw_ < 0) : from_raw(sum);
  }

  friend constexpr Fixed operator-(Fixed a, Fixed b) {
    const auto rest = static_cast<std::int64_t>(a.bits() - b.bits());
    return ((a.raw_ ^ b.raw_) & (a.raw_ ^ rest)) < 0 ? limit(a.raw_ < 0) : from_raw(rest);
  }

  friend constexpr Fixed operator-(Fixed a) { return Fixed{} - a; }

  friend constexpr Fixed operator*(Fixed a, Fixed b) {
    const bool negative = (a.raw_ ^ b.raw_) < 0;
    const auto [high, low] = detail::multiply_wide(a.size(), b.size()) + detail::Wide{0, one / 2};
    if (high >> fraction_bits != 0) return limit(negative);
    return saturated(high << fraction_bits | low >> fraction_bits, negative);
  }

  template <detail::WholeNumber T>
  friend constexpr Fixed operator*(Fixed a, T times) {
    const bool negative = (a.raw_ < 0) != detail::is_negative(times);
    const auto [high, low] = detail::multiply_wide(a.size(), detail::magnitude(times));
    return high != 0 ? limit(negative) : saturated(low, negative);
  }

  template <detail::WholeNumber T>
  friend constexpr Fixed operator*(T times, Fixed a) {
    return a * times;
  }

  friend constexpr Fixed operator/(Fixed a, Fixed b) { return ratio(a.raw_, b.raw_); }

  template <detail::WholeNumber T>
  friend constexpr Fixed operator/(Fixed a, T divisor) {
    return quotient({0, a.size()}, detail::magnitude(divisor),
                    (a.raw_ < 0) != detail::is_negative(divisor));
  }

  /// Exact, with the sign of `a`, as for integers. The remainder of a division by zero is 0.
  friend constexpr Fixed operator%(Fixed a, Fixed b) {
    return b.raw_ == 0 ? Fixed{} : saturated(a.size() % b.size(), a.raw_ < 0);
  }

  constexpr Fixed& operator+=(Fixed other) { return *this = *this + other; }
  constexpr Fixed& operator-=(Fixed other) { return *this = *this - other; }
  constexpr Fixed& operator%=(Fixed other) { return *this = *this % other; }
  constexpr Fixed& operator*=(std::convertible_to<Fixed> auto by) { return *this = *this * by; }
  constexpr Fixed& operator/=(std::convertible_to<Fixed> auto by) { return *this = *this / by; }

 private:
  static constexpr std::int64_t one = std::int64_t{1} << fraction_bits;

  static constexpr Fixed limit(bool negative) { return negative ? lowest() : max(); }

  static constexpr Fixed saturated(std::uint64_t size, bool negative) {
    if (size > INT64_MAX) return limit(negative);
    return from_raw(static_cast<std::int64_t>(negative ? 0 - size : size));
  }

  static constexpr Fixed quotient(detail::Wide size, std::uint64_t by, bool negative) {
    if (size == detail::Wide{}) return {};

    const detail::Wide rounded = size + detail::Wide{0, by / 2};
    if (rounded.high >= by) return limit(negative);
    return saturated(detail::divide_wide(rounded, by), negative);
  }

  [[nodiscard]] constexpr std::uint64_t bits() const { return static_cast<std::uint64_t>(raw_); }
  [[nodiscard]] constexpr std::uint64_t size() const { return detail::magnitude(raw_); }

  std::int64_t raw_ = 0;
};

[[nodiscard]] constexpr Fixed abs(Fixed value) {
  return value < 0 ? -value : value;
}

/// Exactly `from` at a `share` of 0 and `to` at 1, so long as `to - from` is in range.
[[nodiscard]] constexpr Fixed lerp(Fixed from, Fixed to, Fixed share) {
  return from + (to - from) * share;
}

/// The nearest `Fixed` to the root. The root of a negative number is 0.
[[nodiscard]] Fixed sqrt(Fixed value);

/// For drawing only: nothing computed from it may reach the state.
[[nodiscard]] constexpr double to_double(Fixed value) {
  return static_cast<double>(value.raw()) / static_cast<double>(Fixed{1}.raw());
}

/// The shortest decimal that `parse_fixed` turns back into `value`, such as "-0.1" or "3".
[[nodiscard]] std::string to_string(Fixed value);

/// Every digit of `value`, of which up to 32 follow the point.
[[nodiscard]] std::string to_exact_string(Fixed value);

/// The nearest `Fixed` to a decimal of any length, such as "-12.5", ".25" or "1e-3". A number out
/// of range is an error.
Result<Fixed> parse_fixed(std::string_view text);

}  // namespace isotick
