#pragma once

// What a tab can say. Each message is a JSON object with one key, which names the wish.

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include <isotick/core/fields.hpp>
#include <isotick/core/result.hpp>

namespace isotick::cli::view {

using Coordinates = std::array<std::int16_t, 3>;

/// The tab has drawn the last update, and is sent no other until it says so.
struct Drawn {};
ISOTICK_FIELDS(Drawn);

struct Watch {
  Coordinates least{};
  Coordinates most{};
  Entity selected;
  bool regions = false;
  std::string panel;
  std::string filter;
  bool afar = false;  ///< Whether things are so small that dots will do.
};
ISOTICK_FIELDS(Watch, least, most, selected, regions, panel, filter, afar);

/// What is left out stays as it is.
struct Steer {
  std::optional<bool> playing;
  std::optional<std::uint32_t> speed;  ///< In percent.
  std::optional<Tick> tick;
  std::int16_t step = 0;
};
ISOTICK_FIELDS(Steer, playing, speed, tick, step);

struct UseTool {
  std::string tool;
  Coordinates from{};
  Coordinates to{};
  std::int16_t lowest = 0;
  std::int16_t highest = 0;
  Entity selected;
};
ISOTICK_FIELDS(UseTool, tool, from, to, lowest, highest, selected);

struct Chat {
  std::string text;
};
ISOTICK_FIELDS(Chat, text);

using Wish = std::variant<Drawn, Watch, Steer, UseTool, Chat>;

/// The text may be hostile.
Result<Wish> read_wish(std::string_view text);

}  // namespace isotick::cli::view
