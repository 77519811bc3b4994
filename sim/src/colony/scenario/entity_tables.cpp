#include <algorithm>

#include <fmt/core.h>

#include <isotick/colony/scenario.hpp>
#include <isotick/core/text.hpp>
#include <isotick/jobs/jobs.hpp>

#include "tables.hpp"

namespace isotick::colony {
namespace {

using terrain::Tile;

/// The keys of every table that places things.
struct PlacementKeys {
  std::optional<Tile> at;
  std::uint32_t count = 1;
  Owner owner{};
};
ISOTICK_FIELDS(PlacementKeys, at, count, owner);

struct ItemKeys {
  jobs::ItemKind kind;
};
ISOTICK_FIELDS(ItemKeys, kind);

struct WorkstationKeys {
  std::string recipe;
  std::optional<std::uint32_t> batches;
  std::optional<Tile> input;
  std::optional<Tile> output;
};
ISOTICK_FIELDS(WorkstationKeys, recipe, batches, input, output);

Result<> check_footing(const World& world, Tile tile) {
  const terrain::Ground ground = terrain::of(world).ground();
  if (ground.standable(tile)) return {};

  const auto [width, height, depth] = ground.size();
  if (!ground.size().contains(tile)) {
    return Error{fmt::format("{} is outside the map, which is {} x {} x {}", to_string(tile), width,
                             height, depth)};
  }

  const std::optional<Tile> nearest = path::nearest_standable(world, tile);
  return Error{fmt::format("nothing can stand at {}, which is {}{}", to_string(tile),
                           ground.air(tile) ? "in the air" : "blocked",
                           nearest ? "; the nearest place is " + to_string(*nearest) : "")};
}

/// Deals out the tiles of the largest region at random, each once before any comes again.
Result<Tile> scattered_tile(Draft& draft) {
  if (draft.region.empty()) draft.region = path::largest_region(draft.world);
  if (draft.region.empty()) return Error{"the map has nowhere to stand"};
  if (draft.tiles_left == 0) draft.tiles_left = draft.region.size();

  const std::size_t drawn = draft.scatter.below(draft.tiles_left--);
  std::swap(draft.region[drawn], draft.region[draft.tiles_left]);
  return draft.region[draft.tiles_left];
}

Result<> count_entities(Draft& draft, const Section& section, std::uint32_t count,
                        std::uint64_t entities_each) {
  entities_each = std::min<std::uint64_t>(entities_each, max_scenario_entities + 1);
  if (count * entities_each > max_scenario_entities - draft.entities) {
    return section.error("count",
                         fmt::format("this takes the scenario past its limit of {} entities",
                                     max_scenario_entities));
  }

  draft.entities += static_cast<std::uint32_t>(count * entities_each);
  return {};
}

/// Calls `spawn` for each thing that a table places. One call makes `entities_each` entities.
Result<> place_each(Draft& draft, const Section& section, std::uint64_t entities_each,
                    const std::function<Result<>(Owner, Tile)>& spawn) {
  const Result<PlacementKeys> keys = section.pick<PlacementKeys>();
  ISOTICK_TRY(keys);

  if (!keys->at && section.find("count") == nullptr) {
    return section.error("", "this " + section.name + R"( needs "at", or a "count" to scatter)");
  }
  if (keys->at) ISOTICK_TRY(section.at("at", check_footing(draft.world, *keys->at)));
  ISOTICK_TRY(count_entities(draft, section, keys->count, entities_each));

  for (std::uint32_t placed = 0; placed < keys->count; ++placed) {
    const Result<Tile> tile = keys->at ? *keys->at : section.at("count", scattered_tile(draft));
    ISOTICK_TRY(tile);
    ISOTICK_TRY(spawn(keys->owner, *tile));
  }
  return {};
}

Entity storage_of_workstation(World& world, Owner owner, const std::optional<Tile>& at,
                              jobs::StorageUse use, const std::vector<jobs::Amount>& batch) {
  if (!at) return {};

  jobs::Storage storage{.use = use};
  std::uint32_t batch_size = 0;
  for (const jobs::Amount& amount : batch) batch_size += amount.count;
  storage.capacity = std::max(storage.capacity, batch_size);
  return jobs::spawn_storage(world, owner, *at, storage);
}

/// Gives an entity a component for each key of its table that is not about placing it.
Result<> add_named_components(World& world, Entity entity, const Section& section) {
  for (const Setting& setting : section.settings) {
    if (setting.key == "at" || setting.key == "count" || setting.key == "owner") continue;

    if (setting.key == "position" || setting.key == "owned") {
      return section.error(setting.key, R"(an entity is placed with "at" and "owner")");
    }

    const Result<> added = world.add(entity, setting.key, setting.value);
    if (!added) return added.error().at(section.place(setting.line));
  }
  return {};
}

}  // namespace

Result<> read_worker(Draft& draft, Section& section) {
  ISOTICK_TRY(section.allow_only({&shape_of<PlacementKeys>()}));

  return place_each(draft, section, 1, [&](Owner owner, Tile tile) -> Result<> {
    draft.workers.push_back(jobs::spawn_worker(draft.world, owner, tile));
    return {};
  });
}

Result<> read_storage(Draft& draft, Section& section) {
  ISOTICK_TRY(section.allow_only({&shape_of<PlacementKeys>(), &shape_of<jobs::Storage>()}));
  ISOTICK_TRY(resolve_items(draft.world, section, "accepts"));
  ISOTICK_TRY(resolve_amounts(draft.world, section, "starting_items"));

  const Result<jobs::Storage> storage = section.pick<jobs::Storage>();
  ISOTICK_TRY(storage);

  std::uint64_t items = 0;
  for (const jobs::Amount& amount : storage->starting_items) items += amount.count;
  if (items > jobs::max_starting_items) {
    return section.error("starting_items", fmt::format("a storage starts with at most {} items",
                                                       jobs::max_starting_items));
  }

  return place_each(draft, section, 1 + items, [&](Owner owner, Tile tile) -> Result<> {
    jobs::spawn_storage(draft.world, owner, tile, *storage);
    return {};
  });
}

Result<> read_workstation(Draft& draft, Section& section) {
  World& world = draft.world;
  ISOTICK_TRY(section.allow_only({&shape_of<PlacementKeys>(), &shape_of<WorkstationKeys>()}));
  ISOTICK_TRY(section.require("recipe"));

  const Result<WorkstationKeys> keys = section.pick<WorkstationKeys>();
  ISOTICK_TRY(keys);
  if (keys->input) ISOTICK_TRY(section.at("input", check_footing(world, *keys->input)));
  if (keys->output) ISOTICK_TRY(section.at("output", check_footing(world, *keys->output)));

  const auto name = section.at("recipe", jobs::recipe_named(world, keys->recipe));
  ISOTICK_TRY(name);
  const jobs::Recipe recipe = *jobs::find_recipe(world, *name);

  const int with_storages = 1 + (keys->input ? 1 : 0) + (keys->output ? 1 : 0);
  return place_each(draft, section, with_storages, [&](Owner owner, Tile tile) -> Result<> {
    using Use = jobs::StorageUse;
    const Entity input =
        storage_of_workstation(world, owner, keys->input, Use::Input, recipe.inputs);
    const Entity output =
        storage_of_workstation(world, owner, keys->output, Use::Output, recipe.outputs);

    jobs::spawn_workstation(world, owner, tile, {*name, keys->batches, input, output});
    return {};
  });
}

Result<> read_item(Draft& draft, Section& section) {
  ISOTICK_TRY(section.allow_only({&shape_of<PlacementKeys>(), &shape_of<ItemKeys>()}));
  ISOTICK_TRY(section.require("kind"));
  ISOTICK_TRY(resolve_items(draft.world, section, "kind"));

  const Result<ItemKeys> keys = section.pick<ItemKeys>();
  ISOTICK_TRY(keys);

  return place_each(draft, section, 1, [&](Owner owner, Tile tile) -> Result<> {
    jobs::spawn_item(draft.world, owner, tile, keys->kind);
    return {};
  });
}

Result<> read_entity(Draft& draft, Section& section) {
  World& world = draft.world;

  if (section.find("at") != nullptr || section.find("count") != nullptr) {
    return place_each(draft, section, 1, [&](Owner owner, Tile tile) {
      return add_named_components(world, world.spawn(Owned{owner}, path::Position{tile}), section);
    });
  }

  const Result<OwnerKey> key = section.pick<OwnerKey>();
  ISOTICK_TRY(key);
  ISOTICK_TRY(count_entities(draft, section, 1, 1));
  return add_named_components(world, world.spawn(Owned{key->owner}), section);
}

}  // namespace isotick::colony
