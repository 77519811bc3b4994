#pragma once

// A reader for each kind of table in a scenario file.

#include <set>
#include <vector>

#include <isotick/core/rng.hpp>
#include <isotick/terrain/terrain.hpp>

#include "section.hpp"

namespace isotick::colony {

/// A scenario as far as it has been read.
struct Draft {
  World& world;
  Scenario& scenario;
  std::vector<Entity> workers;
  std::uint32_t entities = 0;
  std::set<Owner> owners_with_bots;

  Rng scatter;

  /// The largest region once it is needed, with the tiles not yet dealt out at the front.
  std::vector<terrain::Tile> region;
  std::size_t tiles_left = 0;
};

struct OwnerKey {
  Owner owner{};
};
ISOTICK_FIELDS(OwnerKey, owner);

Result<> read_terrain(Draft& draft, Section& section);
Result<> read_job_assignment(Draft& draft, Section& section);
Result<> read_walking(Draft& draft, Section& section);
Result<> read_item_kind(Draft& draft, Section& section);
Result<> read_recipe(Draft& draft, Section& section);

Result<> read_worker(Draft& draft, Section& section);
Result<> read_storage(Draft& draft, Section& section);
Result<> read_workstation(Draft& draft, Section& section);
Result<> read_item(Draft& draft, Section& section);
Result<> read_entity(Draft& draft, Section& section);

Result<> read_order(Draft& draft, Section& section);
Result<> read_bot(Draft& draft, Section& section);

/// Checks the names of item kinds under `key`, and spells them as they were declared.
Result<> resolve_items(const World& world, Section& section, std::string_view key);

/// The same for `{flour = 2}`, which it turns into a list of `jobs::Amount`.
Result<> resolve_amounts(const World& world, Section& section, std::string_view key);

}  // namespace isotick::colony
