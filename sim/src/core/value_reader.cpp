// Canonical bytes to a Value. Each function only checks the bytes if `out` is null.

#include <fmt/core.h>

#include <isotick/core/text.hpp>
#include <isotick/core/value.hpp>

#include "core/shapes.hpp"

namespace isotick {
namespace {

Result<> read_any(const Shape& shape, ByteReader& in, Value* out);

Value* next_element(Value* list) {
  return list != nullptr ? &std::get<Value::List>(list->data).emplace_back() : nullptr;
}

Value* next_field(Value* record, const Shape& part) {
  if (record == nullptr) return nullptr;
  return &std::get<Value::Record>(record->data).emplace_back(NamedValue{part.field, {}}).value;
}

Value plain_scalar(const Shape& shape, std::uint64_t bits) {
  if (shape.kind == ShapeKind::Bool) return {bits != 0};
  if (shape.kind == ShapeKind::Fixed) return {Fixed::from_raw(static_cast<std::int64_t>(bits))};
  if (shape.kind == ShapeKind::Entity) return {Entity::from_id(bits)};
  return shape.is_signed ? Value{static_cast<std::int64_t>(bits)} : integer_value(bits);
}

Result<> read_scalar(const Shape& shape, ByteReader& in, Value* out) {
  const std::uint64_t bits = detail::take_scalar(shape, in);
  if (shape.kind == ShapeKind::Bool && bits > 1) return Error{"a flag is neither 0 nor 1"};

  if (shape.enumerators.empty()) {
    if (out != nullptr) *out = plain_scalar(shape, bits);
    return {};
  }

  const Enumerator* enumerator = detail::find_enumerator(shape, bits);
  if (enumerator == nullptr) {
    return Error{fmt::format("{} is not a value of {}", to_string(plain_scalar(shape, bits)),
                             printable(shape.name))};
  }
  if (out != nullptr) out->data = enumerator->name;
  return {};
}

Result<> read_elements(const Shape& shape, ByteReader& in, Value* out) {
  const std::uint32_t count = shape.kind == ShapeKind::Array ? shape.size : in.take_count();
  if (out != nullptr) out->data = Value::List{};

  const bool may_skip = out == nullptr && count > 1 && shape.kind != ShapeKind::Map;
  if (const std::uint64_t size = may_skip ? detail::unchecked_size(shape.parts[0]) : 0; size > 0) {
    static_cast<void>(in.take_bytes(count * size));
    return {};
  }

  for (std::uint32_t i = 0; i < count; ++i) {
    Value* element = next_element(out);
    if (shape.kind == ShapeKind::Map) {
      if (element != nullptr) element->data = Value::List{};
      ISOTICK_TRY(read_any(shape.parts[0], in, next_element(element)));
      element = next_element(element);
    }
    ISOTICK_TRY(read_any(shape.parts.back(), in, element));
  }
  return {};
}

Result<> read_fields(const Shape& shape, std::span<const Shape> parts, ByteReader& in, Value* out) {
  const bool as_list = shape.kind == ShapeKind::Tuple;
  if (out != nullptr) *out = as_list ? Value{Value::List{}} : Value{Value::Record{}};
  if (auto* fields = out != nullptr ? std::get_if<Value::Record>(&out->data) : nullptr) {
    fields->reserve(parts.size());
  }
  if (parts.empty() && in.take<std::uint8_t>() != 0) return Error{"an empty struct holds data"};

  for (const Shape& part : parts) {
    const Result<> read = read_any(part, in, as_list ? next_element(out) : next_field(out, part));
    if (!read) return read.error().at(printable(part.field));
  }
  return {};
}

Result<> read_by_kind(const Shape& shape, ByteReader& in, Value* out) {
  switch (shape.kind) {
    case ShapeKind::String: {
      const ByteView text = in.take_bytes(in.take_count());
      if (out != nullptr) out->data = std::string{text_of(text)};
      return {};
    }
    case ShapeKind::Optional: {
      const auto present = in.take<std::uint8_t>();
      if (present > 1) return Error{"an optional is neither there nor absent"};
      return present == 1 ? read_any(shape.parts[0], in, out) : Result<>{};
    }
    case ShapeKind::Variant: {
      const auto held = in.take<std::uint8_t>();
      if (held >= shape.parts.size()) return Error{fmt::format("there is no alternative {}", held)};
      return read_fields(shape, {&shape.parts[held], 1}, in, out);
    }
    case ShapeKind::Array:
    case ShapeKind::List:
    case ShapeKind::Map:
      return read_elements(shape, in, out);
    case ShapeKind::Struct:
    case ShapeKind::Tuple:
      return read_fields(shape, shape.parts, in, out);
    default:
      return read_scalar(shape, in, out);
  }
}

Result<> read_any(const Shape& shape, ByteReader& in, Value* out) {
  Result<> read = read_by_kind(shape, in, out);
  if (read && in.failed()) return Error{"the data ends early"};
  return read;
}

}  // namespace

Result<Value> read_value(const Shape& shape, ByteReader& in) {
  Value value;
  ISOTICK_TRY(read_any(shape, in, &value));
  return value;
}

Value to_value(const Shape& shape, ByteView canonical) {
  ByteReader in{canonical};
  return *read_value(shape, in);
}

Result<> check_value(const Shape& shape, ByteReader& in) {
  return read_any(shape, in, nullptr);
}

}  // namespace isotick
