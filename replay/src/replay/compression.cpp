#include "replay/compression.hpp"

#include <memory>

#include <fmt/core.h>
#include <zstd.h>

namespace isotick::replay {
namespace {

// On saved colonies, level 3 is no smaller, and level 7 saves a seventh in seven times as long.
constexpr int compression_level = 1;

// A block expands to at most 128 KiB, and takes at least 4 bytes.
constexpr std::uint64_t greatest_expansion = ZSTD_BLOCKSIZE_MAX / 4;

}  // namespace

Bytes compress(ByteView bytes) {
  // Not a vector, which would fill the whole of the worst case with zeros first.
  const std::size_t capacity = ZSTD_compressBound(bytes.size());
  const std::unique_ptr<std::uint8_t[]> buffer{new std::uint8_t[capacity]};

  const std::size_t size =
      ZSTD_compress(buffer.get(), capacity, bytes.data(), bytes.size(), compression_level);
  ISOTICK_ASSERT(ZSTD_isError(size) == 0, ZSTD_getErrorName(size));
  return {buffer.get(), buffer.get() + size};
}

Result<Bytes> decompress(ByteView compressed, std::size_t limit) {
  const std::uint64_t size = ZSTD_getFrameContentSize(compressed.data(), compressed.size());
  if (size > limit && size < ZSTD_CONTENTSIZE_ERROR) {
    return Error{fmt::format("expands to {} bytes, and the limit is {}", size, limit)};
  }
  if (size / greatest_expansion > compressed.size()) return Error{"does not decompress"};

  Bytes bytes(static_cast<std::size_t>(size));
  if (ZSTD_decompress(bytes.data(), bytes.size(), compressed.data(), compressed.size()) != size) {
    return Error{"does not decompress"};
  }
  return bytes;
}

}  // namespace isotick::replay
