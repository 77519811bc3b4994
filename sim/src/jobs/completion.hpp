#pragma once

#include <isotick/world/world.hpp>

namespace isotick::jobs {

/// Ends a job whose work is done, with all its effects, unless that would strand someone or its
/// kind refuses.
void try_to_complete(World& world, Entity job);

}  // namespace isotick::jobs
