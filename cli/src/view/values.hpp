#pragma once

// Short ways to build the values that go to the page.

#include <concepts>
#include <optional>

#include <isotick/core/picture.hpp>
#include <isotick/core/value.hpp>

namespace isotick::cli::view {

inline Value record(Value::Record fields) {
  return {std::move(fields)};
}

template <class T>
concept Countable = std::integral<T> || std::is_enum_v<T>;

template <Countable T>
Value shown(T number) {
  return {static_cast<std::int64_t>(number)};
}

inline Value shown(const std::string& text) {
  return {text};
}

inline Value shown(MapPoint point) {
  return {Value::List{shown(point.x), shown(point.y), shown(point.z)}};
}

template <class T>
Value shown(const std::optional<T>& maybe) {
  return maybe ? shown(*maybe) : Value{};
}

template <class Range, class Show>
Value list_of(const Range& range, const Show& show) {
  Value::List list;
  list.reserve(std::size(range));
  for (const auto& element : range) list.push_back(show(element));
  return {std::move(list)};
}

template <class Range>
Value list_of(const Range& range) {
  return list_of(range, [](const auto& element) { return shown(element); });
}

}  // namespace isotick::cli::view
