#include <numbers>

#include <gtest/gtest.h>

#include <isotick/core/trig.hpp>
#include <isotick/core/vector.hpp>

#include "samples.hpp"

namespace isotick {
namespace {

constexpr long double stated_steps = 0.501L;

class Geometry : public testing::Test {
  void SetUp() override {
    if (!long_double_holds_a_fixed) GTEST_SKIP() << "long double is too narrow here";
  }
};

TEST_F(Geometry, SineAndCosineKeepTheirBoundAtAnyAngle) {
  for (const auto& [angle, unused] : sample_pairs(100'000)) {
    ASSERT_LE(steps_off(sin(angle), std::sin(widened(angle))), stated_steps) << angle.raw();
    ASSERT_LE(steps_off(cos(angle), std::cos(widened(angle))), stated_steps) << angle.raw();
  }
}

TEST_F(Geometry, Atan2KeepsItsBoundInEveryDirection) {
  auto points = sample_pairs(50'000);
  for (Fixed angle = -pi; angle < pi; angle += Fixed::ratio(1, 5'000)) {
    points.emplace_back(sin(angle) * 77, cos(angle) * 77);
  }

  for (const auto& [y, x] : points) {
    ASSERT_LE(steps_off(atan2(y, x), std::atan2(widened(y), widened(x))), stated_steps)
        << y.raw() << " " << x.raw();
  }
}

TEST_F(Geometry, FamiliarAnglesComeOutExactly) {
  EXPECT_LE(steps_off(pi, std::numbers::pi_v<long double>), 0.5L);
  EXPECT_LE(steps_off(two_pi, 2 * std::numbers::pi_v<long double>), 0.5L);

  EXPECT_EQ(sin(half_pi), 1);
  EXPECT_EQ(cos(pi), -1);
  EXPECT_EQ(atan2(Fixed{0}, Fixed{-1}), pi);
  EXPECT_EQ(atan2(Fixed{-5}, Fixed{0}), -half_pi);
}

TEST_F(Geometry, LengthAndDirectionHoldAtAnyScale) {
  for (const auto& [x, y] : sample_pairs(20'000)) {
    const Vec3 vector{x, y, x / 3};
    const long double truth = std::hypot(widened(x), widened(y), widened(vector.z));
    if (truth == 0) continue;

    // Past a million, the reference itself is too coarse to judge half a step.
    const long double allowed = truth < 1e6L ? stated_steps : 4;
    ASSERT_LE(steps_off(length(vector), std::min(truth, widened(Fixed::max()))), allowed);
    ASSERT_LE(steps_off(normalized(vector).x, widened(x) / truth), stated_steps);
    ASSERT_LE(steps_off(normalized(vector).y, widened(y) / truth), stated_steps);
  }
}

TEST(Vectors, FollowTheUsualAlgebra) {
  const Vec2 flat{3, 4};
  EXPECT_EQ(distance(flat, -flat), 10);
  EXPECT_EQ(normalized(flat), flat / 5);
  EXPECT_EQ(normalized(Vec2{}), Vec2{});
  EXPECT_EQ(dot(flat, Vec2{2, 1}), 10);
  EXPECT_EQ(cross(flat, Vec2{2, 1}), -5);
  EXPECT_EQ(rotated(flat, half_pi), (Vec2{-4, 3}));

  const Vec3 deep{2, 3, 6};
  EXPECT_EQ(distance(deep, 2 * deep), 7);
  EXPECT_EQ(dot(deep, deep), 49);
  EXPECT_EQ(cross(deep, Vec3{1, 5, 7}), (Vec3{-9, -8, 7}));
  EXPECT_EQ(lerp(deep, deep * 3, Fixed::ratio(1, 2)), deep + deep);
}

}  // namespace
}  // namespace isotick
