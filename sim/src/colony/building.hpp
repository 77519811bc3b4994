#pragma once

#include <isotick/colony/colony.hpp>

namespace isotick::colony {

/// Registers building and dismantling, and their orders.
void add_building_to(Rules& rules);

/// Whether some buildable results in the kind that this tile is.
[[nodiscard]] bool is_built_tile(const World& world, Tile tile);

}  // namespace isotick::colony
