#include <algorithm>
#include <bit>

#include <isotick/core/fixed.hpp>

namespace isotick {
namespace {

/// At or above the root of `value`, and within about a part in 16 of it.
std::uint64_t root_from_above(detail::Wide value) {
  const int width =
      value.high != 0 ? 128 - std::countl_zero(value.high) : 64 - std::countl_zero(value.low);
  const int half = width / 2;

  // One Newton step from 2^half, where dividing is shifting.
  const std::uint64_t shifted = value.high << 1 << (63 - half) | value.low >> half;
  return (std::uint64_t{1} << half >> 1) + (shifted >> 1) + 1;
}

}  // namespace

std::uint64_t detail::square_root(Wide value) {
  if (value == Wide{}) return 0;
  if (value.high == UINT64_MAX) return UINT64_MAX;

  // Newton's steps fall to the root, rounded down, and then stop falling.
  std::uint64_t root = value.high >> 63 != 0 ? UINT64_MAX : root_from_above(value);
  while (value.high < root) {
    const std::uint64_t other = divide_wide(value, root);
    if (other >= root) break;
    root = other + (root - other) / 2;
  }

  const bool is_past_half = value - multiply_wide(root, root) > Wide{0, root};
  return is_past_half ? root + 1 : root;
}

Fixed sqrt(Fixed value) {
  const auto raw = static_cast<std::uint64_t>(std::max(value, Fixed{}).raw());
  return Fixed::from_raw(static_cast<std::int64_t>(detail::square_root({raw >> 32, raw << 32})));
}

}  // namespace isotick
