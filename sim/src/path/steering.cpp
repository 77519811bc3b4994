// Runs a game's own movers, over the wall guard.

#include <algorithm>

#include "path/thing_index.hpp"
#include "path/trips.hpp"
#include "path/wall_guard.hpp"

namespace isotick::path::walk {
namespace {

constexpr std::size_t tiles_shown_ahead = 8;
constexpr std::uint8_t most_guard_hits = 8;

/// A walker farther than this from the last tile that it passed has left its route.
constexpr Cost farthest_astray = 2 * terrain::diagonal_cost;

/// One walker's tick.
class Steerer {
 public:
  Steerer(World& world, News& news, Entity entity, Steering& steering)
      : world_{world},
        news_{news},
        entity_{entity},
        steering_{steering},
        walker_{world.get<Walker>(entity)},
        goal_{world.get<Trip>(entity).goal},
        place_{world.get<Position>(entity).tile, path::motion_of(world, entity).current},
        route_{world.find<KeptRoute>(entity)},
        ground_{ground(world, walker_.movement_class)} {}

  void advance(const Mover& mover, std::vector<Tile>& ahead) {
    if (!look_ahead(ahead)) {
      news_.add(entity_, News::Kind::RouteCut);
      return;
    }

    const Course course{entity_, place_.point, bounded_speed(walker_), goal_, ahead};
    const std::optional<Place> reached = sweep(ground_, place_, mover.propose(world_, course));
    if (!reached) {
      report_guard_hit(mover);
      return;
    }

    world_.add(entity_, Point{place_.point, reached->point, world_.time()});
    if (reached->tile != place_.tile) enter(reached->tile, ahead);
    if (reached->tile == goal_) news_.add(entity_, News::Kind::Arrived);
  }

 private:
  /// False if its route is cut, or it has strayed from it.
  bool look_ahead(std::vector<Tile>& ahead) const {
    ahead.clear();

    if (route_ == nullptr) {
      if (!world_.has<Searching>(entity_)) return true;
      if (const auto move = provisional_move(ground_, place_.tile, goal_))
        ahead.push_back(move->to);
      return true;
    }

    unpack(*route_, steering_.moves_made, steering_.passed, tiles_shown_ahead, ahead);
    if (ahead.empty()) return place_.tile == goal_;
    return ground_.move_cost(steering_.passed, ahead.front()) &&
           terrain::octile_distance(steering_.passed, place_.tile) <= farthest_astray;
  }

  void enter(Tile tile, const std::vector<Tile>& ahead) {
    set_position(world_, entity_, tile);

    const auto found = std::find(ahead.begin(), ahead.end(), tile);
    if (route_ == nullptr || found == ahead.end()) return;

    steering_.passed = tile;
    steering_.moves_made += static_cast<std::uint32_t>(found - ahead.begin()) + 1;
    steering_.guard_hits = 0;
  }

  void report_guard_hit(const Mover& mover) {
    news_.add(entity_, News::Kind::GuardHit);

    const bool gives_up = !mover.wants_route || ++steering_.guard_hits >= most_guard_hits;
    if (gives_up) news_.add(entity_, News::Kind::Blocked);
  }

  World& world_;
  News& news_;
  Entity entity_;
  Steering& steering_;
  const Walker& walker_;
  Tile goal_;
  Place place_;
  const KeptRoute* route_;
  terrain::Ground ground_;
};

}  // namespace

void steer_walkers(World& world) {
  News news{world};
  std::vector<Tile> ahead;

  for (auto [entity, steering] : world.edit<Steering>()) {
    const Mover& mover = mover_of(world, world.get<Walker>(entity));
    const bool has_plan = world.has<KeptRoute>(entity) || world.has<Searching>(entity);

    // Either means that the game gave it another mover on the way.
    if (!mover.propose || (mover.wants_route && !has_plan)) {
      search_again(world, entity);
    } else {
      Steerer{world, news, entity, steering}.advance(mover, ahead);
    }
  }

  news.announce();
}

}  // namespace isotick::path::walk
