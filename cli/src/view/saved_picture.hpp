#pragma once

// The inspector and the list of entities for a game without hooks, read from a save.

#include <isotick/core/picture.hpp>
#include <isotick/core/simulation.hpp>

namespace isotick::cli::view {

/// Gives the fields of the selection, and fills `entities` if the look names it.
Value::Record inspect_save(const Simulation& simulation, const Look& look,
                           Picture::Panel& entities);

}  // namespace isotick::cli::view
