#include <algorithm>
#include <bit>
#include <cstdlib>

#include <isotick/terrain/ground.hpp>

namespace isotick::terrain {

Ground Ground::imagining(Tile tile, TileKind kind) const {
  ISOTICK_ASSERT(size().contains(tile), "tile " + to_string(tile) + " is outside the map");
  Ground imagined = *this;
  imagined.imagined_at_ = tile;
  imagined.imagined_kind_ = kind;
  return imagined;
}

std::optional<Tile> Ground::straight(Tile from, std::int32_t dx, std::int32_t dy) const {
  const Tile next{from.x + dx, from.y + dy, from.z};

  if (standable(next)) return next;
  if (solid(next) && open(next.above()) && air(from.above())) return next.above();
  if (solid(from.below()) && air(next) && standable(next.below())) return next.below();
  return std::nullopt;
}

std::optional<Tile> Ground::step(Tile from, Direction direction) const {
  const Tile offset = offsets[static_cast<std::size_t>(direction)];

  if (offset.z != 0) {
    const Tile to{from.x, from.y, from.z + offset.z};
    if (open(to) && stairs(std::min(from, to))) return to;
    return std::nullopt;
  }
  if (offset.x == 0 || offset.y == 0) return straight(from, offset.x, offset.y);

  const std::optional<Tile> along_x = straight(from, offset.x, 0);
  const std::optional<Tile> along_y = straight(from, 0, offset.y);
  if (!along_x || !along_y) return std::nullopt;

  const std::optional<Tile> to = straight(*along_x, 0, offset.y);
  return to == straight(*along_y, offset.x, 0) ? to : std::nullopt;
}

Cost Ground::cost(Tile from, Tile to) const {
  const bool is_diagonal = from.x != to.x && from.y != to.y;
  return (is_diagonal ? diagonal_cost : straight_cost) *
         std::max(traits(from).weight, traits(to).weight);
}

Moves Ground::moves(Tile from) const {
  Moves found;
  if (!standable(from)) return found;

  for (std::size_t direction = 0; direction < offsets.size(); ++direction) {
    const std::optional<Tile> to = step(from, static_cast<Direction>(direction));
    if (to) found.push_back({*to, cost(from, *to)});
  }
  return found;
}

std::optional<Cost> Ground::move_cost(Tile from, Tile to) const {
  if (!standable(from) || !size().contains(to)) return std::nullopt;

  Tile offset{to.x - from.x, to.y - from.y, 0};
  if (offset == Tile{}) offset.z = to.z - from.z;

  const auto direction = std::find(offsets.begin(), offsets.end(), offset);
  if (direction == offsets.end()) return std::nullopt;
  if (step(from, static_cast<Direction>(direction - offsets.begin())) != to) return std::nullopt;
  return cost(from, to);
}

bool Ground::opens_onto(Tile from, Tile site) const {
  for (const Tile next :
       {Tile{site.x, from.y, from.z}, Tile{from.x, site.y, from.z}, Tile{from.x, from.y, site.z}}) {
    if (next == from) continue;
    if (next == site || (open(next) && opens_onto(next, site))) return true;
  }
  return false;
}

bool Ground::is_approach(Tile from, Tile site) const {
  if (!size().contains(site) || !standable(from)) return false;

  const bool is_beside = std::abs(from.x - site.x) <= 1 && std::abs(from.y - site.y) <= 1 &&
                         std::abs(from.z - site.z) <= 1;
  return is_beside && opens_onto(from, site);
}

Ground::Cube Ground::cube_around(Tile centre) const {
  const Tile low{centre.x - 1, centre.y - 1, centre.z - 2};
  const bool is_plain = imagined_at_.z < 0 && size().contains(low) &&
                        size().contains({centre.x + 1, centre.y + 1, centre.z + 1});

  // The level under the cube is read too, for what it holds up.
  std::uint64_t open_tiles = 0;
  std::uint64_t stairs_tiles = 0;
  std::uint64_t solid_tiles = 0;
  const auto read_levels = [&](auto kind_at) {
    for (std::int32_t z = low.z + 3; z >= low.z; --z) {
      for (std::int32_t y = low.y + 2; y >= low.y; --y) {
        for (std::int32_t x = low.x + 2; x >= low.x; --x) {
          const TileTraits& tile = (*table_)[kind_at(Tile{x, y, z})];
          open_tiles = 2 * open_tiles + (tile.form <= Form::Stairs && tile.weight != closed);
          stairs_tiles = 2 * stairs_tiles + (tile.form == Form::Stairs);
          solid_tiles = 2 * solid_tiles + (tile.form == Form::Solid || z < 0);
        }
      }
    }
  };

  if (is_plain) {
    read_levels([&](Tile tile) { return grid_->tiles()[size().index(tile)]; });
  } else {
    read_levels([&](Tile tile) { return kind(tile); });
  }
  return {static_cast<std::uint32_t>(open_tiles >> 9),
          static_cast<std::uint32_t>(solid_tiles | stairs_tiles | stairs_tiles >> 9)};
}

// The same rule as `is_approach`, for all 26 at once.
std::vector<Tile> Ground::approaches(Tile site) const {
  if (!size().contains(site)) return {};

  const Cube cube = cube_around(site);
  constexpr std::uint32_t centre = 1U << 13;
  std::uint32_t joined = centre;
  for (int axes = 0; axes < 3; ++axes) {
    const std::uint32_t in_line_x = joined & 0222'222'222;
    const std::uint32_t in_line_y = joined & 0070'070'070;
    const std::uint32_t in_line_z = joined & 0000'777'000;
    joined |= cube.open & (in_line_x << 1 | in_line_x >> 1 | in_line_y << 3 | in_line_y >> 3 |
                           in_line_z << 9 | in_line_z >> 9);
  }

  std::vector<Tile> found;
  found.reserve(9);
  for (std::uint32_t left = joined & cube.held_up & ~centre; left != 0; left &= left - 1) {
    const auto bit = static_cast<std::uint8_t>(std::countr_zero(left));
    found.push_back({site.x - 1 + bit % 3, site.y - 1 + bit / 3 % 3, site.z - 1 + bit / 9});
  }
  return found;
}

}  // namespace isotick::terrain
