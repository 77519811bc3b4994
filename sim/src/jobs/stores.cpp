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

}  // namespace

bool is_spare(const World& world, Entity item) {
  const Item* found = find_placed<Item>(world, item);
  if (found == nullptr) return false;

  const Storage* storage = world.find<Storage>(found->holder);
  if (storage != nullptr && storage->use == StorageUse::Input) return false;
  if (!found->reserved_by) return true;

  const Haul* haul = world.find<Haul>(found->reserved_by);
  return haul != nullptr && !haul->is_delivery() && !world.get<Job>(found->reserved_by).worker;
}

void Stores::refile(const World& world, Entity entity) {
  chores_.erase(entity);
  withdraw_item(entity);
  refile_storage(world, entity);
  file_item(world, entity);

  if (const Storage* storage = find_placed<Storage>(world, entity)) {
    all_.insert({tile_of(world, entity), entity});
    if (!storage->starting_items.empty()) chores_.insert(entity);
  }
}

void Stores::withdraw_item(Entity item) {
  const ItemCard* filed = items_.find(item);
  if (filed == nullptr) return;

  const ItemCard& card = *filed;
  all_.erase({card.tile, item});
  untidy_.erase(item);

  if (card.is_spare) {
    Spots& spots = spare_[card.turf][card.kind];
    spots.erase({card.tile, item});
    if (spots.empty()) erase_nested(spare_, card.turf, card.kind);
  }
  if (card.storage) unbook(card.storage);
  items_.erase(item);
}

void Stores::file_item(const World& world, Entity item) {
  const Item* found = find_placed<Item>(world, item);
  if (found == nullptr) return;

  const Tile tile = tile_of(world, item);
  const ItemCard card{.turf = {owner_of(world, item), region_at(world, tile)},
                      .tile = tile,
                      .kind = found->kind,
                      .storage = found->holder,
                      .is_spare = is_spare(world, item)};
  items_.put(item, card);
  all_.insert({tile, item});
  if (card.is_spare) spare_[card.turf][card.kind].insert({tile, item});

  const Storage* storage = find_placed<Storage>(world, card.storage);
  const bool is_out_of_place = storage == nullptr || storage->use == StorageUse::Output;
  if (is_out_of_place && !found->reserved_by) untidy_.insert(item);
  if (!card.storage) return;

  if (storage == nullptr || tile_of(world, card.storage) != tile) chores_.insert(item);
  book(card.storage);
}

void Stores::refile_storage(const World& world, Entity storage) {
  std::optional<StorageCard> card;
  if (const Storage* found = find_placed<Storage>(world, storage)) {
    const Tile tile = tile_of(world, storage);
    card = StorageCard{.turf = {owner_of(world, storage), region_at(world, tile)},
                       .tile = tile,
                       .accepts = found->accepts,
                       .capacity = found->capacity,
                       .is_general = found->use == StorageUse::General};
  }
  const StorageCard* filed = storages_.find(storage);
  if (filed != nullptr ? card == *filed : !card) return;

  Shelf& shelf = shelves_[storage.id()];

  if (shelf.card) count_storage(storage, shelf, false);
  storages_.erase(storage);
  if (card) storages_.put(storage, std::move(*card));

  shelf.card = storages_.find(storage);
  if (shelf.card) count_storage(storage, shelf, true);
  recount(storage);
}

void Stores::count_storage(Entity storage, Shelf& shelf, bool is_there) {
  const StorageCard& card = *shelf.card;
  if (!is_there) all_.erase({card.tile, storage});
  if (!card.is_general) return;

  std::uint32_t& here = depots_[card.turf][card.accepts].storages;
  std::uint32_t& anywhere = storage_counts_[card.turf.owner][card.accepts];
  if (is_there) {
    ++here;
    ++anywhere;
    return;
  }

  set_room(storage, shelf, 0);
  if (--here == 0) erase_nested(depots_, card.turf, card.accepts);
  if (--anywhere == 0) erase_nested(storage_counts_, card.turf.owner, card.accepts);
}

void Stores::set_room(Entity storage, Shelf& shelf, std::uint32_t room) {
  if (room == shelf.room) return;

  Depot& depot = depots_[shelf.card->turf][shelf.card->accepts];
  if (shelf.room == 0) depot.with_room.insert({shelf.card->tile, storage});
  if (room == 0) depot.with_room.erase({shelf.card->tile, storage});

  depot.room = depot.room - shelf.room + room;
  shelf.room = room;
}

void Stores::recount(Entity storage) {
  Shelf& shelf = shelves_[storage.id()];

  if (shelf.card && shelf.card->is_general) {
    set_room(storage, shelf, shelf.card->capacity - std::min(shelf.taken, shelf.card->capacity));
  }
  if (!shelf.card && shelf.taken == 0) shelves_.erase(storage.id());
}

void Stores::book(Entity storage) {
  ++shelves_[storage.id()].taken;
  recount(storage);
}

void Stores::unbook(Entity storage) {
  --shelves_[storage.id()].taken;
  recount(storage);
}

std::vector<const Spots*> Stores::spare(Turf turf, const std::vector<ItemKind>& kinds) const {
  std::vector<const Spots*> pools;
  for (const auto& [kind, spots] : found_or_empty(spare_, turf)) {
    if (admits(kinds, kind)) pools.push_back(&spots);
  }
  return pools;
}

std::vector<const Spots*> Stores::room(Turf turf, const ItemKind& kind) const {
  std::vector<const Spots*> pools;
  for (const auto& [accepts, depot] : found_or_empty(depots_, turf)) {
    if (depot.room > 0 && admits(accepts, kind)) pools.push_back(&depot.with_room);
  }
  return pools;
}

bool Stores::is_stored_only_elsewhere(Turf turf, const ItemKind& kind) const {
  const auto any_accepts = [&](const auto& by_accepted_kinds) {
    return std::any_of(by_accepted_kinds.begin(), by_accepted_kinds.end(),
                       [&](const auto& entry) { return admits(entry.first, kind); });
  };
  return !any_accepts(found_or_empty(depots_, turf)) &&
         any_accepts(found_or_empty(storage_counts_, turf.owner));
}

std::uint32_t Stores::taken(Entity storage) const {
  return found_or_empty(shelves_, storage.id()).taken;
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
