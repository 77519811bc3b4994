#pragma once

// Things that stand on the map, and walkers that cross it. Nothing here needs jobs or a colony.

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include <isotick/core/vector.hpp>
#include <isotick/path/queries.hpp>

namespace isotick::path {

/// Where a thing stands. Within the `set_tile` that takes its footing away it falls, and within one
/// that fills its tile it moves aside. One added where nothing can stand lands at once.
/// Change it with `place`, never by `edit`.
struct Position {
  Tile tile;
};
ISOTICK_FIELDS(Position, tile);

/// A way of moving. The first, `MoverKind{}`, follows the shortest route from centre to centre.
enum class MoverKind : std::uint8_t {};
ISOTICK_ENUM(MoverKind);

/// The most tiles that any walker covers in a tick.
inline constexpr std::int32_t max_tiles_per_tick = 64;

/// Lets a thing with a `Position` walk. It costs nothing while it stands.
struct Walker {
  Fixed speed = Fixed::ratio(1, 5);  ///< In straight tiles of weight 1 a tick.
  MovementClass movement_class{};
  MoverKind mover{};
};
ISOTICK_FIELDS(Walker, speed, movement_class, mover);

/// A walker has this while it is on its way. Only `walk_to`, `walk_along` and `stop` change it.
struct Trip {
  Tile goal;
};
ISOTICK_FIELDS(Trip, goal);

/// A singleton. A search over n tiles, as the crow flies, is charged 16 + n + n * n / 256.
struct WalkSettings {
  std::uint32_t search_budget = 8192;  ///< A tick starts searches until this is spent.
};
ISOTICK_FIELDS(WalkSettings, search_budget);

struct Arrived {
  Entity walker;
  Tile at;
};
ISOTICK_FIELDS(Arrived, walker, at);

enum class WalkFailure : std::uint8_t {
  Unreachable,  ///< No route leads to the goal, or it cannot be stood on.
  Blocked,      ///< The wall guard refused the mover's steps.
};
ISOTICK_ENUM(WalkFailure, Unreachable, Blocked);

struct WalkFailed {
  Entity walker;
  Tile at;
  Tile goal;
  WalkFailure reason{};
};
ISOTICK_FIELDS(WalkFailed, walker, at, goal, reason);

/// A walker was sent somewhere.
struct WalkStarted {
  Entity walker;
  Tile at;
  Tile goal;
};
ISOTICK_FIELDS(WalkStarted, walker, at, goal);

/// A walker found its next move gone, and looks for another route.
struct RouteCut {
  Entity walker;
  Tile at;
  Tile goal;
};
ISOTICK_FIELDS(RouteCut, walker, at, goal);

/// The wall guard refused a step. The walker holds its place, and its route is dropped.
struct GuardHit {
  Entity walker;
  Tile at;
  Tile goal;
};
ISOTICK_FIELDS(GuardHit, walker, at, goal);

/// A thing fell, moved aside or was placed. A walker goes on to its goal from there.
struct Displaced {
  Entity entity;
  Tile from;
  Tile to;
};
ISOTICK_FIELDS(Displaced, entity, from, to);

/// A tree lost its footing, and its tile is open now. Its remains belong at `to`.
struct TileFell {
  terrain::TileKind kind{};
  Tile from;
  Tile to;
};
ISOTICK_FIELDS(TileFell, kind, from, to);

/// Sends a walker to `goal`, in place of any trip that it was on. The trip ends in one `Arrived` or
/// one `WalkFailed`, which comes from a later system and never from within this call.
void walk_to(World& world, Entity walker, Tile goal);

/// As `walk_to` with the search already done. `route` runs from the walker's tile to the goal, both
/// included. One that does not start there, or is cut, is searched for again.
void walk_along(World& world, Entity walker, std::span<const Tile> route);

/// Ends any trip, with no event. The walker stays on the tile that it is on.
void stop(World& world, Entity walker);

/// Moves a thing with a `Position` at once, to `tile` or to where it lands from there.
void place(World& world, Entity entity, Tile tile);

/// Where something let go at `tile`, which may be anywhere, comes to rest. On a map with nowhere
/// to stand, that is the nearest tile inside it.
[[nodiscard]] Tile landing(const World& world, Tile tile, MovementClass movement = {});

/// What has its `Position` on a tile, by ascending id.
[[nodiscard]] std::vector<Entity> things_at(const World& world, Tile tile);

/// The same on every level of some columns. It looks at each column, however few things there are.
[[nodiscard]] std::vector<Entity> things_in(const World& world, Area area);

/// The tiles that a walker has yet to enter. Empty while it stands or waits for its search.
[[nodiscard]] std::vector<Tile> route_ahead(const World& world, Entity walker);

/// Where to draw a thing: before the last tick, and now. A tile's centre has whole coordinates.
struct Motion {
  Vec3 previous;
  Vec3 current;
};

[[nodiscard]] Motion motion_of(const World& world, Entity entity);

[[nodiscard]] constexpr Vec3 centre_of(Tile tile) {
  return {tile.x, tile.y, tile.z};
}

/// Adds to the `searches` figure, which counts the searches that any system started.
void count_searches(World& world, std::uint64_t started = 1);

[[nodiscard]] std::uint64_t searches_started(const World& world);

/// What a mover is told about a walker that is on a trip.
struct Course {
  Entity walker;
  Vec3 point;
  Fixed speed;
  Tile goal;
  std::span<const Tile> ahead;  ///< Its next few tiles, if it has a route or a provisional step.
};

/// A game's own way of moving. Its walker arrives when it ends a tick anywhere on the goal's tile.
struct Mover {
  /// Where the walker should be after this tick. The wall guard checks the way there.
  std::function<Vec3(const World&, const Course&)> propose;

  /// Without one, nothing is searched for, and the first guard hit ends the trip.
  bool wants_route = true;
};

class Registrar {
 public:
  explicit Registrar(Rules rules) : rules_{std::move(rules)} {}

  /// Adds a class that differs from `Ordinary` in the given open kinds.
  MovementClass movement_class(std::string name, std::vector<KindWeight> weights);

  /// Adds a way of moving, for walkers that name it.
  MoverKind mover(std::string name, Mover mover);

  /// Replaces `MoverKind{}`, and so moves every walker that names no other.
  void default_mover(const std::string& name, Mover mover);

 private:
  Rules rules_;
};

/// Adds terrain, walking and falling. Calling it again only returns the registrar.
Registrar add_to(Rules& rules);

}  // namespace isotick::path
