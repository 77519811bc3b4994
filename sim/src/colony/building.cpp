#include "colony/building.hpp"

#include <algorithm>
#include <map>

#include <isotick/core/text.hpp>

#include "colony/marking.hpp"

namespace isotick::colony {
namespace {

struct Buildables {
  std::map<jobs::BuildableName, Buildable> by_name;
};

std::size_t item_count(const std::vector<jobs::Material>& materials) {
  std::size_t count = 0;
  for (const jobs::Material& material : materials) count += material.count;
  return count;
}

Entity built_entity_at(const World& world, Tile tile) {
  for (const Entity thing : path::things_at(world, tile)) {
    if (world.has<Built>(thing)) return thing;
  }
  return {};
}

/// A tile may be built in the air, as it never falls. An entity needs a floor, and one to itself.
bool is_free_site(const World& world, const Buildable& buildable, Tile tile) {
  const terrain::Ground ground = terrain::of(world).ground();
  if (ground.traits(tile).form != terrain::Form::Open) return false;
  if (buildable.tile == ground.kind(tile)) return false;
  return !buildable.furnish || (ground.standable(tile) && !built_entity_at(world, tile));
}

const Buildable* buildable_for(const World& world, Entity job) {
  const Blueprint* blueprint = world.find<Blueprint>(job);
  return blueprint != nullptr ? find_buildable(world, blueprint->what) : nullptr;
}

bool can_still_be_built(const World& world, Entity job) {
  const Buildable* buildable = buildable_for(world, job);
  return buildable != nullptr && is_free_site(world, *buildable, world.get<jobs::Job>(job).at);
}

std::optional<terrain::TileKind> tile_built(const World& world, Entity job) {
  const Buildable* buildable = buildable_for(world, job);
  return buildable != nullptr ? buildable->tile : std::nullopt;
}

Result<> raise_entity(World& world, Entity job, Entity /*worker*/) {
  const Buildable& buildable = *buildable_for(world, job);
  if (!buildable.furnish) return {};

  Built built{world.get<Blueprint>(job).what};
  for (const Entity item : jobs::delivered_materials(world, job)) {
    built.materials.push_back({world.get<jobs::Item>(item).kind});
  }

  const jobs::Job& posted = world.get<jobs::Job>(job);
  const Entity entity = world.spawn(Owned{posted.owner}, path::Position{posted.at}, built);
  if (world.alive(entity)) buildable.furnish(world, entity);
  return {};
}

Result<> order_building(World& world, const Sender& sender, const Build& order) {
  const Result<jobs::BuildableName> name = buildable_named(world, order.what.text);
  if (!name) return name.error();

  const Buildable& buildable = *find_buildable(world, *name);
  const Marking marking{.wanted = "free, open tile",
                        .suits = [&](Tile tile) { return is_free_site(world, buildable, tile); },
                        .jobs_per_tile = 1 + item_count(buildable.materials)};
  const auto tiles = tiles_to_mark(world, sender.owner, order.at, order.to, marking);
  if (!tiles) return tiles.error();

  for (const Tile tile : *tiles) {
    const Entity job = jobs::post(world, {.kind = stock(world).build,
                                          .owner = sender.owner,
                                          .at = tile,
                                          .priority = order.priority,
                                          .work_ticks = buildable.work_ticks,
                                          .materials = buildable.materials});
    if (world.alive(job)) world.add(job, Blueprint{*name});
  }
  return {};
}

bool is_still_standing(const World& world, Entity job) {
  return world.has<Built>(world.get<jobs::Job>(job).target);
}

std::vector<jobs::Amount> materials_returned(const World& world, Entity job) {
  return world.get<Built>(world.get<jobs::Job>(job).target).materials;
}

Result<> take_down(World& world, Entity job, Entity /*worker*/) {
  world.destroy(world.get<jobs::Job>(job).target);
  return {};
}

Result<> order_dismantling(World& world, const Sender& sender, const Dismantle& order) {
  std::map<Tile, Entity> entities;
  for (const auto row : world.each<Built>()) {
    const auto* position = world.find<path::Position>(row.entity);
    if (position != nullptr && world.owns(sender.owner, row.entity)) {
      entities.emplace(position->tile, row.entity);
    }
  }

  const auto suits = [&](Tile tile) {
    return entities.contains(tile) || is_built_tile(world, tile);
  };
  const auto tiles = tiles_to_mark(world, sender.owner, order.at, order.to, {"building", suits});
  if (!tiles) return tiles.error();

  for (const Tile tile : *tiles) {
    const auto entity = entities.find(tile);
    const bool is_entity = entity != entities.end();
    jobs::post(world, {.kind = is_entity ? stock(world).dismantle : stock(world).dig,
                       .owner = sender.owner,
                       .at = tile,
                       .target = is_entity ? entity->second : Entity{},
                       .priority = order.priority});
  }
  return {};
}

Result<> check_buildings(const World& world) {
  for (const auto [entity, built] : world.each<Built>()) {
    std::uint64_t count = 0;
    for (const jobs::Amount& amount : built.materials) count += amount.count;
    if (count > jobs::max_items_per_job) {
      return Error{"entity " + to_string(entity) + " is built of too many items"};
    }
  }
  return {};
}

}  // namespace

bool is_built_tile(const World& world, Tile tile) {
  const terrain::TileKind kind = terrain::of(world).at(tile);
  const auto& buildables = world.content<Buildables>().by_name;
  return std::any_of(buildables.begin(), buildables.end(),
                     [&](const auto& entry) { return entry.second.tile == kind; });
}

const Buildable* find_buildable(const World& world, const jobs::BuildableName& name) {
  const auto& buildables = world.content<Buildables>().by_name;
  const auto found = buildables.find(name);
  return found != buildables.end() ? &found->second : nullptr;
}

Result<jobs::BuildableName> buildable_named(const World& world, std::string_view name) {
  std::vector<std::string_view> known;
  for (const auto& [candidate, buildable] : world.content<Buildables>().by_name) {
    if (is_same_word(candidate.text, name)) return candidate;
    known.emplace_back(candidate.text);
  }
  return Error{unknown_word("buildable", name, known)};
}

jobs::BuildableName Registrar::buildable(std::string name, Buildable buildable) {
  ISOTICK_ASSERT(buildable.tile || buildable.furnish, "buildable " + name + " results in nothing");

  const std::uint64_t tile = buildable.tile ? static_cast<std::uint64_t>(*buildable.tile) + 1 : 0;
  const Hash content = hash_bytes(encode(buildable.materials), tile << 32 | buildable.work_ticks);
  rules().part("buildable " + name, static_cast<std::uint64_t>(content));

  auto& buildables = rules().content<Buildables>().by_name;
  return buildables.emplace(jobs::BuildableName{std::move(name)}, std::move(buildable))
      .first->first;
}

void add_building_to(Rules& rules) {
  Registrar colony{rules};
  StockContent& content = rules.content<StockContent>();

  rules.component<Blueprint>("blueprint", AddedBy::RulesOnly);
  rules.component<Built>("built");
  rules.check_on_load("buildings", check_buildings);

  content.build = colony.job(
      "build", {.applies = can_still_be_built, .leaves = tile_built, .finish = raise_entity});
  content.dismantle =
      colony.job("dismantle",
                 {.applies = is_still_standing, .yields = materials_returned, .finish = take_down});

  rules.command<Build>("build", order_building);
  rules.command<Dismantle>("dismantle", order_dismantling);
}

}  // namespace isotick::colony
