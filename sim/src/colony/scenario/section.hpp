#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <isotick/core/fields.hpp>
#include <isotick/core/value.hpp>

namespace isotick::colony {

/// One `key = value` of a scenario file.
struct Setting {
  std::string key;  ///< In lower case.
  std::uint32_t line = 0;
  Value value;

  /// If the value is a list of strings, the line on which each one's text starts.
  std::vector<std::uint32_t> text_lines;
};

/// One table of a scenario file. Its errors name the file and the line.
struct Section {
  std::string_view file;
  std::string name;  ///< In lower case, and empty for the top of the file.
  std::uint32_t line = 0;
  std::vector<Setting> settings;

  [[nodiscard]] const Setting* find(std::string_view key) const;
  [[nodiscard]] Setting* find(std::string_view key);

  /// Such as "bakery.toml:14".
  [[nodiscard]] std::string place(std::size_t at_line) const;

  /// At the line of `key`, or of the table if it has no such key.
  [[nodiscard]] Error error(std::string_view key, std::string message) const;

  /// `result`, with any error placed as by `error`.
  template <class T>
  Result<T> at(std::string_view key, Result<T> result) const {
    if (result) return result;
    return error(key, result.error().message);
  }

  Result<> require(std::string_view key) const;

  /// Refuses any key that is neither a field of one of `shapes` nor in `others`.
  Result<> allow_only(std::initializer_list<const Shape*> shapes,
                      std::span<const std::string_view> others = {}) const;

  /// The canonical bytes of a struct, from the keys that name its fields. A field may be left out,
  /// unless it is a tile or an entity. One value may stand for a list of one.
  Result<Bytes> pick(const Shape& shape) const;

  template <class T>
  Result<T> pick(const Shape& shape = shape_of<T>()) const {
    const Result<Bytes> bytes = pick(shape);
    ISOTICK_TRY(bytes);
    return *decode<T>(*bytes);
  }

  /// As `pick`, for a table that holds nothing else.
  template <class T>
  Result<T> read(const Shape& shape = shape_of<T>()) const {
    ISOTICK_TRY(allow_only({&shape}));
    return pick<T>(shape);
  }
};

/// A TOML text as its top-level keys and then its tables, in the order written. `file` must
/// outlive them.
Result<std::vector<Section>> parse_sections(std::string_view text, std::string_view file);

}  // namespace isotick::colony
