#pragma once

// Canonical bytes and a Shape for every type that may be state. Saves, hashes, diffs, JSON and
// commands are all plain code over those two.

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include <isotick/core/bytes.hpp>
#include <isotick/core/field_list.hpp>
#include <isotick/core/fixed.hpp>
#include <isotick/core/ids.hpp>
#include <isotick/core/shape.hpp>

namespace isotick {
namespace detail {

inline constexpr std::size_t unbounded = std::size_t{1} << 24;

template <class T>
concept HasFields = requires {
  isotick_fields(Tag<T>{});
};

template <class T>
concept HasEnumerators = requires {
  isotick_enum(Tag<T>{});
};

/// Gives `shape()`, `write`, `read` and `max_size`, which is `unbounded` for anything that grows.
template <class T>
struct Codec {
  static_assert(!std::is_floating_point_v<T>,
                "floating point differs between machines and cannot be state; use isotick::Fixed");
  static_assert(!std::is_pointer_v<T>,
                "a pointer differs between machines and cannot be state; use isotick::Entity");
  static_assert(std::is_floating_point_v<T> || std::is_pointer_v<T>,
                "this type cannot be state; give a struct ISOTICK_FIELDS, and use a sized integer, "
                "bool, enum, Fixed, Entity, string, optional, array, vector, variant, set or map");
};

Shape plain_shape(ShapeKind kind, std::size_t size = 0, std::vector<Shape> parts = {});
Shape variant_shape(std::vector<Shape> alternatives);
Shape struct_shape(std::string_view name, std::string_view fields, bool is_tuple,
                   std::vector<Shape> parts, std::vector<Bytes> initial);
void name_enum(Shape& shape, std::string_view name, std::string_view enumerators,
               std::span<const std::int64_t> values);

/// Appends a value, making room only once where its size is bounded.
template <class T>
void append(ByteWriter& out, const T& value) {
  if constexpr (Codec<T>::max_size < unbounded) {
    out.put_at_most(Codec<T>::max_size, [&](RawWriter& raw) { Codec<T>::write(raw, value); });
  } else {
    Codec<T>::write(out, value);
  }
}

template <class T>
T take(ByteReader& in) {
  T value{};
  Codec<T>::read(in, value);
  return value;
}

}  // namespace detail

template <class T>
[[nodiscard]] const Shape& shape_of() {
  static const Shape shape = detail::Codec<T>::shape();
  return shape;
}

/// A value's canonical bytes: the same on every platform, and free of padding.
template <class T>
[[nodiscard]] Bytes encode(const T& value) {
  Bytes bytes;
  ByteWriter out{bytes};
  detail::append(out, value);
  return bytes;
}

/// The value whose canonical bytes these are, or nothing if they end early or late.
template <class T>
[[nodiscard]] std::optional<T> decode(ByteView bytes) {
  ByteReader in{bytes};
  T value = detail::take<T>(in);
  if (in.failed() || !in.rest().empty()) return std::nullopt;
  return value;
}

}  // namespace isotick

#include <isotick/core/codecs.hpp>
