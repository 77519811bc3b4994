#pragma once

#include <isotick/world/world.hpp>

namespace isotick::jobs {

/// Gives jobs that are in line to idle workers, within what is left of the tick's budget. In a
/// region with enough idle workers each job takes the nearest, and in others the workers choose.
void match_workers(World& world);

}  // namespace isotick::jobs
