#pragma once

#include "jobs/state.hpp"

namespace isotick::jobs {

/// The error names the setting that is out of range.
Result<> check_settings(const World& world, const JobAssignment& settings);

/// Registers what a save must satisfy to load: every link that the job system follows unchecked.
void add_checks_to(Rules& rules);

/// Registers what must hold after every tick besides.
void add_invariants_to(Rules& rules);

}  // namespace isotick::jobs
