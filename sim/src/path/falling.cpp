#include "path/falling.hpp"

#include "path/thing_index.hpp"
#include "path/trips.hpp"

namespace isotick::path::walk {
namespace {

MovementClass movement_of(const World& world, Entity thing) {
  const auto* walker = world.find<Walker>(thing);
  return walker != nullptr ? walker->movement_class : MovementClass::Ordinary;
}

void settle(World& world, Entity thing) {
  const auto* position = world.find<Position>(thing);
  if (position != nullptr && !ground(world, movement_of(world, thing)).standable(position->tile)) {
    place(world, thing, position->tile);
  }
}

void topple_tree(World& world, Tile tile) {
  const terrain::Ground here = terrain::of(world).ground();
  if (here.kind(tile) != terrain::TileKind::Tree || here.supported(tile)) return;

  terrain::set_tile(world, tile, terrain::TileKind::Open);
  world.emit(TileFell{terrain::TileKind::Tree, tile, landing(world, tile)});
}

/// While a map has nowhere to stand, everything on it is buried. So the first thing speaks for all.
void unbury(World& world) {
  if (world.count<Position>() == 0) return;

  const Tile first = (*world.each<Position>().begin()).value.tile;
  if (terrain::of(world).ground().standable(first) || !nearest_standable(world, first)) return;
  for (const auto [thing, position] : world.each<Position>()) settle(world, thing);
}

/// Whether a tile can be stood on depends on it and the one under it, and on nothing else.
void settle_around(World& world, const terrain::TileChanged& change) {
  for (const Tile tile : {change.at, change.at.above()}) {
    topple_tree(world, tile);
    for (const Entity thing : things_at(world, tile)) settle(world, thing);
  }
  unbury(world);
}

void enter_map(World& world, Entity thing) {
  ISOTICK_ASSERT(terrain::of(world).size().tiles() > 0,
                 "call terrain::set_map before giving anything a Position");

  Tile& tile = world.edit<Position>(thing).tile;
  tile = landing(world, tile, movement_of(world, thing));
  if (auto* index = world.cache_if_built<ThingIndex>()) index->add(thing, tile);
}

void cease_walking(World& world, Entity thing) {
  stop(world, thing);
  forget_motion(world, thing);
}

void leave_map(World& world, Entity thing) {
  cease_walking(world, thing);

  // Built now if need be: built by a later observer, it would keep a thing that is on its way out.
  world.cache<ThingIndex>().remove(thing, world.get<Position>(thing).tile);
}

}  // namespace

void add_falling_to(Rules& rules) {
  rules.on_event<terrain::TileChanged>(settle_around);
  rules.on_add<Position>(enter_map);
  rules.on_remove<Position>(leave_map);
  rules.on_add<Walker>(settle);
  rules.on_remove<Walker>(cease_walking);
}

}  // namespace isotick::path::walk

namespace isotick::path {

Tile landing(const World& world, Tile tile, MovementClass movement) {
  const terrain::Ground below = ground(world, movement);

  tile = below.size().clamp(tile);
  while (below.air(tile) && below.open(tile.below())) tile = tile.below();

  if (below.standable(tile)) return tile;
  if (const std::optional<Tile> aside = nearest_standable(world, tile, movement)) return *aside;
  return movement == MovementClass::Ordinary ? tile : landing(world, tile);
}

void place(World& world, Entity entity, Tile tile) {
  const Tile from = world.get<Position>(entity).tile;
  const Tile to = landing(world, tile, walk::movement_of(world, entity));
  if (to == from) return;

  walk::set_position(world, entity, to);
  walk::forget_motion(world, entity);
  if (world.has<Trip>(entity)) walk::search_again(world, entity);

  world.emit(Displaced{entity, from, to});
}

}  // namespace isotick::path
