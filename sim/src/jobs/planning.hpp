#pragma once

#include <isotick/world/world.hpp>

namespace isotick::jobs {

/// Finds the nearest item for each delivery, posts put-aways for the loose items that are left, and
/// finds the nearest room for those, within half of the tick's budget. Says whether it did
/// anything.
bool plan_hauls(World& world);

}  // namespace isotick::jobs
