#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <isotick/replay/replica.hpp>

namespace isotick::replay {

/// How long an offline run lasts where neither the user nor the scenario says.
inline constexpr Tick default_scenario_ticks = 1000;

/// Reads a scenario file. Without one, it is the game's own first state with one owner, played by
/// the game's bot if it has one.
Result<Scenario> open_scenario(const Game& game, const std::optional<std::string>& path);

/// Gives a scenario's timed orders and runs its bots. Both are outside the state.
class ScenarioDriver {
 public:
  /// One that orders nothing.
  ScenarioDriver() = default;

  /// Leaves out the orders from before `first_tick`, which a resumed match has had already. Fails
  /// if the scenario wants a bot and the game has none.
  static Result<ScenarioDriver> make(const Game& game, const Scenario& scenario,
                                     Tick first_tick = 0);

  /// For the replica's next frame: the orders that are due, then each bot's. They are from
  /// `PlayerId::Host`, and numbered on from its last. Call it once for each tick.
  [[nodiscard]] std::vector<Command> commands(const Replica& replica);

 private:
  struct OwnedBot {
    Owner owner;
    std::unique_ptr<Bot> bot;
  };

  std::vector<TimedOrder> orders_;
  std::size_t next_order_ = 0;
  std::vector<OwnedBot> bots_;
};

}  // namespace isotick::replay
