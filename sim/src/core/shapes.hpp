#pragma once

// What the readers and writers of canonical bytes share.

#include <cstdint>
#include <string>

#include <isotick/core/result.hpp>
#include <isotick/core/shape.hpp>

namespace isotick::detail {

/// The bytes of a Bool, Integer, Fixed or Entity, and 0 for any other.
[[nodiscard]] std::size_t scalar_size(const Shape& shape);

/// The size of a value of which any bytes are sound, such as a tile, and 0 for any other.
[[nodiscard]] std::uint64_t unchecked_size(const Shape& shape);

/// A scalar, widened with its sign if it has one.
[[nodiscard]] std::uint64_t take_scalar(const Shape& shape, ByteReader& in);
void put_scalar(const Shape& shape, std::uint64_t bits, ByteWriter& out);

[[nodiscard]] const Enumerator* find_enumerator(const Shape& shape, std::uint64_t bits);

/// `NotReady` as `not_ready`.
[[nodiscard]] std::string snake_case(std::string_view name);

void write_shape(const Shape& shape, ByteWriter& out);

/// From bytes that may be hostile. What comes back is well formed.
Result<Shape> read_shape(ByteReader& in);

}  // namespace isotick::detail
