#include "path/footings.hpp"

namespace isotick::path::walk {

Footings::Footings(const World& world, MovementClass movement)
    : ground_{path::ground(world, movement)},
      size_{ground_.size()},
      revision_{terrain::of(world).revision()},
      columns_(size_.columns()) {}

bool Footings::catch_up(const terrain::Terrain& terrain) {
  const auto changes = terrain.changes_since(revision_);
  if (!changes) return false;

  for (const terrain::TileChanged& change : *changes) column(change.at.x, change.at.y) = {};
  revision_ = terrain.revision();
  return true;
}

Cost Footings::ask_the_rule(Tile from, Tile to) {
  const std::optional<Cost> cost = ground_.move_cost(from, to);
  if (!cost) return 0;

  for (const Tile beside : {Tile{to.x, from.y, from.z}, Tile{from.x, to.y, from.z}}) {
    for (const Tile tile : {beside.below(), beside.above(), beside}) learn(tile);
  }
  learn(from);
  learn(to);
  return *cost;
}

/// Two neighbours a level apart are joined if each has air above it, and rock under the upper one.
void Footings::learn(Tile tile) {
  if (!ground_.standable(tile)) return;

  const bool can_step = ground_.air(tile.above()) && (tile.z == 0 || ground_.solid(tile.below()));
  Footing& footing = column(tile.x, tile.y);
  footing.z = static_cast<std::uint8_t>(tile.z);
  footing.weight = ground_.traits(tile).weight & 0x3F;
  footing.reach = can_step ? 2 : 1;
}

void FootingsByClass::catch_up() {
  for (std::optional<Footings>& footings : by_class_) {
    if (footings && !footings->catch_up(terrain::of(*world_))) footings.reset();
  }
}

}  // namespace isotick::path::walk
