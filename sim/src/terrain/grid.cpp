#include <algorithm>

#include <fmt/core.h>

#include <isotick/terrain/grid.hpp>

namespace isotick::terrain {

Tile Size::clamp(Tile tile) const {
  ISOTICK_ASSERT(tiles() > 0, "the world has no map; call terrain::set_map as the match starts");
  return {std::clamp(tile.x, 0, width - 1), std::clamp(tile.y, 0, height - 1),
          std::clamp(tile.z, 0, depth - 1)};
}

Result<Size> checked_size(std::int64_t width, std::int64_t height, std::int64_t depth) {
  const auto refuse = [&](const std::string& cause) {
    return Error{fmt::format("a map of {} x {} x {} {}", width, height, depth, cause)};
  };
  const auto refuse_over = [&](std::int64_t limit, const char* unit) {
    return refuse(fmt::format("is over the limit of {} {}", limit, unit));
  };

  if (width < 1 || height < 1 || depth < 1) return refuse("is empty; each side is at least 1");
  if (width > max_side || height > max_side) return refuse_over(max_side, "tiles a side");
  if (depth > max_depth) return refuse_over(max_depth, "levels");
  if (width * height > max_columns) return refuse_over(max_columns, "tiles a level");
  if (width * height * depth > max_tiles) return refuse_over(max_tiles, "tiles");

  return Size{static_cast<std::int32_t>(width), static_cast<std::int32_t>(height),
              static_cast<std::int32_t>(depth)};
}

Grid::Grid(Size size, TileKind fill)
    : size_{*checked_size(size.width, size.height, size.depth)}, tiles_(size.tiles(), fill) {}

}  // namespace isotick::terrain
