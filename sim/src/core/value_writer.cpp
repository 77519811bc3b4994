// A Value to canonical bytes, by name.

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include <isotick/core/fields.hpp>
#include <isotick/core/text.hpp>
#include <isotick/core/value.hpp>

#include "core/shapes.hpp"

namespace isotick {
namespace {

Error wrong_kind(std::string_view expected, const Value& value) {
  if (const auto* list = value.as<Value::List>()) {
    return {fmt::format("expected {}, not a list of {}", expected, list->size())};
  }
  if (const auto* text = value.as<std::string>()) {
    return {fmt::format("expected {}, not {}", expected, in_quotes(*text))};
  }
  return {fmt::format("expected {}, not {}", expected,
                      value.as<Value::Record>() != nullptr ? "a table" : to_string(value))};
}

/// The entry whose `name` is `word`, or else the one that differs from it only in case.
template <class T>
std::optional<std::size_t> place_of_word(std::string_view word, const std::vector<T>& entries,
                                         std::string T::*name) {
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (entries[i].*name == word) return i;
  }
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (is_same_word(entries[i].*name, word)) return i;
  }
  return std::nullopt;
}

/// The same, with an error that names the nearest word.
template <class T>
Result<std::size_t> find_word(std::string_view what, std::string_view word,
                              const std::vector<T>& entries, std::string T::*name) {
  if (const std::optional<std::size_t> place = place_of_word(word, entries, name)) return *place;

  std::vector<std::string_view> known;
  known.reserve(entries.size());
  for (const T& entry : entries) known.push_back(entry.*name);
  return Error{unknown_word(what, word, known)};
}

Result<std::uint64_t> integer_bits(const Shape& shape, const Value& value) {
  const std::uint64_t most = UINT64_MAX >> (64 - 8 * shape.size + (shape.is_signed ? 1 : 0));
  const std::int64_t least = shape.is_signed ? -static_cast<std::int64_t>(most) - 1 : 0;

  const auto* small = value.as<std::int64_t>();
  const auto* large = value.as<std::uint64_t>();
  if (small != nullptr && *small >= least && std::cmp_less_equal(*small, most)) {
    return static_cast<std::uint64_t>(*small);
  }
  if (large != nullptr && *large <= most) return *large;
  return wrong_kind(fmt::format("a whole number from {} to {}", least, most), value);
}

Result<std::uint64_t> enum_bits(const Shape& shape, const Value& value) {
  const auto* word = value.as<std::string>();
  if (word == nullptr) {
    // An enum that gained its names after the save was made.
    const Result<std::uint64_t> bits = integer_bits(shape, value);
    if (bits && detail::find_enumerator(shape, *bits) != nullptr) return *bits;
    return wrong_kind("a name such as " + in_quotes(shape.enumerators[0].name), value);
  }

  std::string what = detail::snake_case(shape.name);
  std::replace(what.begin(), what.end(), '_', ' ');
  const Result<std::size_t> found = find_word(what, *word, shape.enumerators, &Enumerator::name);
  if (!found) return found.error();
  return static_cast<std::uint64_t>(shape.enumerators[*found].value);
}

Result<std::uint64_t> fixed_bits(const Value& value) {
  if (const auto* number = value.as<Fixed>()) return static_cast<std::uint64_t>(number->raw());

  const auto* whole = value.as<std::int64_t>();
  const auto* text = value.as<std::string>();
  if (whole == nullptr && text == nullptr) return wrong_kind("a number", value);

  const Result<Fixed> parsed = parse_fixed(text != nullptr ? *text : std::to_string(*whole));
  if (!parsed) return parsed.error();
  return static_cast<std::uint64_t>(parsed->raw());
}

Result<std::uint64_t> scalar_bits(const Shape& shape, const Value& value) {
  switch (shape.kind) {
    case ShapeKind::Bool:
      if (const auto* flag = value.as<bool>()) return std::uint64_t{*flag};
      return wrong_kind("true or false", value);
    case ShapeKind::Fixed:
      return fixed_bits(value);
    case ShapeKind::Entity:
      if (const auto* entity = value.as<Entity>()) return entity->id();
      if (value.as<std::monostate>() != nullptr) return Entity{}.id();
      return integer_bits(shape_of<std::uint64_t>(), value);
    default:
      return shape.enumerators.empty() ? integer_bits(shape, value) : enum_bits(shape, value);
  }
}

class ValueWriter {
 public:
  ValueWriter(ByteWriter& out, UnknownFields unknown) : out_{out}, unknown_{unknown} {}

