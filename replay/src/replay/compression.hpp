#pragma once

#include <cstddef>

#include <isotick/core/bytes.hpp>
#include <isotick/core/result.hpp>

namespace isotick::replay {

/// One zstd frame that states its size. The bytes differ between versions of zstd.
[[nodiscard]] Bytes compress(ByteView bytes);

/// Refuses a frame that expands past `limit` before allocating for it.
Result<Bytes> decompress(ByteView compressed, std::size_t limit);

}  // namespace isotick::replay
