#pragma once

#include <cstdint>
#include <iterator>
#include <string_view>
#include <utility>

#include <isotick/core/assert.hpp>
#include <isotick/core/field_list.hpp>
#include <isotick/core/fixed.hpp>

namespace isotick {

/// A stream of random numbers, the same on every platform, and small enough to keep in any
/// component. It is not for secrets. Draw into named locals: the order in which the arguments of
/// one call are evaluated differs between compilers.
class Rng {
 public:
  constexpr Rng() = default;
  constexpr explicit Rng(std::uint64_t seed) : key{scramble(seed)} {}

  /// Streams of different names or seeds are independent: drawing from one never shifts another.
  [[nodiscard]] static constexpr Rng stream(std::uint64_t seed, std::string_view name) {
    Rng rng{seed};
    for (const char letter : name) rng = rng.branch(static_cast<unsigned char>(letter));
    return rng.branch(name.size());
  }

  /// A fresh, independent stream for each `id`, such as an entity's, whatever has been drawn here.
  [[nodiscard]] constexpr Rng branch(std::uint64_t id) const { return Rng{~at(id)}; }

  /// 64 random bits.
  constexpr std::uint64_t next() { return at(draws++); }

  /// What `next()` gives after `position` draws.
  [[nodiscard]] constexpr std::uint64_t at(std::uint64_t position) const {
    return scramble(scramble(position) ^ key);
  }

  /// From 0 to `count` - 1, each equally likely. `count` must be positive.
  template <detail::WholeNumber T>
  constexpr T below(T count) {
    ISOTICK_ASSERT(count > 0, "Rng::below needs a positive count");
    return static_cast<T>(up_to(static_cast<std::uint64_t>(count) - 1));
  }

  /// From `low` to `high`, both included, each equally likely.
  template <detail::WholeNumber T>
  constexpr T between(T low, T high) {
    ISOTICK_ASSERT(low <= high, "Rng::between needs low <= high");
    const auto first = static_cast<std::uint64_t>(low);
    return static_cast<T>(first + up_to(static_cast<std::uint64_t>(high) - first));
  }

  constexpr Fixed between(Fixed low, Fixed high) {
    return Fixed::from_raw(between(low.raw(), high.raw()));
  }

  /// At least 0 and under 1.
  constexpr Fixed fraction() { return Fixed::from_raw(static_cast<std::int64_t>(next() >> 32)); }

  /// Never true at a probability of 0, and always at 1.
  constexpr bool chance(Fixed probability) { return fraction() < probability; }

  /// Puts a vector, array or span in a random order, each equally likely.
  template <class Items>
  constexpr void shuffle(Items&& items) {
    for (auto left = std::size(items); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

  friend constexpr bool operator==(const Rng&, const Rng&) = default;

  /// The whole state, valid at any value. In a diff, `draws` shows which side drew more often.
  std::uint64_t key = 0;
  std::uint64_t draws = 0;

 private:
  /// The step and output function of SplitMix64, which maps 64 bits one to one.
  static constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits + 1) * 0x9e37'79b9'7f4a'7c15;
    bits = (bits ^ bits >> 30) * 0xbf58'476d'1ce4'e5b9;
    bits = (bits ^ bits >> 27) * 0x94d0'49bb'1331'11eb;
    return bits ^ bits >> 31;
  }

  /// Lemire's method: scale a draw, and draw again on the few that would favour some results.
  constexpr std::uint64_t up_to(std::uint64_t last) {
    if (last == UINT64_MAX) return next();

    const std::uint64_t count = last + 1;
    while (true) {
      const auto [result, rest] = detail::multiply_wide(next(), count);
      if (rest >= count || rest >= (0 - count) % count) return result;
    }
  }
};

ISOTICK_FIELDS(Rng, key, draws);

}  // namespace isotick
