#pragma once

#include <isotick/terrain/tile.hpp>
#include <isotick/world/rules.hpp>

namespace isotick::colony {

/// Sends one of the sender's workers to a tile. It leaves its job, and takes none until it is
/// there. A tile outside the map is clamped into it, and one that the worker cannot get to is
/// snapped to the nearest that it can.
struct Move {
  Entity worker;
  terrain::Tile to;
};
ISOTICK_FIELDS(Move, worker, to);

struct MoveOrdered {
  Entity worker;
  terrain::Tile asked;
  terrain::Tile goal;  ///< After clamping and snapping.
};
ISOTICK_FIELDS(MoveOrdered, worker, asked, goal);

/// At the end of a `Move`. One that is cut off on the way ends in `path::WalkFailed` instead.
struct WorkerArrived {
  Entity worker;
  terrain::Tile at;
};
ISOTICK_FIELDS(WorkerArrived, worker, at);

/// `colony::add_to` calls this.
void add_move_order(Rules& rules);

}  // namespace isotick::colony
