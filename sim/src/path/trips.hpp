#pragma once

// Starting, changing and ending trips, for every mover alike.

#include <span>
#include <vector>

#include "path/walk_state.hpp"

namespace isotick::path::walk {

/// `route` as headings, or nothing if two of its tiles are too far apart.
[[nodiscard]] std::optional<KeptRoute> pack(std::span<const Tile> route);

/// Gives a walker on a trip its route, which starts at its tile.
void follow(World& world, Entity walker, KeptRoute route);

/// Drops the route of a walker on a trip, and queues a search if its mover wants one.
void search_again(World& world, Entity walker);

/// Drops all that a walker was doing, and its place within its tile.
void forget_motion(World& world, Entity walker);

/// Up to `most` tiles of a route, of which `moves_made` led to `passed`.
void unpack(const KeptRoute& route, std::uint32_t moves_made, Tile passed, std::size_t most,
            std::vector<Tile>& tiles);

/// The legal move that gets nearest to `goal` as the crow flies, if any gets nearer.
[[nodiscard]] std::optional<terrain::Move> provisional_move(const terrain::Ground& ground,
                                                            Tile from, Tile goal);

/// Holds a system's events back until its loop is over, since their observers may do anything.
class News {
 public:
  enum class Kind : std::uint8_t { Arrived, Unreachable, Blocked, RouteCut, GuardHit };

  explicit News(World& world) : world_{&world} {}

  void add(Entity walker, Kind kind);

  /// Drops the routes that were lost, emits the events, and ends the trips that are over, but for
  /// those that an observer has changed.
  void announce();

 private:
  struct Item {
    Entity walker;
    Tile at;
    Tile goal;
    Kind kind;
  };

  void end_trip(const Item& item);

  World* world_;
  std::vector<Item> items_;
};

/// The systems, in the order that they run.
void search_routes(World& world);
void take_strides(World& world);
void steer_walkers(World& world);

[[nodiscard]] Motion motion_of(const Stride& stride, Tile tile);

}  // namespace isotick::path::walk
