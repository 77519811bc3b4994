#include <isotick/path/walking.hpp>

#include "path/falling.hpp"
#include "path/map_picture.hpp"
#include "path/trips.hpp"
#include "path/walk_checks.hpp"

namespace isotick::path {
namespace walk {
namespace {

constexpr std::uint32_t walking_version = 2;

void add_state_to(Rules& rules) {
  rules.component<Position, Edits::Few>("position");
  rules.component<Walker>("walker");
  rules.component<Trip, Edits::Few>("trip", AddedBy::RulesOnly);
  rules.component<KeptRoute>("route", AddedBy::RulesOnly);
  rules.component<Searching>("searching", AddedBy::RulesOnly);
  rules.component<Stride>("stride", AddedBy::RulesOnly);
  rules.component<Steering>("steering", AddedBy::RulesOnly);
  rules.component<Point>("point", AddedBy::RulesOnly);

  rules.singleton<WalkSettings>("walk_settings");
  rules.singleton<SearchCount>("search_count");
}

void add_events_to(Rules& rules) {
  rules.event<WalkStarted>("walk_started", LogLevel::Debug);
  rules.event<Arrived>("walk_ended", LogLevel::Debug);
  rules.event<RouteCut>("route_cut");
  rules.event<WalkFailed>("walk_failed", LogLevel::Warning);
  rules.event<GuardHit>("guard_hit", LogLevel::Warning);
  rules.event<Displaced>("displaced");
  rules.event<TileFell>("tile_fell");
}

}  // namespace
}  // namespace walk

MovementClass Registrar::movement_class(std::string name, std::vector<KindWeight> weights) {
  return add_movement_class(rules_, std::move(name), std::move(weights));
}

MoverKind Registrar::mover(std::string name, Mover mover) {
  ISOTICK_ASSERT(mover.propose, "mover " + name + " has no propose function");

  rules_.content<walk::Movers>().by_kind.push_back(std::move(mover));
  return rules_.kind<MoverKind>(std::move(name));
}

void Registrar::default_mover(const std::string& name, Mover mover) {
  ISOTICK_ASSERT(mover.propose, "mover " + name + " has no propose function");

  rules_.content<walk::Movers>().by_kind.front() = std::move(mover);
  rules_.part("default mover " + name, 1);
}

Registrar add_to(Rules& rules) {
  add_queries_to(rules);
  if (!rules.add_area("walking", walk::walking_version)) return Registrar{rules};

  rules.kind<MoverKind>("default");
  rules.content<walk::Movers>().by_kind.emplace_back();

  walk::add_state_to(rules);
  walk::add_events_to(rules);
  walk::add_falling_to(rules);
  walk::add_checks_to(rules);
  add_map_picture_to(rules);

  rules.system("search_routes", walk::search_routes);
  rules.system("take_strides", walk::take_strides);
  rules.system("steer_walkers", walk::steer_walkers);
  rules.figure("searches",
               [](const World& world) { return integer_value(searches_started(world)); });
  return Registrar{rules};
}

}  // namespace isotick::path
