#pragma once

#include <isotick/colony/colony.hpp>

namespace isotick::colony {

/// Registers the storage that can be built, and the role that wants one where items have no home.
void add_storekeeper_to(Rules& rules);

}  // namespace isotick::colony
