// Shapes as they stand in a saved state.

#include <algorithm>

#include <fmt/core.h>

#include <isotick/core/fields.hpp>

#include "core/shapes.hpp"

namespace isotick::detail {
namespace {

constexpr int max_shape_depth = 32;
constexpr std::size_t max_shape_parts = 65'536;
constexpr std::size_t max_name_bytes = 255;

bool is_well_formed(const Shape& shape) {
  const auto by_value = [](const Enumerator& a, const Enumerator& b) { return a.value < b.value; };
  const std::size_t parts = shape.parts.size();

  switch (shape.kind) {
    case ShapeKind::Integer:
      return parts == 0 && shape.size <= 8 && std::has_single_bit(shape.size) &&
             std::is_sorted(shape.enumerators.begin(), shape.enumerators.end(), by_value);
    case ShapeKind::Bool:
    case ShapeKind::Fixed:
    case ShapeKind::Entity:
    case ShapeKind::String:
      return parts == 0 && shape.enumerators.empty();
    case ShapeKind::Optional:
    case ShapeKind::List:
      return parts == 1;
    case ShapeKind::Array:
      return parts == 1 && shape.size > 0;
    case ShapeKind::Variant:
      return parts >= 1 && parts <= 256;
    case ShapeKind::Map:
      return parts == 2;
    case ShapeKind::Struct:
    case ShapeKind::Tuple:
      return parts <= 1024;
  }
  return false;
}

std::string take_name(ByteReader& in) {
  auto name = take<std::string>(in);
  if (name.size() > max_name_bytes) in.fail();
  return name;
}

Result<> read_shape_into(Shape& shape, ByteReader& in, int depth, std::size_t& parts_read) {
  if (depth > max_shape_depth || ++parts_read > max_shape_parts) {
    return Error{fmt::format("a type is past the limit of {} levels or {} parts", max_shape_depth,
                             max_shape_parts)};
  }

  shape.kind = take<ShapeKind>(in);
  shape.name = take_name(in);
  shape.field = take_name(in);
  shape.size = in.take<std::uint32_t>();
  shape.is_signed = take<bool>(in);

  for (std::uint32_t left = in.take_count(); left > 0 && !in.failed(); --left) {
    Enumerator& enumerator = shape.enumerators.emplace_back();
    enumerator.name = take_name(in);
    enumerator.value = in.take<std::int64_t>();
  }
  for (std::uint32_t left = in.take_count(); left > 0; --left) {
    ISOTICK_TRY(read_shape_into(shape.parts.emplace_back(), in, depth + 1, parts_read));
  }

  if (in.failed() || !is_well_formed(shape)) return Error{"the description of a type is damaged"};
  return {};
}

}  // namespace

void write_shape(const Shape& shape, ByteWriter& out) {
  append(out, shape.kind);
  append(out, shape.name);
  append(out, shape.field);
  append(out, shape.size);
  append(out, shape.is_signed);

  out.put(static_cast<std::uint32_t>(shape.enumerators.size()));
  for (const Enumerator& enumerator : shape.enumerators) {
    append(out, enumerator.name);
    append(out, enumerator.value);
  }

  out.put(static_cast<std::uint32_t>(shape.parts.size()));
  for (const Shape& part : shape.parts) write_shape(part, out);
}

Result<Shape> read_shape(ByteReader& in) {
  Shape shape;
  std::size_t parts_read = 0;
  ISOTICK_TRY(read_shape_into(shape, in, 0, parts_read));
  return shape;
}

}  // namespace isotick::detail
