#pragma once

#include <isotick/colony/colony.hpp>

namespace isotick::colony {

/// Registers the orders that post no job: cancel, retry, set_priority, place_storage and craft.
void add_board_orders_to(Rules& rules);

}  // namespace isotick::colony
