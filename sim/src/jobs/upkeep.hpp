#pragma once

#include <isotick/world/world.hpp>

namespace isotick::jobs {

/// Mends lapsed claims and plans, orders materials, plans hauls and stores block reasons, until
/// nothing is left to do. It costs next to nothing where nothing has changed. Says whether it did
/// anything.
bool bring_board_up_to_date(World& world);

/// The job system's turn in a tick.
void run_jobs(World& world);

}  // namespace isotick::jobs
