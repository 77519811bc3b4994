#include <type_traits>

#include <boost/multiprecision/cpp_int.hpp>
#include <gtest/gtest.h>

#include "samples.hpp"

namespace isotick {
namespace {

using Exact = boost::multiprecision::int256_t;

constexpr std::int64_t raw_one = Fixed{1}.raw();

/// The stated rules, applied to an exact count of steps.
Fixed by_the_rules(const Exact& numerator, const Exact& denominator = 1) {
  if (numerator == 0) return 0;
  if (denominator == 0) return numerator < 0 ? Fixed::lowest() : Fixed::max();

  const Exact size = (2 * abs(numerator) + abs(denominator)) / (2 * abs(denominator));
  const Exact steps = size * numerator.sign() * denominator.sign();
  return Fixed::from_raw(std::clamp<Exact>(steps, INT64_MIN, INT64_MAX).convert_to<std::int64_t>());
}

Exact exact(detail::Wide value) {
  return Exact{value.high} << 64 | value.low;
}

static_assert(std::is_convertible_v<int, Fixed> && std::is_convertible_v<std::uint64_t, Fixed>);
static_assert(!std::is_constructible_v<Fixed, double> && !std::is_constructible_v<Fixed, float>);
static_assert(!std::is_constructible_v<Fixed, bool>);
static_assert(Fixed{3} / Fixed{2} == Fixed{3} / 2);
static_assert(Fixed::ratio(3, 2) * Fixed::ratio(1, 3) + 1 == Fixed::ratio(3, 2));

TEST(Fixed, ArithmeticMatchesExactIntegers) {
  for (const auto& [a, b] : sample_pairs(50'000)) {
    const Exact x = a.raw();
    const Exact y = b.raw();

    ASSERT_EQ(a + b, by_the_rules(x + y)) << x << " " << y;
    ASSERT_EQ(a - b, by_the_rules(x - y)) << x << " " << y;
    ASSERT_EQ(-a, by_the_rules(-x)) << x;
    ASSERT_EQ(a * b, by_the_rules(x * y, raw_one)) << x << " " << y;
    ASSERT_EQ(a / b, by_the_rules(x * raw_one, y)) << x << " " << y;
    ASSERT_EQ(a % b, y == 0 ? 0 : by_the_rules(x % y)) << x << " " << y;
  }
}

TEST(Fixed, IntegersOfAnySizeAreUsedExactly) {
  for (const auto& [a, b] : sample_pairs(20'000)) {
    const Exact x = a.raw();
    const std::int64_t whole = b.raw();
    const auto huge = static_cast<std::uint64_t>(whole);

    ASSERT_EQ(Fixed{whole}, by_the_rules(Exact{whole} * raw_one)) << whole;
    ASSERT_EQ(a * whole, by_the_rules(x * whole)) << x << " " << whole;
    ASSERT_EQ(huge * a, by_the_rules(x * huge)) << x << " " << huge;
    ASSERT_EQ(a / whole, by_the_rules(x, whole)) << x << " " << whole;
    ASSERT_EQ(Fixed::ratio(a.raw(), huge), by_the_rules(x * raw_one, huge)) << x << " " << huge;
  }
}

TEST(Fixed, TiesGoAwayFromZero) {
  EXPECT_EQ(Fixed::epsilon() / 2, Fixed::epsilon());
  EXPECT_EQ(-Fixed::epsilon() * Fixed::ratio(1, 2), -Fixed::epsilon());
  EXPECT_EQ(Fixed::ratio(5, 2).round(), 3);
  EXPECT_EQ(Fixed::ratio(-5, 2).round(), -3);
}

TEST(Fixed, OverflowAndDivisionByZeroSaturate) {
  EXPECT_EQ(Fixed::max() + 1, Fixed::max());
  EXPECT_EQ(Fixed{-100'000} * Fixed{100'000}, Fixed::lowest());
  EXPECT_EQ(abs(Fixed::lowest()), Fixed::max());

  EXPECT_EQ(Fixed{3} / 0, Fixed::max());
  EXPECT_EQ(Fixed{-3} / Fixed{}, Fixed::lowest());
  EXPECT_EQ(Fixed{} / Fixed{}, 0);
}

TEST(Fixed, RoundsToWholeNumbers) {
  if (!long_double_holds_a_fixed) GTEST_SKIP() << "long double is too narrow here";

  for (const auto& [value, unused] : sample_pairs(5'000)) {
    ASSERT_EQ(value.floor(), std::floor(widened(value)));
    ASSERT_EQ(value.ceil(), std::ceil(widened(value)));
    ASSERT_EQ(value.round(), std::round(widened(value)));
    ASSERT_EQ(value.trunc(), std::trunc(widened(value)));
    ASSERT_EQ(value.floor() + value.fraction(), value);
  }
}

TEST(Fixed, CompoundAssignmentAndLerp) {
  Fixed value = 10;
  value += 2;
  value -= Fixed::ratio(1, 2);
  value *= 4;
  value /= Fixed::ratio(1, 2);
  value %= 10;

  EXPECT_EQ(value, 2);
  EXPECT_EQ(lerp(value, 10, Fixed::ratio(1, 4)), 4);
  EXPECT_EQ(to_double(Fixed::ratio(-5, 4)), -1.25);
}

TEST(Fixed, SquareRootIsTheNearest) {
  for (const auto& [value, unused] : sample_pairs(20'000)) {
    const Exact twice_root = 2 * Exact{sqrt(abs(value)).raw()};
    const Exact four_squares = 4 * Exact{abs(value).raw()} * raw_one;

    ASSERT_LT(four_squares, (twice_root + 1) * (twice_root + 1));
    ASSERT_TRUE(value == 0 || four_squares > (twice_root - 1) * (twice_root - 1));
  }

  EXPECT_EQ(sqrt(Fixed{144}), 12);
  EXPECT_EQ(sqrt(Fixed{-4}), 0);
}

TEST(Wide, TheStepsForSmallProcessorsAreExact) {
  for (const auto& [first, second] : sample_pairs(50'000)) {
    const auto a = static_cast<std::uint64_t>(first.raw());
    const auto b = static_cast<std::uint64_t>(second.raw());
    ASSERT_EQ(exact(detail::multiply_in_halves(a, b)), Exact{a} * b);
    if (b == 0) continue;

    for (const detail::Wide dividend : {detail::Wide{a % b, a * b}, detail::Wide{b - 1, a}}) {
      ASSERT_EQ(detail::divide_in_halves(dividend, b), exact(dividend) / b) << a << " " << b;
    }
  }
}

}  // namespace
}  // namespace isotick
