#pragma once

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace isotick {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

[[nodiscard]] inline ByteView bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

[[nodiscard]] inline std::string_view text_of(ByteView bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Converts between this machine's byte order and little-endian, either way.
template <std::integral T>
[[nodiscard]] constexpr T little_endian(T value) {
  if constexpr (std::endian::native == std::endian::little) {
    return value;
  } else {
    const auto bits = static_cast<std::uint64_t>(value);
    std::uint64_t swapped = 0;
    for (std::size_t i = 0; i < sizeof(T); ++i) swapped = swapped << 8 | (bits >> (8 * i) & 0xFF);
    return static_cast<T>(swapped);
  }
}

/// Writes little-endian values into memory that the caller knows to be large enough.
struct RawWriter {
  std::uint8_t* next;

  template <std::integral T>
  void put(T value) {
    value = little_endian(value);
    std::memcpy(next, &value, sizeof value);
    next += sizeof value;
  }
};

/// Appends little-endian values to a buffer.
class ByteWriter {
 public:
  explicit ByteWriter(Bytes& buffer) : buffer_{&buffer} {}

  template <std::integral T>
  void put(T value) {
    put_at_most(sizeof value, [value](RawWriter& raw) { raw.put(value); });
  }

  void put_bytes(ByteView bytes) { buffer_->insert(buffer_->end(), bytes.begin(), bytes.end()); }

  /// Makes room once, for a `write` that puts no more than `size` bytes.
  template <class Write>
  void put_at_most(std::size_t size, Write write) {
    const std::size_t start = buffer_->size();
    buffer_->resize(start + size);
    RawWriter raw{buffer_->data() + start};
    write(raw);
    buffer_->resize(static_cast<std::size_t>(raw.next - buffer_->data()));
  }

 private:
  Bytes* buffer_;
};

/// Reads little-endian values. Past the end it gives zeros and stays `failed()`.
class ByteReader {
 public:
  explicit ByteReader(ByteView bytes) : rest_{bytes} {}

  template <std::integral T>
  [[nodiscard]] T take() {
    T value{};
    const ByteView bytes = take_bytes(sizeof value);
    if (!bytes.empty()) std::memcpy(&value, bytes.data(), sizeof value);
    return little_endian(value);
  }

  [[nodiscard]] ByteView take_bytes(std::uint64_t count) {
    if (count > rest_.size()) {
      fail();
      return {};
    }
    const ByteView taken = rest_.first(static_cast<std::size_t>(count));
    rest_ = rest_.subspan(taken.size());
    return taken;
  }

  /// A list's length. One above the bytes that are left fails, so a lie allocates nothing.
  [[nodiscard]] std::uint32_t take_count() {
    const auto count = take<std::uint32_t>();
    if (count <= rest_.size()) return count;
    fail();
    return 0;
  }

  void fail() {
    failed_ = true;
    rest_ = {};
  }

  [[nodiscard]] bool failed() const { return failed_; }
  [[nodiscard]] ByteView rest() const { return rest_; }

 private:
  ByteView rest_;
  bool failed_ = false;
};

}  // namespace isotick
