#pragma once

#include <cstdint>
#include <string>

#include <isotick/core/bytes.hpp>

namespace isotick {

/// A 64-bit XXH3. It catches accidents, not cheats.
enum class Hash : std::uint64_t {};

/// The same on every platform, with the widest vector instructions that this processor has.
[[nodiscard]] Hash hash_bytes(ByteView bytes, std::uint64_t seed = 0);

/// Ties a hash to a number, such as its place. For long bytes that is quicker than a seed.
[[nodiscard]] Hash rehash(Hash hash, std::uint64_t seed);

/// Sixteen hex digits.
[[nodiscard]] std::string to_string(Hash hash);

/// Hashes of separate parts add up, wrapping, so that one part can be taken out and put back.
constexpr Hash operator+(Hash a, Hash b) {
  return Hash{static_cast<std::uint64_t>(a) + static_cast<std::uint64_t>(b)};
}

constexpr Hash operator-(Hash a, Hash b) {
  return Hash{static_cast<std::uint64_t>(a) - static_cast<std::uint64_t>(b)};
}

}  // namespace isotick
