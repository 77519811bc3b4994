#pragma once

// The role of a worker that is in the way of a job's end.

#include "jobs/state.hpp"

namespace isotick::jobs {

/// Sends a worker to `refuge`, and keeps it from other work until `job` is finished or given up.
/// One that carries something, or is on its way out already, is left to go on.
void evacuate(World& world, Entity worker, Entity job, Tile refuge);

[[nodiscard]] RoleRules evacuee_role();

}  // namespace isotick::jobs
