#pragma once

#include <functional>

#include <isotick/core/fields.hpp>

namespace isotick::test {

enum class Mood : std::uint8_t { Calm = 1, VeryAngry = 7 };
ISOTICK_ENUM(Mood, Calm, VeryAngry);

struct Spot {
  std::int16_t x = 0;
  std::int16_t y = 0;

  auto operator<=>(const Spot&) const = default;
};
ISOTICK_TUPLE(Spot, x, y);

struct Sleep {
  bool operator==(const Sleep&) const = default;
};
ISOTICK_FIELDS(Sleep);

/// One field of each kind that a field list takes.
struct Everything {
  bool flag = false;
  std::int8_t small = 0;
  std::uint64_t large = 0;
  Mood mood = Mood::Calm;
  Fixed share;
  Entity target;
  std::string name;
  std::optional<std::int32_t> limit;
  std::array<std::uint16_t, 2> pair{};
  std::vector<Spot> route;
  std::vector<std::vector<std::int32_t>> rows;
  std::variant<Sleep, Spot, std::string> plan;
  std::map<std::string, std::optional<Fixed>> prices;
  std::set<std::uint32_t> seen;
  Spot home;

  bool operator==(const Everything&) const = default;
};
ISOTICK_FIELDS(Everything, flag, small, large, mood, share, target, name, limit, pair, route, rows,
               plan, prices, seen, home);

/// One change for each field, in order.
inline std::vector<std::function<void(Everything&)>> one_field_changes() {
  return {
      [](Everything& e) { e.flag = true; },
      [](Everything& e) { e.small = -3; },
      [](Everything& e) { e.large = UINT64_MAX; },
      [](Everything& e) { e.mood = Mood::VeryAngry; },
      [](Everything& e) { e.share = Fixed::ratio(-1, 4); },
      [](Everything& e) {
        e.target = {5, 0};
      },
      [](Everything& e) { e.name = "Zoë"; },
      [](Everything& e) { e.limit = 0; },
      [](Everything& e) { e.pair[1] = 9; },
      [](Everything& e) {
        e.route = {{1, 2}, {-3, 4}};
      },
      [](Everything& e) {
        e.rows = {{}, {6}};
      },
      [](Everything& e) {
        e.plan = Spot{7, 8};
      },
      [](Everything& e) {
        e.prices = {{"air", std::nullopt}, {"ale", Fixed{2}}};
      },
      [](Everything& e) {
        e.seen = {3, 1};
      },
      [](Everything& e) { e.home.y = 1; },
  };
}

inline Everything everything_changed() {
  Everything value;
  for (const auto& change : one_field_changes()) change(value);
  return value;
}

}  // namespace isotick::test
