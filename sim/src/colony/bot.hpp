#pragma once

#include <isotick/world/rules.hpp>

namespace isotick::colony {

/// Gives the rules the stock bot, which finds work near each of its owner's idle workers.
void add_bot(Rules& rules);

}  // namespace isotick::colony
