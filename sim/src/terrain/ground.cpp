#include <algorithm>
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

std::vector<Tile> Ground::approaches(Tile site) const {
  std::vector<Tile> found;
  if (!size().contains(site)) return found;

  found.reserve(8);
  for (std::int32_t z = site.z - 1; z <= site.z + 1; ++z) {
    for (std::int32_t y = site.y - 1; y <= site.y + 1; ++y) {
      for (std::int32_t x = site.x - 1; x <= site.x + 1; ++x) {
        if (standable({x, y, z}) && opens_onto({x, y, z}, site)) found.push_back({x, y, z});
      }
    }
  }
  return found;
}

}  // namespace isotick::terrain
