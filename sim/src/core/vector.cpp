#include <algorithm>
#include <bit>

#include <isotick/core/trig.hpp>
#include <isotick/core/vector.hpp>

namespace isotick {
namespace {

/// The length in steps, which 64 unsigned bits always hold.
std::uint64_t steps_along(Vec3 vector) {
  detail::Wide squares;
  for (const Fixed part : {vector.x, vector.y, vector.z}) {
    const std::uint64_t size = detail::magnitude(part.raw());
    squares = squares + detail::multiply_wide(size, size);
  }
  return detail::square_root(squares);
}

}  // namespace

Fixed length(Vec2 vector) {
  return length(Vec3{vector.x, vector.y, 0});
}

Fixed length(Vec3 vector) {
  return Fixed::epsilon() * steps_along(vector);
}

Fixed distance(Vec2 a, Vec2 b) {
  return length(a - b);
}

Fixed distance(Vec3 a, Vec3 b) {
  return length(a - b);
}

Vec2 normalized(Vec2 vector) {
  const Vec3 unit = normalized(Vec3{vector.x, vector.y, 0});
  return {unit.x, unit.y};
}

Vec3 normalized(Vec3 vector) {
  // A short vector's length has few digits, so stretch it first.
  const auto largest = std::max({abs(vector.x), abs(vector.y), abs(vector.z)}).raw();
  const std::int64_t stretch = INT64_MAX >> std::bit_width(detail::magnitude(largest)) >> 1 | 1;
  const Vec3 stretched{vector.x * stretch, vector.y * stretch, vector.z * stretch};

  const std::uint64_t steps = steps_along(stretched);
  return {Fixed::ratio(stretched.x.raw(), steps), Fixed::ratio(stretched.y.raw(), steps),
          Fixed::ratio(stretched.z.raw(), steps)};
}

Vec2 rotated(Vec2 vector, Fixed angle) {
  return vector * cos(angle) + Vec2{-vector.y, vector.x} * sin(angle);
}

}  // namespace isotick
