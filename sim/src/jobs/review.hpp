#pragma once

#include <isotick/world/world.hpp>

namespace isotick::jobs {

/// Stores the reason of every job whose reason has changed, and tells the game. Nothing else writes
/// one. Says whether any had.
bool review_jobs(World& world);

}  // namespace isotick::jobs
