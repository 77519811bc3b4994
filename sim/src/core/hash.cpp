#include <array>

#include <fmt/core.h>

#ifdef ISOTICK_XXHASH_DISPATCH
#include <xxh_x86dispatch.h>
#else
#define XXH_INLINE_ALL
#include <xxhash.h>
#endif

#include <isotick/core/hash.hpp>

namespace isotick {

Hash hash_bytes(ByteView bytes, std::uint64_t seed) {
  // The two agree at seed 0, and the first skips deriving a secret.
  if (seed == 0) return Hash{XXH3_64bits(bytes.data(), bytes.size())};
  return Hash{XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed)};
}

Hash rehash(Hash hash, std::uint64_t seed) {
  std::array<std::uint8_t, 8> bytes{};
  RawWriter{bytes.data()}.put(static_cast<std::uint64_t>(hash));
  return hash_bytes(bytes, seed);
}

std::string to_string(Hash hash) {
  return fmt::format("{:016x}", static_cast<std::uint64_t>(hash));
}

}  // namespace isotick
