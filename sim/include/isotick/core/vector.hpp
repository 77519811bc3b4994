#pragma once

// Small vectors of Fixed. Each part rounds and overflows as a Fixed does.

#include <isotick/core/field_list.hpp>
#include <isotick/core/fixed.hpp>

namespace isotick {

struct Vec2 {
  Fixed x;
  Fixed y;

  friend constexpr auto operator<=>(const Vec2&, const Vec2&) = default;

  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
  friend constexpr Vec2 operator*(Vec2 a, Fixed by) { return {a.x * by, a.y * by}; }
  friend constexpr Vec2 operator*(Fixed by, Vec2 a) { return a * by; }
  friend constexpr Vec2 operator/(Vec2 a, Fixed by) { return {a.x / by, a.y / by}; }

  constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
  constexpr Vec2& operator-=(Vec2 other) { return *this = *this - other; }
  constexpr Vec2& operator*=(Fixed by) { return *this = *this * by; }
  constexpr Vec2& operator/=(Fixed by) { return *this = *this / by; }
};
ISOTICK_TUPLE(Vec2, x, y);

struct Vec3 {
  Fixed x;
  Fixed y;
  Fixed z;

  friend constexpr auto operator<=>(const Vec3&, const Vec3&) = default;

  friend constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
  friend constexpr Vec3 operator*(Vec3 a, Fixed by) { return {a.x * by, a.y * by, a.z * by}; }
  friend constexpr Vec3 operator*(Fixed by, Vec3 a) { return a * by; }
  friend constexpr Vec3 operator/(Vec3 a, Fixed by) { return {a.x / by, a.y / by, a.z / by}; }

  constexpr Vec3& operator+=(Vec3 other) { return *this = *this + other; }
  constexpr Vec3& operator-=(Vec3 other) { return *this = *this - other; }
  constexpr Vec3& operator*=(Fixed by) { return *this = *this * by; }
  constexpr Vec3& operator/=(Fixed by) { return *this = *this / by; }
};
ISOTICK_TUPLE(Vec3, x, y, z);

/// Each product is rounded, so `dot` and `cross` are within half a step for each one.
[[nodiscard]] constexpr Fixed dot(Vec2 a, Vec2 b) {
  return a.x * b.x + a.y * b.y;
}

[[nodiscard]] constexpr Fixed dot(Vec3 a, Vec3 b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

/// Positive if `b` is turned from `a` the way that the y axis is from the x axis.
[[nodiscard]] constexpr Fixed cross(Vec2 a, Vec2 b) {
  return a.x * b.y - a.y * b.x;
}

[[nodiscard]] constexpr Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

[[nodiscard]] constexpr Vec2 lerp(Vec2 from, Vec2 to, Fixed share) {
  return from + (to - from) * share;
}

[[nodiscard]] constexpr Vec3 lerp(Vec3 from, Vec3 to, Fixed share) {
  return from + (to - from) * share;
}

/// The nearest `Fixed` to the length, even where its square would overflow or vanish.
[[nodiscard]] Fixed length(Vec2 vector);
[[nodiscard]] Fixed length(Vec3 vector);

[[nodiscard]] Fixed distance(Vec2 a, Vec2 b);
[[nodiscard]] Fixed distance(Vec3 a, Vec3 b);

/// The same direction at length 1, each part within 0.501 steps. A zero vector stays zero.
[[nodiscard]] Vec2 normalized(Vec2 vector);
[[nodiscard]] Vec3 normalized(Vec3 vector);

/// Turned by `angle` radians, from the x axis towards the y axis.
[[nodiscard]] Vec2 rotated(Vec2 vector, Fixed angle);

}  // namespace isotick
