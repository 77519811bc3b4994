#pragma once

#include "jobs/stores.hpp"

namespace isotick::jobs {

/// Posts a job for each workstation that has a batch to make, and ends those no longer wanted.
void tend_workstations(World& world);

/// Whether this is a batch whose outputs would not fit in its workstation's storage for them.
[[nodiscard]] bool lacks_output_room(const World& world, const Stores& stores, const Job& job);

[[nodiscard]] JobRules craft_rules();

}  // namespace isotick::jobs
