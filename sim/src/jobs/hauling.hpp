#pragma once

// What happens to an item on its way.

#include "jobs/state.hpp"

namespace isotick::jobs {

/// Posts the haul that puts an item away.
void post_put_away(World& world, Entity item);

/// Gives an unplanned haul its item or its storage. A delivery ends the item's put-away.
void adopt_plan(World& world, Entity job, Entity item_or_storage);

/// Gives up the item or the storage that was found for an unclaimed haul.
void drop_plan(World& world, Entity job);

/// Ends a haul's reservation of its item, as it leaves the board.
void free_hauled_item(World& world, Entity job);

/// Parts an item from every job and holder, as when it is about to go or change hands.
void detach_item(World& world, Entity item);

/// The haul's worker, standing on the item, picks it up and sets off.
void pick_up(World& world, Entity job);

/// The haul's worker, at the destination, hands the item over. That completes the haul.
void deliver(World& world, Entity job);

/// Puts whatever a worker carries on the ground.
void drop_load(World& world, Entity worker);

}  // namespace isotick::jobs
