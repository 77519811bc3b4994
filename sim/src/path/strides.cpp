// The stock mover, which follows a route from centre to centre.

#include "path/footings.hpp"
#include "path/thing_index.hpp"
#include "path/trips.hpp"

namespace isotick::path::walk {
namespace {

/// Where a stride next has something to decide: its tile's centre, or its edge.
std::int32_t next_stop(const Stride& stride) {
  return stride.along < 0 ? 0 : stride.cost * (parts_per_cost / 2);
}

std::int32_t pace_of(const Walker& walker) {
  constexpr std::int64_t steps_per_part = Fixed{1}.raw() / parts_per_cost;
  const std::int64_t steps = bounded_speed(walker).raw() * terrain::straight_cost;
  return static_cast<std::int32_t>((steps + steps_per_part / 2) / steps_per_part);
}

/// A walker that has something to decide in this tick.
struct Due {
  Entity entity;
  Stride* stride = nullptr;
  Heading read_ahead = Heading::Stand;  ///< The next move of its route, if that was looked up.
};

/// One walker's tick, where it holds a decision.
class Strider {
 public:
  Strider(World& world, News& news, FootingsByClass& footings, const Due& due)
      : world_{world},
        news_{news},
        entity_{due.entity},
        stride_{*due.stride},
        read_ahead_{due.read_ahead},
        walker_{world.get<Walker>(entity_)},
        tile_{world.get<Position>(entity_).tile},
        footings_{footings.of(walker_.movement_class)} {}

  void advance() {
    stride_.pace = pace_of(walker_);
    if (stride_.heading == Heading::Stand) stride_.along = 0;
    if (stride_.rethink && stride_.along > 0) turn_back_unless_wanted();
    stride_.rethink = false;

    for (std::int32_t left = stride_.pace;;) {
      if (stride_.along == 0) leave_centre();

      const std::int32_t gap = next_stop(stride_) - stride_.along;
      if (stride_.heading == Heading::Stand || left < gap) {
        stride_.along += left;
        return;
      }

      left -= gap;
      if (stride_.along < 0) {
        stride_.along = 0;
      } else if (!cross_edge()) {
        return;
      }
    }
  }

 private:
  /// The next move of its route or, while it waits for one, a provisional move.
  [[nodiscard]] Heading wanted_heading() const {
    if (read_ahead_ != Heading::Stand) return read_ahead_;
    if (const auto* route = world_.find<KeptRoute>(entity_)) return route->at(stride_.moves_made);

    const auto* trip = world_.find<Trip>(entity_);
    if (trip == nullptr) return Heading::Stand;

    const std::optional<terrain::Move> move =
        provisional_move(footings_.ground(), tile_, trip->goal);
    return move ? heading_between(tile_, move->to) : Heading::Stand;
  }

  void turn_back_unless_wanted() {
    if (wanted_heading() == stride_.heading) return;

    stride_.heading = opposite(stride_.heading);
    stride_.along = -stride_.along;
  }

  void leave_centre() {
    stride_.last_heading = stride_.heading;
    stride_.last_cost = stride_.cost;
    stride_.heading = wanted_heading();

    if (stride_.heading == Heading::Stand) {
      stand();
    } else if (const Cost cost = footings_.move_cost(tile_, tile_ + stride_.heading)) {
      stride_.cost = static_cast<std::uint16_t>(cost);
    } else {
      stride_.heading = Heading::Stand;
      lose_route(News::Kind::RouteCut);
    }
  }

  void stand() {
    const auto* trip = world_.find<Trip>(entity_);
    if (trip == nullptr) return;

    if (trip->goal == tile_) {
      news_.add(entity_, News::Kind::Arrived);
    } else if (!world_.has<Searching>(entity_)) {
      lose_route(News::Kind::RouteCut);
    }
  }

  /// The wall guard, for a step that is known to be one move long.
  bool cross_edge() {
    const Tile next = tile_ + stride_.heading;
    if (footings_.move_cost(tile_, next) == 0) {
      stride_.pace = 0;
      lose_route(News::Kind::GuardHit);
      return false;
    }

    set_position(world_, entity_, next);
    tile_ = next;
    stride_.along = -next_stop(stride_);
    ++stride_.moves_made;
    read_ahead_ = Heading::Stand;
    return true;
  }

  void lose_route(News::Kind why) {
    stride_.rethink = true;
    if (world_.has<Trip>(entity_)) news_.add(entity_, why);
  }

  World& world_;
  News& news_;
  Entity entity_;
  Stride& stride_;
  Heading read_ahead_;
  const Walker& walker_;
  Tile tile_;
  Footings& footings_;
};

Vec3 point_on(Tile tile, Heading heading, std::int64_t along, std::int32_t cost) {
  const Fixed share = Fixed::ratio(along, std::int64_t{cost} * parts_per_cost);
  return centre_of(tile) + centre_of(offset_of(heading)) * share;
}

/// Moves those that only carry on, and gives the rest.
std::vector<Due> carry_on(World& world) {
  std::vector<Due> due(world.count<Stride>());
  std::size_t count = 0;

  // Which it is cannot be predicted, so this is arithmetic in place of a branch.
  for (auto [entity, stride] : world.edit<Stride>()) {
    const bool is_under_way =
        stride.heading != Heading::Stand && !stride.rethink && stride.pace > 0;
    const int falls_short = stride.along + stride.pace < next_stop(stride) ? 1 : 0;
    const int carries_on = is_under_way ? falls_short : 0;

    stride.along += stride.pace * carries_on;
    due[count] = {entity, &stride};
    count += 1 - carries_on;
  }

  due.resize(count);
  return due;
}

/// Routes lie all over memory. In a loop of their own, the waits for them overlap.
void read_routes_ahead(const World& world, std::vector<Due>& due) {
  for (Due& walker : due) {
    const auto* route = world.find<KeptRoute>(walker.entity);
    if (route != nullptr) walker.read_ahead = route->at(walker.stride->moves_made);
  }
}

}  // namespace

void take_strides(World& world) {
  if (world.count<Stride>() == 0) return;

  std::vector<Due> due = carry_on(world);
  read_routes_ahead(world, due);

  News news{world};
  auto& footings = world.cache<FootingsByClass>();
  footings.catch_up();

  for (const Due& walker : due) {
    if (walker.stride->heading == Heading::Stand && !world.has<Trip>(walker.entity)) {
      world.remove<Stride>(walker.entity);
    } else {
      Strider{world, news, footings, walker}.advance();
    }
  }
  news.announce();
}

Motion motion_of(const Stride& stride, Tile tile) {
  const std::int64_t before = std::int64_t{stride.along} - stride.pace;
  const bool passed_centre = before < 0 && stride.along >= 0;

  return {passed_centre ? point_on(tile, stride.last_heading, before, stride.last_cost)
                        : point_on(tile, stride.heading, before, stride.cost),
          point_on(tile, stride.heading, stride.along, stride.cost)};
}

}  // namespace isotick::path::walk
