#include "core/shapes.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <isotick/core/fields.hpp>
#include <isotick/core/text.hpp>

namespace isotick {

bool same_layout(const Shape& a, const Shape& b) {
  return a.kind == b.kind && a.field == b.field && a.size == b.size && a.is_signed == b.is_signed &&
         a.enumerators == b.enumerators &&
         std::equal(a.parts.begin(), a.parts.end(), b.parts.begin(), b.parts.end(), same_layout);
}

std::string to_string(Entity entity) {
  return entity ? std::to_string(entity.id()) : "none";
}

}  // namespace isotick

namespace isotick::detail {
namespace {

/// Takes the next of the names that a macro was given, such as "at, to".
std::string_view take_listed_name(std::string_view& names) {
  names.remove_prefix(names.find_first_not_of(", "));
  const std::string_view name = names.substr(0, names.find_first_of(", "));
  names.remove_prefix(name.size());
  return name;
}

std::string unqualified(std::string_view name) {
  return std::string{name.substr(name.find_last_of(':') + 1)};
}

std::string alternative_name(const Shape& shape) {
  static constexpr std::array<std::string_view, 10> kinds{
      "flag", "integer", "fixed", "entity", "text", "optional", "array", "list", "variant", "map"};
  if (!shape.name.empty()) return snake_case(shape.name);
  return std::string{kinds.at(static_cast<std::size_t>(shape.kind))};
}

template <class Unsigned>
std::uint64_t take_widened(ByteReader& in, bool is_signed) {
  const auto bits = in.take<Unsigned>();
  return is_signed ? static_cast<std::uint64_t>(static_cast<std::make_signed_t<Unsigned>>(bits))
                   : bits;
}

}  // namespace

std::string snake_case(std::string_view name) {
  std::string words;
  bool after_capital = true;
  for (const char letter : name) {
    const bool is_capital = letter >= 'A' && letter <= 'Z';
    if (is_capital && !after_capital) words += '_';
    words += letter;
    after_capital = is_capital || letter == '_';
  }
  return lower_case(words);
}

Shape plain_shape(ShapeKind kind, std::size_t size, std::vector<Shape> parts) {
  return {.kind = kind, .size = static_cast<std::uint32_t>(size), .parts = std::move(parts)};
}

Shape variant_shape(std::vector<Shape> alternatives) {
  std::set<std::string> taken;
  for (Shape& alternative : alternatives) {
    alternative.field = alternative_name(alternative);
    if (taken.contains(alternative.field)) alternative.field += fmt::format("_{}", taken.size());
    taken.insert(alternative.field);
  }
  return plain_shape(ShapeKind::Variant, 0, std::move(alternatives));
}

Shape struct_shape(std::string_view name, std::string_view fields, bool is_tuple,
                   std::vector<Shape> parts, std::vector<Bytes> initial) {
  for (std::size_t i = 0; i < parts.size(); ++i) {
    parts[i].field = take_listed_name(fields);
    parts[i].initial = std::move(initial[i]);
  }
  return {.kind = is_tuple ? ShapeKind::Tuple : ShapeKind::Struct,
          .name = unqualified(name),
          .parts = std::move(parts)};
}

void name_enum(Shape& shape, std::string_view name, std::string_view enumerators,
               std::span<const std::int64_t> values) {
  shape.name = unqualified(name);
  for (const std::int64_t value : values) {
    shape.enumerators.push_back({snake_case(take_listed_name(enumerators)), value});
  }
  std::stable_sort(shape.enumerators.begin(), shape.enumerators.end(),
                   [](const Enumerator& a, const Enumerator& b) { return a.value < b.value; });
}

const Enumerator* find_enumerator(const Shape& shape, std::uint64_t bits) {
  const auto value = static_cast<std::int64_t>(bits);
  const auto found = std::partition_point(shape.enumerators.begin(), shape.enumerators.end(),
                                          [&](const Enumerator& e) { return e.value < value; });
  return found != shape.enumerators.end() && found->value == value ? &*found : nullptr;
}

std::size_t scalar_size(const Shape& shape) {
  switch (shape.kind) {
    case ShapeKind::Bool:
      return 1;
    case ShapeKind::Integer:
      return shape.size;
    case ShapeKind::Fixed:
    case ShapeKind::Entity:
      return 8;
    default:
      return 0;
  }
}

std::uint64_t unchecked_size(const Shape& shape) {
  if (shape.kind != ShapeKind::Struct && shape.kind != ShapeKind::Tuple) {
    const bool has_bad_values = shape.kind == ShapeKind::Bool || !shape.enumerators.empty();
    return has_bad_values ? 0 : scalar_size(shape);
  }

  std::uint64_t total = 0;
  for (const Shape& part : shape.parts) {
    const std::uint64_t size = unchecked_size(part);
    if (size == 0) return 0;
    total += size;
  }
  return total;
}

std::uint64_t take_scalar(const Shape& shape, ByteReader& in) {
  switch (scalar_size(shape)) {
    case 1:
      return take_widened<std::uint8_t>(in, shape.is_signed);
    case 2:
      return take_widened<std::uint16_t>(in, shape.is_signed);
    case 4:
      return take_widened<std::uint32_t>(in, shape.is_signed);
    default:
      return in.take<std::uint64_t>();
  }
}

void put_scalar(const Shape& shape, std::uint64_t bits, ByteWriter& out) {
  const auto bytes = std::bit_cast<std::array<std::uint8_t, 8>>(little_endian(bits));
  out.put_bytes(ByteView{bytes}.first(scalar_size(shape)));
}

}  // namespace isotick::detail
