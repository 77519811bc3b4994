// Players race for a coin. That is the whole game: multiplayer and replays come from isotick.
//
//   minimal host --players 2 --ticks 200 --record race.replay --invite-file race.invite
//   minimal join --invite-file race.invite --bot      (twice)
//   minimal verify race.replay

#include <isotick/cli/main.hpp>
#include <isotick/core/rng.hpp>
#include <isotick/core/vector.hpp>
#include <isotick/world/rules.hpp>

using namespace isotick;

struct Runner {
  Vec2 at;
  Vec2 goal;
  std::uint32_t coins = 0;
};
ISOTICK_FIELDS(Runner, at, goal, coins);  // Saved, hashed, compared and shown in the viewer.

struct Coin {
  Vec2 at{10, 10};
};
ISOTICK_FIELDS(Coin, at);

struct RunTo {
  Vec2 goal;
};
ISOTICK_FIELDS(RunTo, goal);

Result<> run_to(World& world, const Sender& sender, const RunTo& order) {
  if (length(order.goal) > 100) return Error{"that is off the field"};

  for (auto [entity, runner] : world.edit<Runner>()) {
    if (!world.owns(sender.owner, entity)) continue;
    runner.goal = order.goal;
    return {};
  }
  world.spawn(Runner{.goal = order.goal}, Owned{sender.owner});
  return {};
}

void race(World& world) {
  for (auto [entity, runner] : world.edit<Runner>()) {
    const Vec2 way = runner.goal - runner.at;
    const Fixed stride = 1 + world.random("stride").fraction();
    runner.at += length(way) <= stride ? way : normalized(way) * stride;
    if (length(world.singleton<Coin>().at - runner.at) > 1) continue;

    ++runner.coins;
    Rng& drop = world.random("coin");
    world.edit_singleton<Coin>().at = {drop.between(-50, 50), drop.between(-50, 50)};
  }
}

class CoinChaser final : public Bot {
 public:
  std::vector<Order> think(const Simulation& simulation) override {
    const World& world = World::of(simulation);
    if (world.singleton<Coin>().at == chasing_) return {};

    chasing_ = world.singleton<Coin>().at;
    return {world.rules().order(RunTo{*chasing_})};
  }

 private:
  std::optional<Vec2> chasing_;
};

Value coins_taken(const World& world) {
  std::uint64_t coins = 0;
  for (const auto [entity, runner] : world.each<Runner>()) coins += runner.coins;
  return integer_value(coins);
}

int main(int argc, char** argv) {
  Rules rules{"minimal", 1};
  rules.component<Runner>("runner");
  rules.singleton<Coin>("coin");
  rules.command<RunTo>("run_to", run_to);
  rules.system("race", race);
  rules.figure("coins", coins_taken);
  rules.bot([](Owner) { return std::make_unique<CoinChaser>(); });
  return cli::main(rules, argc, argv);
}