  Result<> write(const Shape& shape, const Value& value) {
    switch (shape.kind) {
      case ShapeKind::String:
        if (value.as<std::string>() == nullptr) return wrong_kind("text", value);
        detail::append(out_, *value.as<std::string>());
        return {};
      case ShapeKind::Optional:
        detail::append(out_, value.as<std::monostate>() == nullptr);
        return value.as<std::monostate>() != nullptr ? Result<>{} : write(shape.parts[0], value);
      case ShapeKind::Array:
      case ShapeKind::List:
      case ShapeKind::Map:
        return write_elements(shape, value);
      case ShapeKind::Variant:
        return write_variant(shape, value);
      case ShapeKind::Struct:
      case ShapeKind::Tuple:
        return write_struct(shape, value);
      default:
        return write_scalar(shape, value);
    }
  }

 private:
  Result<> write_scalar(const Shape& shape, const Value& value) {
    const Result<std::uint64_t> bits = scalar_bits(shape, value);
    if (!bits) return bits.error();
    detail::put_scalar(shape, *bits, out_);
    return {};
  }

  Result<> write_field(const Shape& part, const Value& value) {
    const Result<> written = write(part, value);
    return written ? written : written.error().at(part.field);
  }

  Result<> write_elements(const Shape& shape, const Value& value) {
    const auto* list = value.as<Value::List>();
    if (list == nullptr) return wrong_kind("a list", value);

    if (shape.kind != ShapeKind::Array) {
      out_.put(static_cast<std::uint32_t>(list->size()));
    } else if (list->size() != shape.size) {
      return wrong_kind(fmt::format("a list of {}", shape.size), value);
    }

    for (const Value& element : *list) {
      ISOTICK_TRY(shape.kind == ShapeKind::Map ? write_entry(shape, element)
                                               : write(shape.parts[0], element));
    }
    return {};
  }

  Result<> write_entry(const Shape& map, const Value& entry) {
    const auto* pair = entry.as<Value::List>();
    if (pair == nullptr || pair->size() != 2) return wrong_kind("[key, value]", entry);

    ISOTICK_TRY(write(map.parts[0], pair->front()));
    return write(map.parts[1], pair->back());
  }

  Result<> write_variant(const Shape& shape, const Value& value) {
    const auto* record = value.as<Value::Record>();
    if (record == nullptr || record->size() != 1) return wrong_kind("a table of one key", value);

    const auto held = find_word("alternative", record->front().name, shape.parts, &Shape::field);
    if (!held) return held.error();
    out_.put(static_cast<std::uint8_t>(*held));
    return write_field(shape.parts[*held], record->front().value);
  }

  Result<> write_struct(const Shape& shape, const Value& value) {
    std::vector<const Value*> fields(shape.parts.size());
    ISOTICK_TRY(match_fields(shape, value, fields));
    if (fields.empty()) out_.put(std::uint8_t{0});

    for (std::size_t i = 0; i < fields.size(); ++i) {
      const Shape& part = shape.parts[i];
      if (fields[i] != nullptr) {
        ISOTICK_TRY(write_field(part, *fields[i]));
      } else if (part.initial.empty()) {
        return Error{"is missing"}.at(printable(part.field));
      } else {
        out_.put_bytes(part.initial);
      }
    }
    return {};
  }

  Result<> match_fields(const Shape& shape, const Value& value,
                        std::vector<const Value*>& fields) const {
    const bool is_tuple = shape.kind == ShapeKind::Tuple;
    const auto* list = value.as<Value::List>();
    if (is_tuple && list != nullptr && list->size() == fields.size()) {
      for (std::size_t i = 0; i < fields.size(); ++i) fields[i] = &(*list)[i];
      return {};
    }

    const auto* record = value.as<Value::Record>();
    if (record == nullptr) return wrong_kind(is_tuple ? tuple_form(shape) : "a table", value);

    for (const NamedValue& field : *record) {
      if (const auto place = place_of_word(field.name, shape.parts, &Shape::field)) {
        fields[*place] = &field.value;
      } else if (unknown_ == UnknownFields::Refuse) {
        return find_word("key", field.name, shape.parts, &Shape::field).error();
      }
    }
    return {};
  }

  static std::string tuple_form(const Shape& shape) {
    std::string names;
    for (const Shape& part : shape.parts) names += (names.empty() ? "" : ", ") + part.field;
    return "[" + names + "]";
  }

  ByteWriter& out_;
  UnknownFields unknown_;
};

}  // namespace

Result<> write_value(const Shape& shape, const Value& value, ByteWriter& out,
                     UnknownFields unknown) {
  return ValueWriter{out, unknown}.write(shape, value);
}

}  // namespace isotick
