#pragma once

// What lies beneath every mover: a walker changes tile only by moves of the movement rule.

#include <optional>

#include <isotick/path/walking.hpp>

namespace isotick::path::walk {

/// A point, and the tile that it is in.
struct Place {
  Tile tile;
  Vec3 point;
};

/// Follows the straight line to `to` one column at a time, up and down with the ground. A step
/// steeper than any slope needs stairs. Nothing if any move on the way is against the rule.
[[nodiscard]] std::optional<Place> sweep(const terrain::Ground& ground, Place from, Vec3 to);

/// Whether `point` is in `tile`.
[[nodiscard]] bool holds(Tile tile, Vec3 point);

}  // namespace isotick::path::walk
