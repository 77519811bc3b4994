#pragma once

#include <isotick/world/rules.hpp>

namespace isotick::path {

/// Shows the map, what stands on it, routes, regions and wall guard hits in the viewer.
void add_map_picture_to(Rules& rules);

}  // namespace isotick::path
