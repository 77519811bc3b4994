#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <isotick/core/bytes.hpp>

namespace isotick {

/// What a value is, and so how its canonical bytes read. The numbers are part of the save format.
enum class ShapeKind : std::uint8_t {
  Bool,      ///< One byte, 0 or 1.
  Integer,   ///< `size` bytes, little-endian. With `enumerators`, one of those.
  Fixed,     ///< The raw value, in 8 bytes.
  Entity,    ///< The id, in 8 bytes.
  String,    ///< A 4-byte length, then the bytes.
  Optional,  ///< A Bool, then `parts[0]` if it was 1.
  Array,     ///< `size` of `parts[0]`.
  List,      ///< A 4-byte count, then that many of `parts[0]`.
  Variant,   ///< A 1-byte index, then that part.
  Map,       ///< A 4-byte count, then that many of `parts[0]` and `parts[1]`, keys ascending.
  Struct,    ///< Each part in order. One without parts is a zero byte.
  Tuple,     ///< A Struct that people read and write as a list, such as [x, y, z].
};

struct Enumerator {
  std::string name;
  std::int64_t value = 0;

  bool operator==(const Enumerator&) const = default;
};

/// The description of a type. With it, canonical bytes can be read without the game's code.
struct Shape {
  ShapeKind kind = ShapeKind::Struct;
  std::string name;   ///< Of a struct or an enum.
  std::string field;  ///< What the enclosing struct or variant calls this part.
  std::uint32_t size = 0;
  bool is_signed = false;
  std::vector<Shape> parts;
  std::vector<Enumerator> enumerators;
  Bytes initial;  ///< A struct's field as it is by default. Saves leave this out.
};

/// Whether bytes of one shape mean the same under the other. Defaults are not compared.
[[nodiscard]] bool same_layout(const Shape& a, const Shape& b);

}  // namespace isotick
