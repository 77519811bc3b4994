#include <algorithm>

#include <isotick/colony/colony.hpp>
#include <isotick/colony/move.hpp>
#include <isotick/core/picture.hpp>

#include "colony/viewer.hpp"

namespace isotick::colony {
namespace {

using Gesture = Picture::Gesture;

template <class BoxOrder>
Order order_for_levels(const World& world, const Gesture& drag, std::int32_t lowest,
                       std::int32_t highest) {
  return world.rules().order(BoxOrder{.at = {drag.from.x, drag.from.y, lowest},
                                      .to = Tile{drag.to.x, drag.to.y, highest}});
}

bool box_has_anything_to_dig(const World& world, const Gesture& drag) {
  const terrain::Terrain& map = terrain::of(world);
  const auto [left, right] = std::minmax(drag.from.x, drag.to.x);
  const auto [top, bottom] = std::minmax(drag.from.y, drag.to.y);

  for (std::int32_t y = std::max(top, 0); y <= std::min(bottom, map.size().height - 1); ++y) {
    for (std::int32_t x = std::max(left, 0); x <= std::min(right, map.size().width - 1); ++x) {
      const Tile tile{x, y, drag.from.z};
      if (map.ground().solid(tile) || map.at(tile) == terrain::TileKind::Wall) return true;
    }
  }
  return false;
}

/// Into the hillside at the level where the drag began or, on open ground, down into that.
Order dig_order(const World& world, const Gesture& drag) {
  const bool digs_down = drag.from.z > 0 && !box_has_anything_to_dig(world, drag);
  const std::int32_t level = drag.from.z - (digs_down ? 1 : 0);
  return order_for_levels<Dig>(world, drag, level, level);
}

Result<Order> move_order(const World& world, const Gesture& click) {
  if (!world.has<jobs::Worker>(click.selected)) return Error{"move: select a worker first"};
  return world.rules().order(Move{click.selected, {click.to.x, click.to.y, click.to.z}});
}

std::vector<Picture::Tool> colony_tools(const World& world) {
  const auto fell = [&world](const Gesture& drag) {
    return order_for_levels<Fell>(world, drag, drag.lowest, drag.highest);
  };
  const auto build = [&world](const Gesture& drag) {
    return order_for_levels<Build>(world, drag, drag.from.z, drag.from.z);
  };
  const auto stairs = [&world](const Gesture& drag) {
    return order_for_levels<Stairs>(world, drag, drag.from.z, drag.from.z);
  };

  // The marks for digging down lie one level under what is seen.
  const auto cancel = [&world](const Gesture& drag) {
    return order_for_levels<Cancel>(world, drag, drag.lowest - 1, drag.highest);
  };

  return {
      {"fell", "t", true, fell},
      {"dig", "d", true, [&world](const Gesture& drag) { return dig_order(world, drag); }},
      {"build", "b", true, build},
      {"stairs", "x", true, stairs},
      {"cancel", "c", true, cancel},
      {"move", "m", false, [&world](const Gesture& click) { return move_order(world, click); }}};
}

}  // namespace

void add_tools_to(Rules& rules) {
  rules.picture([](const World& world, const Look& /*look*/, Picture& picture) {
    for (Picture::Tool& tool : colony_tools(world)) picture.tools.push_back(std::move(tool));
  });
}

}  // namespace isotick::colony
