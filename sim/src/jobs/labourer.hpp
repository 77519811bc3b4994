#pragma once

#include "jobs/state.hpp"

namespace isotick::jobs {

/// The role of a worker that holds a job from the board.
[[nodiscard]] RoleRules labourer_role();

}  // namespace isotick::jobs
