#pragma once

// Questions about walking. Every answer is a pure function of the terrain as it is at that moment:
// caches, threads and the history of edits change only how soon it comes.

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <isotick/terrain/terrain.hpp>

namespace isotick::path {

using terrain::Cost;
using terrain::Tile;

/// A way of getting about, with its own weights. `Ordinary` uses each tile kind's own.
enum class MovementClass : std::uint8_t { Ordinary };
ISOTICK_ENUM(MovementClass);

struct KindWeight {
  terrain::TileKind kind{};
  std::uint8_t weight = 1;  ///< Up to `terrain::max_weight`, or `terrain::closed`.
};

/// Registers the terrain and what these queries need. `path::add_to` calls it.
void add_queries_to(Rules& rules);

/// Adds a class that differs from `Ordinary` in the given open kinds. It costs nothing until used.
MovementClass add_movement_class(Rules& rules, std::string name, std::vector<KindWeight> weights);

/// The movement rule for one class. Good until caches are dropped, so keep it within a system.
[[nodiscard]] terrain::Ground ground(const World& world, MovementClass movement = {});

/// Call this before `World::parallel_for`. Then, until the next edit, every query of that class
/// may run on many threads at once. On one thread it is never needed.
void prepare(const World& world, MovementClass movement = {});

// ---- Regions: answered without a search.

/// A set of tiles that can all reach each other. The numbers depend on the history of edits, so
/// only compare them for equality, and keep none past an edit but as `relabelled_since` allows.
enum class Region : std::uint32_t { None };

/// `None` for a tile that cannot be stood on.
[[nodiscard]] Region region_of(const World& world, Tile tile, MovementClass movement = {});

/// In tiles.
[[nodiscard]] std::uint32_t region_size(const World& world, Region region,
                                        MovementClass movement = {});

/// Whether both tiles can be stood on, and a walker at `from` can get to `to`.
[[nodiscard]] bool reachable(const World& world, Tile from, Tile to, MovementClass movement = {});

/// A box of columns, edges included.
struct Area {
  std::int32_t left = 0;
  std::int32_t top = 0;
  std::int32_t right = 0;
  std::int32_t bottom = 0;
};

/// For a cache that files things by region: outside these areas, and but for edited tiles and those
/// just above them, `region_of` gives what it gave when `cursor` was last passed here. Nothing if
/// that is not known, as for a cursor of 0. They cover the lesser side where regions split or
/// merged. Like the numbers themselves, they must not affect state.
[[nodiscard]] std::optional<std::vector<Area>> relabelled_since(const World& world,
                                                                std::uint64_t& cursor,
                                                                MovementClass movement = {});

/// The tiles of the largest region, in ascending order. Of equals, the one with the lowest tile.
[[nodiscard]] std::vector<Tile> largest_region(const World& world, MovementClass movement = {});

// ---- Distances and routes.

/// Where several hold, the one listed last is reported. Of several starts or goals, those that
/// cannot be stood on are passed over, and are reported only if no other is left.
enum class Outcome : std::uint8_t { Found, BeyondCutoff, Unreachable, BadGoal, BadStart };
ISOTICK_ENUM(Outcome, Found, BeyondCutoff, Unreachable, BadGoal, BadStart);

inline constexpr Cost no_cutoff = std::numeric_limits<Cost>::max();

struct Options {
  MovementClass movement{};
  Cost cutoff = no_cutoff;  ///< The greatest cost that counts as found.
};

struct Distance {
  Outcome outcome = Outcome::Unreachable;
  Cost cost = 0;

  [[nodiscard]] bool found() const { return outcome == Outcome::Found; }
  bool operator==(const Distance&) const = default;
};

/// Of equally short routes, the one that at each tile takes the first `Direction` that stays
/// shortest.
struct Route {
  Outcome outcome = Outcome::Unreachable;
  Cost cost = 0;
  std::vector<Tile> tiles;  ///< Both ends included. Empty unless found.

  [[nodiscard]] bool found() const { return outcome == Outcome::Found; }
  bool operator==(const Route&) const = default;
};

[[nodiscard]] Distance distance(const World& world, Tile from, Tile to, Options options = {});
[[nodiscard]] Route route(const World& world, Tile from, Tile to, Options options = {});

/// To the best of several goals, such as a tree's approaches.
[[nodiscard]] Distance distance_to_any(const World& world, Tile from, std::span<const Tile> goals,
                                       Options options = {});
[[nodiscard]] Route route_to_any(const World& world, Tile from, std::span<const Tile> goals,
                                 Options options = {});

/// For each start, what `distance_to_any` gives, sharing one search where that is faster.
[[nodiscard]] std::vector<Distance> distances(const World& world, std::span<const Tile> starts,
                                              std::span<const Tile> goals, Options options = {});

/// For each start, what `route_to_any` gives, sharing one search where that is faster.
[[nodiscard]] std::vector<Route> routes(const World& world, std::span<const Tile> starts,
                                        std::span<const Tile> goals, Options options = {});

// ---- The nearest of many.

struct Match {
  Tile target;
  Tile source;  ///< Where `route_to_any(target, sources)` ends.

  bool operator==(const Match&) const = default;
};

/// `BadStart` is about the sources, and `BadGoal` about the targets.
struct Nearest {
  Outcome outcome = Outcome::Unreachable;
  Cost cost = 0;
  std::vector<Match> matches;  ///< Every target at that cost, each tile once, ascending.

  [[nodiscard]] bool found() const { return outcome == Outcome::Found; }
  bool operator==(const Nearest&) const = default;
};

/// The targets nearest to any source. It reads the whole list, and is fast however far they are.
[[nodiscard]] Nearest nearest(const World& world, std::span<const Tile> sources,
                              std::span<const Tile> targets, Options options = {});

/// The same, asking `is_target` about every tile that is no farther, so it suits targets that are
/// many and close. `BeyondCutoff` says only that there is ground past the cut-off.
[[nodiscard]] Nearest nearest_where(const World& world, std::span<const Tile> sources,
                                    const std::function<bool(Tile)>& is_target,
                                    Options options = {});

/// Calls `visit` for the tiles within the cut-off, by cost and then in ascending order, until it
/// returns false.
void flood(const World& world, std::span<const Tile> sources,
           const std::function<bool(Tile, Cost)>& visit, Options options = {});

// ---- Snapping: by straight-line distance from the point clamped into the map, ties by z, y, x.

[[nodiscard]] std::optional<Tile> nearest_standable(const World& world, Tile point,
                                                    MovementClass movement = {});

/// Nothing only if `walker` cannot be stood on.
[[nodiscard]] std::optional<Tile> nearest_reachable(const World& world, Tile walker, Tile point,
                                                    MovementClass movement = {});

// ---- Tables: the cache that makes far routes fast. It fills as routes are asked for.

inline constexpr std::uint64_t default_table_bytes = std::uint64_t{128} << 20;

/// Bounds the tables of each world, over all classes. It alters no answer, so peers may differ.
void set_table_memory(Rules& rules, std::uint64_t bytes);

/// Builds now all that the bound has room for. It may not run while a query does.
void build_tables(const World& world, MovementClass movement = {});

/// The memory that tables hold.
[[nodiscard]] std::uint64_t table_memory(const World& world);

}  // namespace isotick::path
