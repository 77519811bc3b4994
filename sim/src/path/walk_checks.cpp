#include "path/walk_checks.hpp"

#include <algorithm>
#include <cstdlib>

#include "path/walk_state.hpp"
#include "path/wall_guard.hpp"

namespace isotick::path::walk {
namespace {

/// The error names the first entity whose `T` is not `sound`.
template <class T, class Sound>
Result<> require_of_each(const World& world, const char* fault, Sound sound) {
  for (const auto [entity, value] : world.each<T>()) {
    if (!sound(entity, value)) return Error{"entity " + to_string(entity) + " " + fault};
  }
  return {};
}

bool can_walk(const World& world, Entity entity) {
  return world.has<Walker>(entity) && world.has<Position>(entity);
}

bool is_possible(const Stride& stride) {
  constexpr Cost dearest_move = terrain::diagonal_cost * terrain::max_weight;
  constexpr Cost fastest = terrain::straight_cost * max_tiles_per_tick * parts_per_cost;
  const Cost reach =
      stride.heading == Heading::Stand ? fastest : stride.cost * Cost{parts_per_cost / 2};

  return stride.heading <= Heading::Last && stride.last_heading <= Heading::Last &&
         stride.cost >= 1 && stride.cost <= dearest_move && stride.pace >= 0 &&
         stride.pace <= fastest && std::abs(Cost{stride.along}) <= reach;
}

bool is_possible(const KeptRoute& route) {
  return std::all_of(route.headings.begin(), route.headings.end(),
                     [](std::uint8_t code) { return Heading{code} <= Heading::Last; });
}

Result<> check_places(const World& world) {
  const terrain::Size size = terrain::of(world).size();

  ISOTICK_TRY(require_of_each<Position>(
      world, "is outside the map",
      [&](Entity, Position position) { return size.contains(position.tile); }));
  ISOTICK_TRY(require_of_each<Stride>(
      world, "has an impossible stride", [&](Entity entity, const Stride& stride) {
        return can_walk(world, entity) && !world.has<Steering>(entity) && is_possible(stride);
      }));
  return require_of_each<Point>(world, "has a point outside its tile",
                                [&](Entity entity, const Point& point) {
                                  return can_walk(world, entity) && !world.has<Stride>(entity) &&
                                         holds(world.get<Position>(entity).tile, point.current);
                                });
}

Result<> check_trips(const World& world) {
  const terrain::Size size = terrain::of(world).size();

  ISOTICK_TRY(require_of_each<Trip>(
      world, "is on a trip that nothing moves it along", [&](Entity entity, Trip) {
        return can_walk(world, entity) &&
               (world.has<Stride>(entity) || world.has<Steering>(entity));
      }));
  ISOTICK_TRY(require_of_each<Steering>(
      world, "is steered to nowhere", [&](Entity entity, const Steering& steering) {
        return world.has<Trip>(entity) && size.contains(steering.passed);
      }));
  ISOTICK_TRY(require_of_each<KeptRoute>(world, "has an impossible route",
                                         [&](Entity entity, const KeptRoute& route) {
                                           return world.has<Trip>(entity) && is_possible(route);
                                         }));
  return require_of_each<Searching>(
      world, "waits for a route that it does not need", [&](Entity entity, Searching) {
        return world.has<Trip>(entity) && !world.has<KeptRoute>(entity);
      });
}

Result<> check_footing(const World& world) {
  const terrain::Ground under = terrain::of(world).ground();

  for (const auto [entity, position] : world.each<Position>()) {
    if (under.standable(position.tile)) continue;
    if (!nearest_standable(world, position.tile)) return {};

    return Error{"entity " + to_string(entity) + " is at " + to_string(position.tile) +
                 (under.open(position.tile) ? ", in the air" : ", inside a wall")};
  }
  return {};
}

}  // namespace

void add_checks_to(Rules& rules) {
  rules.check_on_load("everything has a place on the map", check_places);
  rules.check_on_load("every trip can go on", check_trips);
  rules.invariant("nothing is in a wall or in the air", check_footing);
}

}  // namespace isotick::path::walk
