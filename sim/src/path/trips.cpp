#include "path/trips.hpp"

#include <cstdlib>

namespace isotick::path::walk {
namespace {

/// Hands the walker to its mover, at the start of a route or of the wait for one.
void restart_mover(World& world, Entity walker) {
  if (mover_of(world, world.get<Walker>(walker)).propose) {
    world.remove<Stride>(walker);
    if (!world.has<Steering>(walker)) world.add(walker, Steering{});

    auto& steering = world.edit<Steering>(walker);
    steering.passed = world.get<Position>(walker).tile;
    steering.moves_made = 0;
    return;
  }

  if (!world.has<Stride>(walker)) {
    world.remove<Steering>(walker);
    world.remove<Point>(walker);
    world.add(walker, Stride{});
  }

  auto& stride = world.edit<Stride>(walker);
  stride.moves_made = 0;
  stride.rethink = true;
}

void start_trip(World& world, Entity walker, Tile goal, std::optional<KeptRoute> route) {
  const Tile at = world.get<Position>(walker).tile;

  world.remove<Steering>(walker);
  if (route) {
    follow(world, walker, std::move(*route));
  } else {
    search_again(world, walker);
  }

  world.add(walker, Trip{goal});
  world.emit(WalkStarted{walker, at, goal});
}

Cost gap_between(Tile a, Tile b) {
  return terrain::octile_distance(a, b) + terrain::straight_cost * std::abs(Cost{a.z} - b.z);
}

}  // namespace

const Mover& mover_of(const World& world, const Walker& walker) {
  const std::vector<Mover>& movers = world.content<Movers>().by_kind;
  const auto kind = static_cast<std::size_t>(walker.mover);
  ISOTICK_ASSERT(kind < movers.size(), "these rules have no such mover");
  return movers[kind];
}

std::optional<KeptRoute> pack(std::span<const Tile> route) {
  KeptRoute packed;
  packed.headings.reserve(route.size());

  for (std::size_t index = 1; index < route.size(); ++index) {
    const Heading heading = heading_between(route[index - 1], route[index]);
    if (heading == Heading::Stand) return std::nullopt;
    packed.headings.push_back(static_cast<std::uint8_t>(heading));
  }
  return packed;
}

void unpack(const KeptRoute& route, std::uint32_t moves_made, Tile passed, std::size_t most,
            std::vector<Tile>& tiles) {
  for (std::size_t move = moves_made; move < route.headings.size() && tiles.size() < most; ++move) {
    passed = passed + route.at(move);
    tiles.push_back(passed);
  }
}

void follow(World& world, Entity walker, KeptRoute route) {
  world.remove<Searching>(walker);
  world.add(walker, std::move(route));
  restart_mover(world, walker);
}

void search_again(World& world, Entity walker) {
  world.remove<KeptRoute>(walker);
  if (mover_of(world, world.get<Walker>(walker)).wants_route) {
    world.add(walker, Searching{world.time()});
  } else {
    world.remove<Searching>(walker);
  }
  restart_mover(world, walker);
}

void forget_motion(World& world, Entity walker) {
  world.remove<Stride>(walker);
  world.remove<Point>(walker);
}

std::optional<terrain::Move> provisional_move(const terrain::Ground& ground, Tile from, Tile goal) {
  std::optional<terrain::Move> best;
  Cost best_gap = gap_between(from, goal);

  for (const terrain::Move& move : ground.moves(from)) {
    const Cost gap = gap_between(move.to, goal);
    if (gap < best_gap) {
      best = move;
      best_gap = gap;
    }
  }
  return best;
}

void News::add(Entity walker, Kind kind) {
  const Tile at = world_->get<Position>(walker).tile;
  items_.push_back({walker, at, world_->get<Trip>(walker).goal, kind});
}

void News::announce() {
  for (const Item& item : items_) {
    const bool lost_route = item.kind == Kind::RouteCut || item.kind == Kind::GuardHit;
    if (lost_route) search_again(*world_, item.walker);
  }

  for (const Item& item : items_) {
    if (item.kind == Kind::RouteCut) {
      world_->emit(RouteCut{item.walker, item.at, item.goal});
    } else if (item.kind == Kind::GuardHit) {
      world_->emit(GuardHit{item.walker, item.at, item.goal});
    } else {
      end_trip(item);
    }
  }
  items_.clear();
}

void News::end_trip(const Item& item) {
  const Trip* trip = world_->find<Trip>(item.walker);
  if (trip == nullptr || trip->goal != item.goal) return;
  if (world_->get<Position>(item.walker).tile != item.at) return;

  stop(*world_, item.walker);
  if (item.kind == Kind::Arrived) {
    world_->emit(Arrived{item.walker, item.at});
  } else {
    const auto why = item.kind == Kind::Blocked ? WalkFailure::Blocked : WalkFailure::Unreachable;
    world_->emit(WalkFailed{item.walker, item.at, item.goal, why});
  }
}

}  // namespace isotick::path::walk

namespace isotick::path {

void walk_to(World& world, Entity walker, Tile goal) {
  walk::start_trip(world, walker, goal, std::nullopt);
}

void walk_along(World& world, Entity walker, std::span<const Tile> route) {
  ISOTICK_ASSERT(!route.empty(), "a route holds at least the tile that it starts on");

  const bool starts_here = route.front() == world.get<Position>(walker).tile;
  walk::start_trip(world, walker, route.back(), starts_here ? walk::pack(route) : std::nullopt);
}

void stop(World& world, Entity walker) {
  if (!world.has<Trip>(walker)) return;

  if (world.has<walk::Stride>(walker)) world.edit<walk::Stride>(walker).rethink = true;
  world.remove<walk::Steering>(walker);
  world.remove<walk::KeptRoute>(walker);
  world.remove<walk::Searching>(walker);
  world.remove<Trip>(walker);
}

std::vector<Tile> route_ahead(const World& world, Entity walker) {
  std::vector<Tile> tiles;
  const auto* route = world.find<walk::KeptRoute>(walker);
  if (route == nullptr) return tiles;

  if (const auto* steering = world.find<walk::Steering>(walker)) {
    walk::unpack(*route, steering->moves_made, steering->passed, SIZE_MAX, tiles);
  } else {
    const Tile at = world.get<Position>(walker).tile;
    walk::unpack(*route, world.get<walk::Stride>(walker).moves_made, at, SIZE_MAX, tiles);
  }
  return tiles;
}

Motion motion_of(const World& world, Entity entity) {
  const Tile tile = world.get<Position>(entity).tile;

  if (const auto* stride = world.find<walk::Stride>(entity)) return walk::motion_of(*stride, tile);
  if (const auto* point = world.find<walk::Point>(entity)) {
    const bool just_moved = world.time() - point->moved_at <= 1;
    return {just_moved ? point->previous : point->current, point->current};
  }
  return {centre_of(tile), centre_of(tile)};
}

}  // namespace isotick::path
