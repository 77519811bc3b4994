#include "path/wall_guard.hpp"

#include <algorithm>

namespace isotick::path::walk {
namespace {

constexpr Fixed half_tile = Fixed::ratio(1, 2);

/// A diagonal move climbs two levels at most.
constexpr int steepest_slope = 2;

std::int64_t tile_holding(Fixed coordinate) {
  return (coordinate + half_tile).floor();
}

/// A step as one axis sees it.
struct AxisStep {
  Fixed from;
  Fixed to;

  /// Which way it has yet to go from `tile`: -1, 0 or 1.
  [[nodiscard]] std::int32_t way(std::int32_t tile) const {
    return static_cast<std::int32_t>(std::clamp<std::int64_t>(tile_holding(to) - tile, -1, 1));
  }

  /// The share of the step after which it leaves `tile`.
  [[nodiscard]] Fixed leaves(std::int32_t tile) const {
    if (way(tile) == 0) return Fixed::max();
    return (Fixed{tile} + half_tile * way(tile) - from) / (to - from);
  }
};

std::optional<Tile> step_by(const terrain::Ground& ground, Tile from, Tile offset) {
  const auto found = std::find(terrain::offsets.begin(), terrain::offsets.end(), offset);
  return ground.step(from, static_cast<terrain::Direction>(found - terrain::offsets.begin()));
}

/// Through the very corner of a column, both axes leave it at once, which takes a diagonal move.
std::optional<Tile> cross_columns(const terrain::Ground& ground, Tile from, AxisStep x,
                                  AxisStep y) {
  std::optional<Tile> at = from;
  while (at && (x.way(at->x) != 0 || y.way(at->y) != 0)) {
    const Fixed x_leaves = x.leaves(at->x);
    const Fixed y_leaves = y.leaves(at->y);
    const Tile offset{x_leaves <= y_leaves ? x.way(at->x) : 0,
                      y_leaves <= x_leaves ? y.way(at->y) : 0, 0};
    at = step_by(ground, *at, offset);
  }
  return at;
}

std::optional<Tile> climb(const terrain::Ground& ground, Tile from, AxisStep z) {
  std::optional<Tile> at = from;
  while (at && z.way(at->z) != 0) at = step_by(ground, *at, {0, 0, z.way(at->z)});
  return at;
}

}  // namespace

std::optional<Place> sweep(const terrain::Ground& ground, Place from, Vec3 to) {
  const Vec3 step = to - from.point;
  const bool is_steep = abs(step.z) > steepest_slope * (abs(step.x) + abs(step.y));

  std::optional<Tile> tile =
      cross_columns(ground, from.tile, {from.point.x, to.x}, {from.point.y, to.y});
  if (tile && is_steep) tile = climb(ground, *tile, {from.point.z, to.z});
  if (!tile) return std::nullopt;

  const Fixed floor = Fixed{tile->z} - half_tile;
  return Place{*tile, {to.x, to.y, std::clamp(to.z, floor, floor + 1 - Fixed::epsilon())}};
}

bool holds(Tile tile, Vec3 point) {
  return tile_holding(point.x) == tile.x && tile_holding(point.y) == tile.y &&
         tile_holding(point.z) == tile.z;
}

}  // namespace isotick::path::walk
