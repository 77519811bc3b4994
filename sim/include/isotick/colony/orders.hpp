#pragma once

// The colony's commands, but for `Move`. Each is registered under its name in snake case.
//
// `at` and the optional `to` are the corners of a box. An order passes over the tiles that are
// outside the map, that it does not suit or that its owner has marked already, and is rejected if
// that leaves none.

#include <cstdint>
#include <optional>
#include <vector>

#include <isotick/jobs/workers.hpp>

namespace isotick::colony {

using terrain::Tile;

/// An order is rejected if it would leave more jobs than this on the board, deliveries included.
inline constexpr std::size_t max_open_jobs = std::size_t{1} << 21;

/// Fells trees, each for a log.
struct Fell {
  Tile at;
  std::optional<Tile> to;
  std::int8_t priority = 0;
};
ISOTICK_FIELDS(Fell, at, to, priority);

/// Digs out rock and built walls, each for a stone.
struct Dig {
  Tile at;
  std::optional<Tile> to;
  std::int8_t priority = 0;
};
ISOTICK_FIELDS(Dig, at, to, priority);

/// Turns rock, for a stone, or an open tile into stairs.
struct Stairs {
  Tile at;
  std::optional<Tile> to;
  std::int8_t priority = 0;
};
ISOTICK_FIELDS(Stairs, at, to, priority);

/// Builds on open tiles.
struct Build {
  Tile at;
  std::optional<Tile> to;
  jobs::BuildableName what{"wall"};
  std::int8_t priority = 0;
};
ISOTICK_FIELDS(Build, at, to, what, priority);

/// Takes down what was built. An entity gives its materials back, and a tile is dug out.
struct Dismantle {
  Tile at;
  std::optional<Tile> to;
  std::int8_t priority = 0;
};
ISOTICK_FIELDS(Dismantle, at, to, priority);

/// Cancels the sender's jobs. Hauls are not cancelled alone: they end with what they are for.
struct Cancel {
  Tile at;
  std::optional<Tile> to;
};
ISOTICK_FIELDS(Cancel, at, to);

/// Offers the sender's suspended jobs again.
struct Retry {
  Tile at;
  std::optional<Tile> to;
};
ISOTICK_FIELDS(Retry, at, to);

/// Higher goes first. Putting loose items away has priority 0.
struct SetPriority {
  Tile at;
  std::optional<Tile> to;
  std::int8_t priority = 0;
};
ISOTICK_FIELDS(SetPriority, at, to, priority);

/// Places a storage at once, on a tile that can be stood on and has none of the sender's.
struct PlaceStorage {
  Tile at;
  std::vector<jobs::ItemKind> accepts;  ///< Every kind, if empty.
  std::uint32_t capacity = 20;
};
ISOTICK_FIELDS(PlaceStorage, at, accepts, capacity);

/// Sets how many more batches the sender's workstation on a tile makes.
struct Craft {
  Tile at;
  std::optional<std::uint32_t> batches;  ///< For ever, if empty.
};
ISOTICK_FIELDS(Craft, at, batches);

}  // namespace isotick::colony
