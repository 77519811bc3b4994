#pragma once

#include <isotick/world/rules.hpp>

namespace isotick::path::walk {

/// Registers the observers that keep everything on the ground and out of walls.
void add_falling_to(Rules& rules);

}  // namespace isotick::path::walk
