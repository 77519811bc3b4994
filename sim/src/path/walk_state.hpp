#pragma once

// What walking keeps beside its public components. What changes on every tick is small, and lies
// apart from the routes, so that hashing a tick reads little.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include <isotick/path/walking.hpp>

namespace isotick::path::walk {

/// One move in a byte: up to a tile along x and y, and up to two levels, as a diagonal may climb.
enum class Heading : std::uint8_t { Stand = 22, Last = 44 };

inline constexpr auto heading_offsets = [] {
  std::array<Tile, static_cast<std::size_t>(Heading::Last) + 1> offsets;
  for (std::int32_t code = 0; Tile & offset : offsets) {
    offset = {code % 3 - 1, code / 3 % 3 - 1, code / 9 - 2};
    ++code;
  }
  return offsets;
}();

[[nodiscard]] constexpr Tile offset_of(Heading heading) {
  return heading_offsets[static_cast<std::size_t>(heading)];
}

[[nodiscard]] constexpr Tile operator+(Tile tile, Heading heading) {
  const Tile offset = offset_of(heading);
  return {tile.x + offset.x, tile.y + offset.y, tile.z + offset.z};
}

[[nodiscard]] constexpr Heading opposite(Heading heading) {
  return static_cast<Heading>(static_cast<int>(Heading::Last) - static_cast<int>(heading));
}

/// `Stand` if no one move could join them.
[[nodiscard]] constexpr Heading heading_between(Tile from, Tile to) {
  const std::int64_t x = std::int64_t{to.x} - from.x + 1;
  const std::int64_t y = std::int64_t{to.y} - from.y + 1;
  const std::int64_t z = std::int64_t{to.z} - from.z + 2;
  if (x < 0 || x > 2 || y < 0 || y > 2 || z < 0 || z > 4) return Heading::Stand;
  return static_cast<Heading>(x + 3 * y + 9 * z);
}

/// A walker on a trip has either this or `Searching`, unless its mover wants no route.
struct KeptRoute {
  Bytes headings;

  /// `Stand` past the end.
  [[nodiscard]] Heading at(std::size_t index) const {
    return index < headings.size() ? Heading{headings[index]} : Heading::Stand;
  }
};
ISOTICK_FIELDS(KeptRoute, headings);

struct Searching {
  Tick since = 0;
};
ISOTICK_FIELDS(Searching, since);

/// A stride counts distance in parts of a `Cost`, so that ordinary speeds are exact.
inline constexpr std::int32_t parts_per_cost = 1 << 16;

/// The stock mover's walker, from setting off until it has stood for a tick. It crosses into the
/// next tile half way between the centres.
struct Stride {
  std::int32_t along = 0;  ///< From its tile's centre: negative before it, and positive past it.
  std::int32_t pace = 0;   ///< What a tick adds to `along`.
  std::uint32_t moves_made = 0;
  std::uint16_t cost = 1;
  std::uint16_t last_cost = 1;
  Heading heading = Heading::Stand;
  Heading last_heading = Heading::Stand;
  bool rethink = true;  ///< Its plans changed after it chose `heading`.
};
ISOTICK_FIELDS(Stride, along, pace, moves_made, cost, last_cost, heading, last_heading, rethink);

/// A walker on a trip under a game's own mover.
struct Steering {
  Tile passed;  ///< The last tile of its route that it was on.
  std::uint32_t moves_made = 0;
  std::uint8_t guard_hits = 0;  ///< Since it last got on along its route.
};
ISOTICK_FIELDS(Steering, passed, moves_made, guard_hits);

/// Where in its tile a game's own mover left a walker.
struct Point {
  Vec3 previous;
  Vec3 current;
  Tick moved_at = 0;
};
ISOTICK_FIELDS(Point, previous, current, moved_at);

struct SearchCount {
  std::uint64_t started = 0;
};
ISOTICK_FIELDS(SearchCount, started);

/// By `MoverKind`. The stock mover has no `propose`.
struct Movers {
  std::vector<Mover> by_kind;
};

[[nodiscard]] const Mover& mover_of(const World& world, const Walker& walker);

[[nodiscard]] inline Fixed bounded_speed(const Walker& walker) {
  return std::clamp(walker.speed, Fixed{}, Fixed{max_tiles_per_tick});
}

}  // namespace isotick::path::walk
