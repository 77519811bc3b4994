#pragma once

#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

#include "jobs/crews.hpp"

namespace isotick::jobs {

/// The part of the `Index` that knows which items are to be had, and where there is room.
class Stores {
 public:
  /// Brings one entity up to date.
  void refile(const World& world, Entity entity);

  /// Notes that an item or a put-away takes up room in a storage, or no longer does.
  void book(Entity storage);
  void unbook(Entity storage);

  /// The items of these kinds that a delivery may take.
  [[nodiscard]] std::vector<const Spots*> spare(Turf turf,
                                                const std::vector<ItemKind>& kinds) const;

  /// The general storages that accept a kind and have room that nobody has reserved.
  [[nodiscard]] std::vector<const Spots*> room(Turf turf, const ItemKind& kind) const;

  /// Whether the owner has general storage for a kind, but none of it in this region.
  [[nodiscard]] bool is_stored_only_elsewhere(Turf turf, const ItemKind& kind) const;

  /// The items in a storage, and those that have room reserved there.
  [[nodiscard]] std::uint32_t taken(Entity storage) const;

  [[nodiscard]] std::uint32_t spare_count(Turf turf) const;
  [[nodiscard]] std::uint64_t free_room(Turf turf) const;

  /// Every item and storage on the map.
  [[nodiscard]] const Spots& all() const { return all_; }

  /// Items that should be put away, and have no haul for it.
  [[nodiscard]] const EntitySet& untidy() const { return untidy_; }

  /// Storages that have yet to get their starting items, and items that have left their storage.
  [[nodiscard]] const EntitySet& chores() const { return chores_; }

 private:
  struct ItemCard {
    Turf turf;
    Tile tile;
    ItemKind kind;
    Entity storage;
    bool is_spare = false;
  };

  struct StorageCard {
    Turf turf;
    Tile tile;
    std::vector<ItemKind> accepts;
    std::uint32_t capacity = 0;
    bool is_general = false;

    bool operator==(const StorageCard&) const = default;
  };

  /// Outlives its storage for as long as anything still refers to that.
  struct Shelf {
    const StorageCard* card = nullptr;
    std::uint32_t taken = 0;
    std::uint32_t room = 0;  ///< As filed.
  };

  /// The general storages of a turf that accept the same kinds.
  struct Depot {
    std::uint32_t storages = 0;
    std::uint64_t room = 0;
    Spots with_room;
  };

  void withdraw_item(Entity item);
  void file_item(const World& world, Entity item);
  void refile_storage(const World& world, Entity storage);
  void count_storage(Entity storage, Shelf& shelf, bool is_there);
  void set_room(Entity storage, Shelf& shelf, std::uint32_t room);
  void recount(Entity storage);

  Cards<ItemCard> items_;
  Cards<StorageCard> storages_;
  std::unordered_map<std::uint64_t, Shelf> shelves_;
  std::map<Turf, std::map<ItemKind, Spots>> spare_;
  std::map<Turf, std::map<std::vector<ItemKind>, Depot>> depots_;
  std::map<Owner, std::map<std::vector<ItemKind>, std::uint32_t>> storage_counts_;
  Spots all_;
  EntitySet untidy_;
  EntitySet chores_;
};

/// Whether a delivery may take this item: it lies still, and at most waits to be put away.
[[nodiscard]] bool is_spare(const World& world, Entity item);

}  // namespace isotick::jobs
