#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <isotick/core/bytes.hpp>
#include <isotick/core/fixed.hpp>
#include <isotick/core/ids.hpp>
#include <isotick/core/result.hpp>
#include <isotick/core/shape.hpp>

namespace isotick {

struct NamedValue;

/// Any value, by name and apart from its type: what diffs, migrations and JSON work on.
///
/// An enum is its name, a tuple a List, a map a List of [key, value], a variant a Record of one
/// field, and an empty optional nothing. An integer is `std::int64_t` wherever it fits.
struct Value {
  using List = std::vector<Value>;
  using Record = std::vector<NamedValue>;

  std::variant<std::monostate, bool, std::int64_t, std::uint64_t, Fixed, Entity, std::string, List,
               Record>
      data;

  template <class T>
  [[nodiscard]] const T* as() const {
    return std::get_if<T>(&data);
  }

  /// A Record's field, or null.
  [[nodiscard]] const Value* find(std::string_view name) const;

  bool operator==(const Value& other) const;
};

struct NamedValue {
  std::string name;
  Value value;

  bool operator==(const NamedValue&) const = default;
};

/// An integer as a Value holds it.
[[nodiscard]] Value integer_value(std::uint64_t number);

/// Reads one value from bytes that may be hostile. The error names the field.
Result<Value> read_value(const Shape& shape, ByteReader& in);

/// The same, for bytes that are known to be sound.
[[nodiscard]] Value to_value(const Shape& shape, ByteView canonical);

/// Passes over one value with the same checks as `read_value`, and allocates nothing.
Result<> check_value(const Shape& shape, ByteReader& in);

/// What to do about a field that a Value has and the Shape lacks.
enum class UnknownFields : std::uint8_t { Refuse, Drop };

/// Writes a value as canonical bytes, matching fields and enumerators by name. A field that the
/// value lacks gets its default. The error names the field that does not fit, and the nearest word.
Result<> write_value(const Shape& shape, const Value& value, ByteWriter& out,
                     UnknownFields unknown = UnknownFields::Refuse);

/// One line for people, safe for a terminal: `{at: [1, 2, 0], name: "Ann"}`.
[[nodiscard]] std::string to_string(const Value& value);

/// The same, cut short with "..." at a gap if it is longer than `width` bytes.
[[nodiscard]] std::string to_short_string(const Value& value, std::size_t width);

/// One line of ASCII. An entity is its id, and no entity is null.
[[nodiscard]] std::string to_json(const Value& value);

}  // namespace isotick
