#pragma once

// The colony in the viewer.

#include <isotick/world/rules.hpp>

namespace isotick::colony {

/// Workers, goods and marks on the map, the job panel, and alerts.
void add_picture_to(Rules& rules);

/// The orders that a drag or a click gives.
void add_tools_to(Rules& rules);

}  // namespace isotick::colony
