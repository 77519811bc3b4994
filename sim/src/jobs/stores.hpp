#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "jobs/crews.hpp"
#include "jobs/kinds.hpp"
#include "jobs/nearest.hpp"

namespace isotick::jobs {

/// The part of the `Index` that knows which items are to be had, and where there is room.
class Stores {
 public:
  /// Brings one entity up to date.
  void refile(const World& world, Entity entity);

  /// Notes that an item or a put-away takes up room in a storage, or no longer does.
  void book(Entity storage) { recount(storage, 1); }
  void unbook(Entity storage) { recount(storage, -1); }

  /// The items of these kinds that a delivery may take.
  [[nodiscard]] Pools spare(Turf turf, Kinds wanted) const;

  /// The general storages that accept one kind and have room that nobody has reserved.
  [[nodiscard]] Pools room(Turf turf, Kinds kind) const;

  /// Whether the owner has general storage for one kind, but none of it in this region.
  [[nodiscard]] bool is_stored_only_elsewhere(Turf turf, Kinds kind) const;

  /// The items in a storage, and those that have room reserved there.
  [[nodiscard]] std::uint32_t taken(Entity storage) const;

  [[nodiscard]] std::uint32_t spare_count(Turf turf) const;
  [[nodiscard]] std::uint64_t free_room(Turf turf) const;

  /// Items that should be put away, and have no haul for it.
  [[nodiscard]] const EntitySet& untidy() const { return untidy_; }

  /// Storages that have yet to get their starting items, and items that have left their storage.
  [[nodiscard]] const EntitySet& chores() const { return chores_; }

  KindLists kinds;

 private:
  /// Where an item is on offer to deliveries.
  struct Offer {
    Turf turf;
    Tile tile;
    Kinds kind{};

    bool operator==(const Offer&) const = default;
  };

  struct ItemCard {
    std::optional<Offer> offer;
    Entity storage;
  };

  /// A general storage.
  struct StorageCard {
    Turf turf;
    Tile tile;
    Kinds accepts{};
    std::uint32_t capacity = 0;

    bool operator==(const StorageCard&) const = default;
  };

  /// Outlives its storage for as long as anything still refers to that.
  struct Shelf {
    std::uint32_t taken = 0;
    std::uint32_t room = 0;  ///< As filed.
  };

  /// The general storages of a turf that accept the same kinds.
  struct Depot {
    std::uint32_t storages = 0;
    std::uint64_t room = 0;
    Spots with_room;
  };

  /// Each says whether the entity has a chore.
  bool refile_item(const World& world, Entity item);
  bool refile_storage(const World& world, Entity storage);

  void replace_card(Entity item, const ItemCard& before, const ItemCard& after);
  void open_storage(Entity storage, const StorageCard& card);
  void close_storage(Entity storage, const StorageCard& card);
  void set_room(Entity storage, const StorageCard& card, Shelf& shelf, std::uint32_t room);
  void recount(Entity storage, std::int32_t more_taken);

  [[nodiscard]] bool admits(Kinds list, Kinds kind) const {
    return list == kind || jobs::admits(kinds[list], kinds[kind].front());
  }

  Cards<ItemCard> items_;
  Cards<StorageCard> storages_;
  FlatMap<Shelf> shelves_;
  std::map<Turf, std::map<Kinds, Spots>> spare_;
  std::map<Turf, std::map<Kinds, Depot>> depots_;
  std::map<Owner, std::map<Kinds, std::uint32_t>> storage_counts_;
  EntitySet untidy_;
  EntitySet chores_;
};

}  // namespace isotick::jobs
