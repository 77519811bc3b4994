#pragma once

// The parts of a picture as the page reads them. page/protocol.js has their types.

#include <isotick/core/picture.hpp>
#include <isotick/core/value.hpp>

namespace isotick::cli::view {

/// The most tiles across that one tab is sent.
inline constexpr std::int32_t max_look_side = 2048;

/// The most elements of one list, and the most values in all, that the inspector shows.
inline constexpr std::size_t max_inspected_elements = 100;
inline constexpr std::size_t max_inspected_values = 5000;

[[nodiscard]] Value describe_map(const Picture::Map& map);
[[nodiscard]] Value describe_thing(const Picture::Thing& thing);
[[nodiscard]] Value describe_tool(const Picture::Tool& tool);
[[nodiscard]] Value describe_panel(const Picture::Panel& panel);

/// A tree of `{name, text, entity, children}`. Numbers are text, which a browser would round.
[[nodiscard]] Value describe_fields(const Value::Record& fields);

}  // namespace isotick::cli::view
