#include "jobs/stores.hpp"

namespace isotick::jobs {
namespace {

/// The value under a key, or an empty one.
template <class Map>
const typename Map::mapped_type& found_or_empty(const Map& map, const typename Map::key_type& key) {
  static const typename Map::mapped_type empty{};
  const auto entry = map.find(key);
  return entry != map.end() ? entry->second : empty;
}

template <class Map, class Key>
void erase_nested(Map& map, const typename Map::key_type& outer, const Key& inner) {
  const auto entry = map.find(outer);
  entry->second.erase(inner);
  if (entry->second.empty()) map.erase(entry);
}

/// Whether a delivery may take an item that is on the map: at most it waits to be put away.
bool is_spare(const World& world, const Item& item, const Storage* storage) {
  if (storage != nullptr && storage->use == StorageUse::Input) return false;
  if (!item.reserved_by) return true;

  const Haul* haul = world.find<Haul>(item.reserved_by);
  return haul != nullptr && !haul->is_delivery() && !world.get<Job>(item.reserved_by).worker;
}

void set_membership(EntitySet& set, Entity entity, bool is_member) {
  is_member ? set.insert(entity) : set.erase(entity);
}

}  // namespace

void Stores::refile(const World& world, Entity entity) {
  const bool is_goods = world.has<Item>(entity) || world.has<Storage>(entity);
  if (!is_goods && !items_.find(entity) && !storages_.find(entity) && chores_.empty()) return;

  const bool lacks_its_items = refile_storage(world, entity);
  const bool has_left_its_storage = refile_item(world, entity);
  set_membership(chores_, entity, lacks_its_items || has_left_its_storage);
}

bool Stores::refile_item(const World& world, Entity item) {
  const ItemCard* filed = items_.find(item);
  const Item* found = find_placed<Item>(world, item);
  if (found == nullptr) {
    if (filed == nullptr) return false;
    replace_card(item, *filed, {});
    items_.erase(item);
    untidy_.erase(item);
    return false;
  }

  const Tile tile = tile_of(world, item);
  ItemCard card{.storage = found->holder};
  if (is_spare(world, *found, world.find<Storage>(card.storage))) {
    card.offer = {{owner_of(world, item), region_at(world, tile)}, tile, kinds.number(found->kind)};
  }
  replace_card(item, filed != nullptr ? *filed : ItemCard{}, card);
  items_.put(item, card);

  const Storage* storage = find_placed<Storage>(world, card.storage);
  const bool is_out_of_place = storage == nullptr || storage->use == StorageUse::Output;
  set_membership(untidy_, item, is_out_of_place && !found->reserved_by);
  return card.storage && (storage == nullptr || tile_of(world, card.storage) != tile);
}

void Stores::replace_card(Entity item, const ItemCard& before, const ItemCard& after) {
  if (before.offer != after.offer) {
    if (const auto& offer = before.offer) {
      Spots& spots = spare_[offer->turf][offer->kind];
      spots.erase({offer->tile, item});
      if (spots.empty()) erase_nested(spare_, offer->turf, offer->kind);
    }
    if (const auto& offer = after.offer)
      spare_[offer->turf][offer->kind].insert({offer->tile, item});
  }

  if (before.storage != after.storage) {
    if (before.storage) unbook(before.storage);
    if (after.storage) book(after.storage);
  }
}

bool Stores::refile_storage(const World& world, Entity storage) {
  const Storage* found = find_placed<Storage>(world, storage);
  std::optional<StorageCard> card;
  if (found != nullptr && found->use == StorageUse::General) {
    const Tile tile = tile_of(world, storage);
    card = StorageCard{.turf = {owner_of(world, storage), region_at(world, tile)},
                       .tile = tile,
                       .accepts = kinds.number(found->accepts),
                       .capacity = found->capacity};
  }

  const StorageCard* filed = storages_.find(storage);
  if (filed != nullptr ? card != *filed : card.has_value()) {
    if (filed != nullptr) close_storage(storage, *filed);
    if (card) open_storage(storage, *card);
    recount(storage, 0);
  }
  return found != nullptr && !found->starting_items.empty();
}

void Stores::open_storage(Entity storage, const StorageCard& card) {
  ++depots_[card.turf][card.accepts].storages;
  ++storage_counts_[card.turf.owner][card.accepts];
  storages_.put(storage, card);
}

void Stores::close_storage(Entity storage, const StorageCard& card) {
  set_room(storage, card, shelves_[storage.id()], 0);
  if (--depots_[card.turf][card.accepts].storages == 0) {
    erase_nested(depots_, card.turf, card.accepts);
  }
  if (--storage_counts_[card.turf.owner][card.accepts] == 0) {
    erase_nested(storage_counts_, card.turf.owner, card.accepts);
  }
  storages_.erase(storage);
}

void Stores::set_room(Entity storage, const StorageCard& card, Shelf& shelf, std::uint32_t room) {
  if (room == shelf.room) return;

  Depot& depot = depots_[card.turf][card.accepts];
  if (shelf.room == 0) depot.with_room.insert({card.tile, storage});
  if (room == 0) depot.with_room.erase({card.tile, storage});
  depot.room = depot.room - shelf.room + room;
  shelf.room = room;
}

void Stores::recount(Entity storage, std::int32_t more_taken) {
  Shelf& shelf = shelves_[storage.id()];
  shelf.taken += static_cast<std::uint32_t>(more_taken);

  if (const StorageCard* card = storages_.find(storage)) {
    set_room(storage, *card, shelf, card->capacity - std::min(shelf.taken, card->capacity));
  } else if (shelf.taken == 0) {
    shelves_.erase(storage.id());
  }
}

Pools Stores::spare(Turf turf, Kinds wanted) const {
  Pools pools;
  for (const auto& [kind, spots] : found_or_empty(spare_, turf)) {
    if (admits(wanted, kind)) pools.push_back({&spots});
  }
  return pools;
}

Pools Stores::room(Turf turf, Kinds kind) const {
  Pools pools;
  for (const auto& [accepts, depot] : found_or_empty(depots_, turf)) {
    if (depot.room > 0 && admits(accepts, kind)) pools.push_back({&depot.with_room});
  }
  return pools;
}

bool Stores::is_stored_only_elsewhere(Turf turf, Kinds kind) const {
  const auto any_accepts = [&](const auto& by_accepted_kinds) {
    return std::any_of(by_accepted_kinds.begin(), by_accepted_kinds.end(),
                       [&](const auto& entry) { return admits(entry.first, kind); });
  };
  return !any_accepts(found_or_empty(depots_, turf)) &&
         any_accepts(found_or_empty(storage_counts_, turf.owner));
}

std::uint32_t Stores::taken(Entity storage) const {
  const Shelf* shelf = shelves_.find(storage.id());
  return shelf != nullptr ? shelf->taken : 0;
}

std::uint32_t Stores::spare_count(Turf turf) const {
  std::size_t count = 0;
  for (const auto& [kind, spots] : found_or_empty(spare_, turf)) count += spots.size();
  return static_cast<std::uint32_t>(count);
}

std::uint64_t Stores::free_room(Turf turf) const {
  std::uint64_t room = 0;
  for (const auto& [accepts, depot] : found_or_empty(depots_, turf)) room += depot.room;
  return room;
}

}  // namespace isotick::jobs
