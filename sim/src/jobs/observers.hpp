#pragma once

#include <isotick/world/rules.hpp>

namespace isotick::jobs {

/// Has the job system follow whatever a game adds, removes, moves or digs.
void add_observers_to(Rules& rules);

}  // namespace isotick::jobs
