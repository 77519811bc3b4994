// The stock mover, which follows a route from centre to centre.

#include "path/navigator.hpp"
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
  const Walker* walker = nullptr;
  const detail::Graph* graph = nullptr;
  Tile tile;
  Heading read_ahead = Heading::Stand;  ///< The next move of its route, if that was looked up.

  bool has_moved = false;  ///< To `tile`.
  std::optional<News::Kind> news;

  /// The tile that it is likely to ask about.
  [[nodiscard]] Tile next_tile() const {
    return tile + (read_ahead != Heading::Stand ? read_ahead : stride->heading);
  }
};

/// One walker's tick, where it holds a decision. It writes only its stride and its `Due`.
class Strider {
 public:
  Strider(const World& world, Due& due)
      : world_{world},
        due_{due},
        entity_{due.entity},
        stride_{*due.stride},
        walker_{*due.walker},
        graph_{*due.graph} {}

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
    if (due_.read_ahead != Heading::Stand) return due_.read_ahead;
    if (const auto* route = world_.find<KeptRoute>(entity_)) return route->at(stride_.moves_made);

    const auto* trip = world_.find<Trip>(entity_);
    if (trip == nullptr) return Heading::Stand;

    const std::optional<terrain::Move> move =
        provisional_move(ground(world_, walker_.movement_class), due_.tile, trip->goal);
    return move ? heading_between(due_.tile, move->to) : Heading::Stand;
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
    } else if (const Cost cost = graph_.cost_between(due_.tile, due_.tile + stride_.heading)) {
      stride_.cost = static_cast<std::uint16_t>(cost);
    } else {
      stride_.heading = Heading::Stand;
      lose_route(News::Kind::RouteCut);
    }
  }

  void stand() {
    const auto* trip = world_.find<Trip>(entity_);
    if (trip == nullptr) return;

    if (trip->goal == due_.tile) {
      due_.news = News::Kind::Arrived;
    } else if (!world_.has<Searching>(entity_)) {
      lose_route(News::Kind::RouteCut);
    }
  }

  /// The wall guard, for a step that is known to be one move long.
  bool cross_edge() {
    const Tile next = due_.tile + stride_.heading;
    if (graph_.cost_between(due_.tile, next) == 0) {
      stride_.pace = 0;
      lose_route(News::Kind::GuardHit);
      return false;
    }

    due_.has_moved = true;
    due_.tile = next;
    stride_.along = -next_stop(stride_);
    ++stride_.moves_made;
    due_.read_ahead = Heading::Stand;
    return true;
  }

  void lose_route(News::Kind why) {
    stride_.rethink = true;
    if (world_.has<Trip>(entity_)) due_.news = why;
  }

  const World& world_;
  Due& due_;
  Entity entity_;
  Stride& stride_;
  const Walker& walker_;
  const detail::Graph& graph_;
};

Vec3 point_on(Tile tile, Heading heading, std::int64_t along, std::int32_t cost) {
  const Fixed share = Fixed::ratio(along, std::int64_t{cost} * parts_per_cost);
  return centre_of(tile) + centre_of(offset_of(heading)) * share;
}

/// Moves those that only carry on, and gives the rest.
std::vector<Due> carry_on(World& world) {
  std::vector<std::pair<Entity, Stride*>> stopping(world.count<Stride>());
  std::size_t count = 0;

  // Which it is cannot be predicted, so this is arithmetic in place of a branch.
  for (auto [entity, stride] : world.edit<Stride>()) {
    const bool is_under_way =
        stride.heading != Heading::Stand && !stride.rethink && stride.pace > 0;
    const int falls_short = stride.along + stride.pace < next_stop(stride) ? 1 : 0;
    const int carries_on = is_under_way ? falls_short : 0;

    stride.along += stride.pace * carries_on;
    stopping[count] = {entity, &stride};
    count += 1 - carries_on;
  }

  std::vector<Due> due;
  due.reserve(count);
  for (const auto& [entity, stride] : std::span{stopping}.first(count)) {
    if (stride->heading == Heading::Stand && !world.has<Trip>(entity)) {
      world.remove<Stride>(entity);
      continue;
    }
    const Walker& walker = world.get<Walker>(entity);
    due.push_back(
        {entity, stride, &walker, &detail::network_of(world, walker.movement_class).graph});
  }
  return due;
}

/// What the walkers will read lies all over memory, and each part tells where the next is. In a
/// loop for each part, the waits for them overlap.
void read_ahead(const World& world, std::span<Due> due) {
  for (Due& each : due) {
    each.tile = world.get<Position>(each.entity).tile;
    const auto* route = each.stride->along <= 0 ? world.find<KeptRoute>(each.entity) : nullptr;
    if (route != nullptr) each.read_ahead = route->at(each.stride->moves_made);
  }

  for (const Due& each : due) {
    each.graph->prefetch_column(each.tile);
    each.graph->prefetch_column(each.next_tile());
  }

  for (const Due& each : due) {
    each.graph->prefetch_nodes(each.tile);
    each.graph->prefetch_nodes(each.next_tile());
  }
}

}  // namespace

void take_strides(World& world) {
  if (world.count<Stride>() == 0) return;

  std::vector<Due> due = carry_on(world);

  // A few at a time, so that what was read ahead is still at hand.
  constexpr std::size_t group_size = 64;
  world.parallel_for((due.size() + group_size - 1) / group_size, [&](std::size_t number) {
    const std::size_t first = number * group_size;
    const auto group = std::span{due}.subspan(first, std::min(group_size, due.size() - first));
    read_ahead(world, group);
    for (Due& walker : group) Strider{world, walker}.advance();
  });

  const auto& things = world.cache<ThingIndex>();
  std::erase_if(due, [](const Due& walker) { return !walker.has_moved && !walker.news; });
  for (const Due& walker : due) things.prefetch(walker.entity, walker.tile);

  News news{world};
  for (const Due& walker : due) {
    if (walker.has_moved) set_position(world, walker.entity, walker.tile);
    if (walker.news) news.add(walker.entity, *walker.news);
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
