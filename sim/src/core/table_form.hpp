#pragma once

// How a Shape lies in a FlatBuffers table:
//
//   Bool, Integer, Fixed, Entity   a scalar
//   String                         a string
//   Struct, Tuple                  a table, with field n in slot n
//   Variant                        a table with exactly one of its fields set
//   Array, List                    a vector
//   Map                            a vector of tables {key, value}
//   Optional                       a field that may be absent

#include <flatbuffers/flatbuffers.h>

#include <isotick/core/shape.hpp>

namespace isotick::detail {

/// A shape with the same canonical bytes that FlatBuffers can hold: it has no maps, and a vector
/// or optional that lay directly in another is wrapped in a struct.
class TableForm {
 public:
  explicit TableForm(const Shape& shape);
  TableForm(const TableForm&) = delete;
  TableForm& operator=(const TableForm&) = delete;
  ~TableForm() = default;

  [[nodiscard]] const Shape& shape() const { return *shape_; }

 private:
  Shape rewritten_;
  const Shape* shape_;
};

[[nodiscard]] inline bool is_vector(const Shape& shape) {
  return shape.kind == ShapeKind::Array || shape.kind == ShapeKind::List;
}

[[nodiscard]] inline flatbuffers::voffset_t slot_of(std::size_t field) {
  return flatbuffers::FieldIndexToOffset(static_cast<flatbuffers::voffset_t>(field));
}

/// What an absent scalar stands for: zero, or the first value of an enum that has no zero.
[[nodiscard]] std::uint64_t absent_scalar(const Shape& shape);

/// Calls `use` with a zero of the unsigned type that has this many bytes.
template <class Use>
auto with_width(std::size_t size, Use use) {
  if (size == 1) return use(std::uint8_t{});
  if (size == 2) return use(std::uint16_t{});
  if (size == 4) return use(std::uint32_t{});
  return use(std::uint64_t{});
}

}  // namespace isotick::detail
