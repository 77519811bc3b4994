#include <algorithm>
#include <iterator>

#include <isotick/replay/driver.hpp>

namespace isotick::replay {

Result<Scenario> open_scenario(const Game& game, const std::optional<std::string>& path) {
  if (path) return game.read_scenario(*path);

  Scenario scenario{.settings = {.slots = {{}}}};
  Result<std::unique_ptr<Simulation>> simulation = game.start(scenario.settings);
  ISOTICK_TRY(simulation);

  scenario.simulation = *std::move(simulation);
  if (game.make_bot(Owner{})) scenario.bots.emplace_back();
  return scenario;
}

Result<ScenarioDriver> ScenarioDriver::make(const Game& game, const Scenario& scenario,
                                            Tick first_tick) {
  ScenarioDriver driver;
  std::copy_if(scenario.orders.begin(), scenario.orders.end(), std::back_inserter(driver.orders_),
               [first_tick](const TimedOrder& order) { return order.tick >= first_tick; });

  for (const Owner owner : scenario.bots) {
    std::unique_ptr<Bot> bot = game.make_bot(owner);
    if (!bot) return Error{"the scenario has a bot, and this game has none"};
    driver.bots_.push_back({owner, std::move(bot)});
  }
  return driver;
}

std::vector<Command> ScenarioDriver::commands(const Replica& replica) {
  const Player* host = replica.find_player(PlayerId::Host);
  std::uint64_t sequence = host == nullptr ? 0 : host->last_sequence;

  std::vector<Command> commands;
  while (next_order_ < orders_.size() && orders_[next_order_].tick <= replica.tick()) {
    TimedOrder& due = orders_[next_order_++];
    commands.push_back({PlayerId::Host, due.owner, ++sequence, std::move(due.order)});
  }

  for (const OwnedBot& bot : bots_) {
    for (Order& order : bot.bot->think(replica.simulation())) {
      commands.push_back({PlayerId::Host, bot.owner, ++sequence, std::move(order)});
    }
  }
  return commands;
}

}  // namespace isotick::replay
