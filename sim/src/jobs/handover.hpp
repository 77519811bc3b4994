#pragma once

#include "jobs/state.hpp"

namespace isotick::jobs {

/// Has each job that waits as `WouldCutOffJobs` give its materials to the jobs that it waits for,
/// where those can find no others. True if any did.
///
/// No item can go round in a circle: jobs never wait for each other, and such a wait lasts until
/// the awaited job ends or gets stuck, or the terrain changes.
bool hand_over_materials(World& world);

}  // namespace isotick::jobs
