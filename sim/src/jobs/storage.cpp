#include "jobs/storage.hpp"

#include "jobs/claims.hpp"
#include "jobs/index.hpp"

namespace isotick::jobs {
namespace {

std::vector<Entity> held_on(const World& world, Entity storage, Tile tile) {
  std::vector<Entity> things = path::things_at(world, tile);
  std::erase_if(things, [&](Entity thing) {
    const Item* item = world.find<Item>(thing);
    return item == nullptr || item->holder != storage;
  });
  return things;
}

std::vector<Entity> hauls_bound_for(const World& world, Entity storage, Tile tile) {
  std::vector<Entity> hauls = look_up(world).listings.destinations().entities_at(tile);
  std::erase_if(hauls, [&](Entity haul) { return world.get<Haul>(haul).storage != storage; });
  return hauls;
}

/// Spawns an item on a storage's tile, and in it if it fits.
Entity spawn_into(World& world, Entity storage, Owner owner, const ItemKind& kind) {
  const bool fits = has_room_for(world, storage, kind);

  const Entity item = spawn_item(world, owner, tile_of(world, storage), kind);
  if (fits && find_placed<Item>(world, item) && find_placed<Storage>(world, storage)) {
    change<Item>(world, item).holder = storage;
  }
  return item;
}

void make_starting_items(World& world, Entity storage) {
  std::uint32_t allowed = max_starting_items;
  for (const Amount& amount : std::exchange(change<Storage>(world, storage).starting_items, {})) {
    for (std::uint32_t made = 0; made < amount.count && allowed > 0; ++made, --allowed) {
      if (find_placed<Storage>(world, storage) == nullptr) return;
      produce_into(world, storage, owner_of(world, storage), amount.kind);
    }
  }
}

}  // namespace

void do_storage_chore(World& world, Entity entity) {
  if (find_placed<Storage>(world, entity)) make_starting_items(world, entity);

  const Item* item = find_placed<Item>(world, entity);
  if (item == nullptr || !item->holder) return;

  const bool is_inside = find_placed<Storage>(world, item->holder) != nullptr &&
                         tile_of(world, item->holder) == tile_of(world, entity);
  if (!is_inside) change<Item>(world, entity).holder = {};
}

void produce_into(World& world, Entity storage, Owner owner, const ItemKind& kind) {
  const Tile at = tile_of(world, storage);
  world.emit(ItemProduced{kind, spawn_into(world, storage, owner, kind), at});
}

bool has_room_for(const World& world, Entity storage, const ItemKind& kind) {
  const Storage* found = find_placed<Storage>(world, storage);
  return found != nullptr && admits(found->accepts, kind) &&
         look_up(world).stores.taken(storage) < found->capacity;
}

void call_off_hauls_to(World& world, Entity storage) {
  if (find_placed<Storage>(world, storage) == nullptr) return;

  const std::vector<Entity> hauls = hauls_bound_for(world, storage, tile_of(world, storage));
  for (const Entity haul : hauls) change<Haul>(world, haul).storage = {};
  for (const Entity haul : hauls) release(world, haul);
}

void shut_storage(World& world, Entity storage) {
  for (const Entity item : contents(world, storage)) change<Item>(world, item).holder = {};
  call_off_hauls_to(world, storage);
}

void follow_storage(World& world, const path::Displaced& move) {
  for (const Entity haul : hauls_bound_for(world, move.entity, move.from)) touch(world, haul);
  for (const Entity item : held_on(world, move.entity, move.to)) touch(world, item);

  for (const Entity item : held_on(world, move.entity, move.from)) {
    if (world.has<path::Position>(item)) path::place(world, item, move.to);
  }
}

std::vector<Entity> contents(const World& world, Entity storage) {
  if (find_placed<Storage>(world, storage) == nullptr) return {};
  return held_on(world, storage, tile_of(world, storage));
}

Entity spawn_item(World& world, Owner owner, Tile at, ItemKind kind) {
  return world.spawn(Owned{owner}, path::Position{at}, Item{std::move(kind)});
}

Entity spawn_storage(World& world, Owner owner, Tile at, Storage storage) {
  return world.spawn(Owned{owner}, path::Position{at}, std::move(storage));
}

void produce(World& world, Owner owner, Tile at, const ItemKind& kind) {
  const Tile landing = path::landing(world, at);
  world.emit(ItemProduced{kind, spawn_item(world, owner, landing, kind), landing});
}

}  // namespace isotick::jobs
