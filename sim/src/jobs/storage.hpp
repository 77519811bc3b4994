#pragma once

#include "jobs/state.hpp"

namespace isotick::jobs {

/// Makes a storage's starting items, or frees an item that is no longer on its storage's tile.
void do_storage_chore(World& world, Entity entity);

/// Whether a storage accepts a kind, and has room that no put-away has reserved.
[[nodiscard]] bool has_room_for(const World& world, Entity storage, const ItemKind& kind);

/// Produces an item in a storage, or loose on its tile if it does not fit.
void produce_into(World& world, Entity storage, Owner owner, const ItemKind& kind);

/// Has the hauls that are bound for a storage look for another.
void call_off_hauls_to(World& world, Entity storage);

/// That, and leaves all that it holds loose on its tile.
void shut_storage(World& world, Entity storage);

/// Has its contents, and the hauls that are bound for it, follow a storage that has moved.
void follow_storage(World& world, const path::Displaced& move);

}  // namespace isotick::jobs
