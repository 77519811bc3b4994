#include <isotick/colony/colony.hpp>
#include <isotick/colony/scenario.hpp>

#include "colony/board_orders.hpp"
#include "colony/bot.hpp"
#include "colony/building.hpp"
#include "colony/clearing.hpp"
#include "colony/mason.hpp"
#include "colony/storekeeper.hpp"
#include "colony/viewer.hpp"

namespace isotick::colony {
namespace {

/// Raise it with every change to the colony that alters outcomes.
constexpr std::uint32_t colony_version = 2;

/// Makes the first worker a little slower, as a bug in a game's own system might.
bool slow_a_worker_down(World& world) {
  for (const auto row : world.each<jobs::Worker>()) {
    if (!world.has<path::Walker>(row.entity)) continue;

    world.edit<path::Walker>(row.entity).speed -= Fixed::ratio(1, 100);
    return true;
  }
  return false;
}

}  // namespace

Registrar add_to(Rules& rules) {
  Registrar colony{rules};
  jobs::add_to(rules);
  if (!rules.add_area("colony", colony_version)) return colony;

  StockContent& content = rules.content<StockContent>();
  content.log = colony.item("log");
  content.stone = colony.item("stone");

  add_clearing_to(rules);
  add_building_to(rules);
  add_board_orders_to(rules);
  add_storekeeper_to(rules);
  add_mason_to(rules);
  add_move_order(rules);
  add_bot(rules);
  add_picture_to(rules);
  add_tools_to(rules);
  rules.scenario_reader(read_scenario);
  rules.desync_drill(slow_a_worker_down);
  return colony;
}

Rules rules() {
  Rules colony{"colony", colony_version};
  add_to(colony);
  return colony;
}

}  // namespace isotick::colony
