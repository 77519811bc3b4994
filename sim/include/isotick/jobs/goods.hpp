#pragma once

// Items, storage and workstations. Add one of these components to an entity with a
// `path::Position`, or remove it, and the job board follows. To change one, add it again. An entity
// without `Owned` belongs to owner 0.

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include <isotick/jobs/name.hpp>
#include <isotick/terrain/tile.hpp>
#include <isotick/world/world.hpp>

namespace isotick::jobs {

using terrain::Tile;

using ItemKind = Name<struct ItemKindTag>;
using RecipeName = Name<struct RecipeTag>;

/// The most items that one job uses or makes.
inline constexpr std::uint32_t max_items_per_job = 1024;

/// The most items that one storage starts with.
inline constexpr std::uint32_t max_starting_items = 65536;

struct Amount {
  ItemKind kind;
  std::uint32_t count = 1;
};
ISOTICK_FIELDS(Amount, kind, count);

/// One thing that can be carried. A game sets only its kind.
struct Item {
  ItemKind kind;
  Entity holder;       ///< A storage, or the worker that carries it. None while it is loose.
  Entity reserved_by;  ///< The haul that is to move it, or the job that it was delivered to.
};
ISOTICK_FIELDS(Item, kind, holder, reserved_by);

enum class StorageUse : std::uint8_t {
  General,  ///< Loose items are put away here, and any job may take them.
  Input,    ///< Holds what its workstation is about to use, and nothing else may take that.
  Output,   ///< Holds what a workstation made, until it is put away or needed.
};
ISOTICK_ENUM(StorageUse, General, Input, Output);

struct Storage {
  std::vector<ItemKind> accepts;  ///< Every kind, if empty.
  std::uint32_t capacity = 20;
  std::vector<Amount> starting_items;  ///< Become items on the next tick. Any excess is loose.
  StorageUse use = StorageUse::General;
};
ISOTICK_FIELDS(Storage, accepts, capacity, starting_items, use);

struct Recipe {
  std::vector<Amount> inputs;
  std::vector<Amount> outputs;
  std::uint32_t work_ticks = 120;
  bool game_spawns_outputs = false;  ///< On `ProcessCompleted`. The board then makes none.
};
ISOTICK_FIELDS(Recipe, inputs, outputs, work_ticks, game_spawns_outputs);

/// Runs a recipe, a batch at a time, with a worker on its own tile.
struct Workstation {
  RecipeName recipe;
  std::optional<std::uint32_t> batches;  ///< Still to make, or for ever. May be edited in place.
  Entity input;   ///< A storage for its inputs. Without one they are laid on its tile.
  Entity output;  ///< A storage for its outputs. Without one they are left loose.
  Entity job;     ///< The batch in hand, which the board sets.
};
ISOTICK_FIELDS(Workstation, recipe, batches, input, output, job);

/// Each spawns an entity with that component, a `path::Position` and `Owned`.
Entity spawn_item(World& world, Owner owner, Tile at, ItemKind kind);
Entity spawn_storage(World& world, Owner owner, Tile at, Storage storage = {});
Entity spawn_workstation(World& world, Owner owner, Tile at, Workstation workstation);

/// Spawns an item as the yield of some work, and emits `ItemProduced`.
void produce(World& world, Owner owner, Tile at, const ItemKind& kind);

/// Adds content to one world's state, as a scenario file does. Names are unique, in any case.
Result<ItemKind> declare_item(World& world, std::string_view name);
Result<RecipeName> declare_recipe(World& world, std::string_view name, Recipe recipe);

/// Content that was registered or declared, ignoring case. The error offers the nearest name.
Result<ItemKind> item_named(const World& world, std::string_view name);
Result<RecipeName> recipe_named(const World& world, std::string_view name);

/// Null if there is none of that name.
[[nodiscard]] const Recipe* find_recipe(const World& world, const RecipeName& name);

/// How many items there are of each kind, wherever they are. Known kinds with none count 0.
[[nodiscard]] std::map<ItemKind, std::uint32_t> count_items(const World& world);

/// What a storage holds, by ascending id.
[[nodiscard]] std::vector<Entity> contents(const World& world, Entity storage);

/// An owner's goods in sum.
struct Stock {
  std::uint32_t spare_items = 0;     ///< That a new job could be given.
  std::uint32_t homeless_items = 0;  ///< Loose, with no storage found for them.
  std::uint32_t missing_items = 0;   ///< That jobs wait for, with none found.
  std::uint64_t free_room = 0;       ///< In general storage.
};

/// Of the region that `at` is in.
[[nodiscard]] Stock stock_near(const World& world, Owner owner, Tile at);

}  // namespace isotick::jobs
