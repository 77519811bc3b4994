#pragma once

#include <isotick/colony/colony.hpp>

namespace isotick::colony {

/// Registers felling, digging and stairs, and their orders.
void add_clearing_to(Rules& rules);

/// Rock, a wall, or a game's own tile that is solid or can be built.
[[nodiscard]] bool can_be_dug(const World& world, Tile tile);

}  // namespace isotick::colony
