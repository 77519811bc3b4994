#pragma once

#include <isotick/world/rules.hpp>

namespace isotick::path::walk {

/// Registers what a save must satisfy, and the invariant that nothing is in a wall or in the air.
void add_checks_to(Rules& rules);

}  // namespace isotick::path::walk
