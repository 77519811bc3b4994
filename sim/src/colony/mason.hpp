#pragma once

#include <isotick/colony/colony.hpp>

namespace isotick::colony {

/// Registers the wall, and the role that mildly wants one wherever there is material to spare.
void add_mason_to(Rules& rules);

}  // namespace isotick::colony
