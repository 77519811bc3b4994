#include "colony/marking.hpp"

#include <algorithm>

namespace isotick::colony {
namespace {

std::int64_t tile_count(const OrderArea& area) {
  return std::int64_t{area.high.x - area.low.x + 1} * (area.high.y - area.low.y + 1) *
         (area.high.z - area.low.z + 1);
}

}  // namespace

Result<OrderArea> area_of(const World& world, Tile at, const std::optional<Tile>& to) {
  const Tile far = to.value_or(at);
  const OrderArea box{{std::min(at.x, far.x), std::min(at.y, far.y), std::min(at.z, far.z)},
                      {std::max(at.x, far.x), std::max(at.y, far.y), std::max(at.z, far.z)}};

  const terrain::Size size = terrain::of(world).size();
  if (size.tiles() == 0 || !box.contains(size.clamp(box.low))) {
    return Error{"the order " + in_words(box) + " is outside the map"};
  }
  return OrderArea{size.clamp(box.low), size.clamp(box.high)};
}

std::string in_words(const OrderArea& area) {
  if (area.low == area.high) return "at " + to_string(area.low);
  return "from " + to_string(area.low) + " to " + to_string(area.high);
}

Result<std::vector<Tile>> tiles_to_mark(const World& world, Owner owner, Tile at,
                                        const std::optional<Tile>& to, const Marking& marking) {
  const Result<OrderArea> area = area_of(world, at, to);
  if (!area) return area.error();

  if (tile_count(*area) > max_tiles_per_order) {
    return Error{"one order may cover at most " + std::to_string(max_tiles_per_order) +
                 " tiles; mark a smaller box"};
  }

  const std::size_t open_jobs = std::min<std::size_t>(world.count<jobs::Job>(), max_open_jobs);
  std::vector<Tile> tiles;
  bool any_suits = false;
  const terrain::Grid& grid = terrain::of(world).grid();
  std::array<bool, 256> unsuited_kinds{};
  for (Tile tile = area->low; tile.z <= area->high.z; ++tile.z) {
    for (tile.y = area->low.y; tile.y <= area->high.y; ++tile.y) {
      const terrain::TileKind* row = &grid.tiles()[grid.size().index({0, tile.y, tile.z})];
      for (tile.x = area->low.x; tile.x <= area->high.x; ++tile.x) {
        bool& is_unsuited_kind = unsuited_kinds[static_cast<std::uint8_t>(row[tile.x])];
        if (is_unsuited_kind) continue;
        if (!marking.suits(tile)) {
          is_unsuited_kind = marking.goes_by_kind;
          continue;
        }
        any_suits = true;
        if (!jobs::mark_at(world, owner, tile)) tiles.push_back(tile);
      }
      if (tiles.size() * marking.jobs_per_tile > max_open_jobs - open_jobs) {
        return Error{"orders may keep at most " + std::to_string(max_open_jobs) +
                     " jobs open; mark a smaller box, or cancel some"};
      }
    }
  }

  const std::string wanted{marking.wanted};
  if (!any_suits) return Error{"there is no " + wanted + " " + in_words(*area)};
  if (tiles.empty()) return Error{"every " + wanted + " " + in_words(*area) + " is marked already"};
  return tiles;
}

}  // namespace isotick::colony
