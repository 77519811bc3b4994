#pragma once

#include <isotick/world/world.hpp>

namespace isotick::jobs {

/// Runs the roles until no worker has anything more to do in this tick.
void dispatch(World& world);

/// Asks the game what a worker may do, and stores the answer.
void requalify(World& world, Entity worker);

}  // namespace isotick::jobs
