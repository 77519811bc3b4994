#pragma once

#include "jobs/state.hpp"

namespace isotick::jobs {

/// Makes a storage's starting items, or frees an item that is no longer on its storage's tile.
void do_storage_chore(World& world, Entity entity);

/// Produces an item in a storage, or loose on its tile if it does not fit.
void produce_into(World& world, Entity storage, Owner owner, const ItemKind& kind);

/// Leaves all that a storage holds loose on its tile.
void empty_storage(World& world, Entity storage);

/// Takes the contents along with a storage that has moved.
void move_contents(World& world, const path::Displaced& move);

}  // namespace isotick::jobs
