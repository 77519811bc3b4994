// The real protocol and the real colony, through a storm of faults that a seed picks.
//
// ISOTICK_SEEDS=10000 runs that many seeds, and ISOTICK_SEED=N repeats one.

#include <cstdlib>

#include <gtest/gtest.h>

#include <isotick/colony/colony.hpp>
#include <isotick/colony/scenario.hpp>
#include <isotick/core/rng.hpp>
#include <isotick/replay/verify.hpp>

#include "support/fake_match.hpp"

namespace isotick::toy {
namespace {

constexpr std::uint64_t usual_seeds = 200;
constexpr std::size_t storm_players = 3;
constexpr int most_plants_for_a_peer = 2;

constexpr std::string_view storm_scenario = R"(
[terrain]
levels = ["""
T..T..@@..TT
..T...@@...T
T.....@...T.
..@@......TT
"""]
[[worker]]
count = 2
[[worker]]
count = 2
owner = 1
[[worker]]
count = 2
owner = 2
)";

/// One run of a player's process, from its start to its crash.
struct Life {
  std::vector<Order> submitted;
  std::size_t seen_applied = 0;
};

struct StormPlayer {
  Machine* machine = nullptr;
  std::unique_ptr<Bot> bot;
  std::vector<Life> lives{1};
  int plants = 0;
  net::Time thaws_at{};
};

class Storm : public FakeMatch {
 public:
  Storm(const Rules& rules, std::uint64_t seed)
      : FakeMatch{rules, seed, conditions(seed)}, rng_{Rng::stream(seed, "faults")} {
    poll_interval = 25ms;
    options.players = storm_players;
    open(*colony::parse_scenario(rules, storm_scenario));

    for (std::uint16_t owner = 0; owner < storm_players; ++owner) {
      players_.push_back({&join({.seat = {.owner = Owner{owner}}, .first_patience = 60s}),
                          rules.make_bot(Owner{owner})});
    }

    // A host that has diverged cannot replay its own journal until a peer has told it so.
    host_diverges_ = rng_.below(8) == 0;
    may_plant_in_host_ = host_diverges_;
  }

  void rage(net::Time time) {
    for (const net::Time end = network.now() + time; network.now() < end;) {
      for (StormPlayer& player : players_) play(player);
      if (rng_.below(16) == 0) strike();
      if (!host.session && rng_.below(20) == 0) restart_host();

      step();
      most_on_the_way_ = std::max(most_on_the_way_, network.bytes_on_the_way());
    }
  }

  void expect_recovery() {
    if (!host.session) restart_host();
    for (StormPlayer& player : players_) {
      player.machine->frozen = false;
      if (!player.machine->session) revive(player);
    }

    // Stalls and requests to pause outlast the storm by a little.
    run(5s);
    host->set_paused(false);
    join({.spectate = true});

    const Tick calm_from = host.tick();
    const auto is_well = [&](const StormPlayer& player) {
      Machine& machine = *player.machine;
      return machine.phase() == net::Phase::Playing && machine->in_flight().empty() &&
             machine.tick() > calm_from + 20 && machine.tick() + 10 > host.tick();
    };
    ASSERT_TRUE(
        run_until([&] { return std::all_of(players_.begin(), players_.end(), is_well); }, 40s));

    ASSERT_TRUE(finish());
  }

  void expect_agreement() {
    for (Machine& peer : peers) {
      EXPECT_EQ(peer.error().message, "");
      EXPECT_EQ(peer.tick(), host.tick());
      EXPECT_EQ(peer.hash(), host.hash());
    }

    for (const StormPlayer& player : players_) {
      EXPECT_LE((*player.machine)->status().desyncs, player.plants + (host_diverges_ ? 1U : 0U));
    }
    if (!host_diverges_) {
      EXPECT_TRUE(replay::verify(*game, *replay::Replay::open(journal))->ok());
    }
  }

  /// A process that crashed may have lost the last of its orders, but none that it saw applied.
  void expect_each_order_once() {
    const std::vector<replay::Frame> frames = recorded_frames();

    for (StormPlayer& player : players_) {
      const std::vector<Order> applied = orders_of(player.machine->id(), frames);
      player.lives.back().seen_applied = player.lives.back().submitted.size();

      auto next = applied.begin();
      for (const Life& life : player.lives) {
        const auto first = next;
        next =
            std::mismatch(next, applied.end(), life.submitted.begin(), life.submitted.end()).first;
        EXPECT_GE(static_cast<std::size_t>(next - first), life.seen_applied);
      }
      EXPECT_EQ(applied.end() - next, 0) << "orders were repeated or reordered";
    }
  }

  void expect_bounded_memory() {
    EXPECT_LT(most_on_the_way_, 500'000U);
    EXPECT_EQ(host->lobby().members.size(), peers.size());
    EXPECT_TRUE(host->links().empty());
  }

  /// What each machine was told.
  [[nodiscard]] std::string story() {
    std::string text = "the host:\n" + host.heard();
    for (Machine& peer : peers) {
      text += "\npeer " + std::to_string(peer.number) + ":\n" + peer.heard();
      if (peer.session) text += peer.error().message;
    }
    return text;
  }

 private:
  static net::NetworkConditions conditions(std::uint64_t seed) {
    Rng rng = Rng::stream(seed, "network");
    return {rng.below(150) * 1ms, rng.below(80) * 1ms, rng.below(2) == 0};
  }

  static std::vector<Order> orders_of(PlayerId player, const std::vector<replay::Frame>& frames) {
    std::vector<Order> orders;
    for (const replay::Frame& frame : frames) {
      for (const Command& command : frame.commands) {
        const auto* order = std::get_if<Order>(&command.action);
        if (order != nullptr && command.sender == player) orders.push_back(*order);
      }
    }
    return orders;
  }

  void play(StormPlayer& player) {
    Machine& machine = *player.machine;
    machine.frozen = network.now() < player.thaws_at;
    if (!machine.session && rng_.below(20) == 0) revive(player);
    if (!machine.session || machine.frozen || rng_.below(8) != 0) return;

    Life& life = player.lives.back();
    life.seen_applied = life.submitted.size() - machine->in_flight().size();

    // No two of these are equal, so that one life's orders cannot pass for another's.
    std::vector<Order> orders{game->order(colony::Retry{{++serial_, 0, 0}})};
    if (machine.phase() == net::Phase::Playing) {
      for (Order& order : player.bot->think(*machine->simulation()))
        orders.push_back(std::move(order));
    }

    for (const Order& order : orders) {
      EXPECT_TRUE(machine->submit(order)) << machine.error().message;
      life.submitted.push_back(order);
    }
  }

  void revive(StormPlayer& player) {
    restart(*player.machine);
    player.lives.emplace_back();
  }

  void strike() {
    StormPlayer& player = players_[rng_.below(players_.size())];
    Machine& machine = *player.machine;

    switch (rng_.below(8)) {
      case 0:
      case 1:
        return network.cut(machine.number);
      case 2:
        return network.stall(machine.number, rng_.below(3000) * 1ms);
      case 3:
        player.thaws_at = network.now() + rng_.below(3000) * 1ms;
        return;
      case 4:
        if (rng_.below(2) == 0) network.cut(machine.number);
        return machine.session.reset();
      case 5:
        if (!machine.session || player.plants == most_plants_for_a_peer) return;
        player.plants += machine->plant_desync() ? 1 : 0;
        return;
      case 6:
        if (machine.session) machine->set_paused(rng_.below(4) == 0);
        return;
      default:
        return strike_host();
    }
  }

  void strike_host() {
    if (!host_diverges_) {
      if (rng_.below(2) == 0) network.cut(rng_.below(storm_players));
      host.session.reset();
    } else if (host.tick() > 0 && std::exchange(may_plant_in_host_, false)) {
      EXPECT_TRUE(host->plant_desync());
    }
  }

  Rng rng_;
  std::vector<StormPlayer> players_;
  bool host_diverges_ = false;
  bool may_plant_in_host_ = false;
  std::int32_t serial_ = 0;
  std::size_t most_on_the_way_ = 0;
};

std::optional<std::uint64_t> number_from_environment(const char* name) {
  const char* text = std::getenv(name);
  return text == nullptr ? std::nullopt : std::optional{std::stoull(text)};
}

TEST(Simulator, EveryStormEndsInAgreement) {
  const Rules rules = colony::rules();
  const std::optional<std::uint64_t> only = number_from_environment("ISOTICK_SEED");
  const std::uint64_t count =
      only ? 1 : number_from_environment("ISOTICK_SEEDS").value_or(usual_seeds);

  for (std::uint64_t index = 0; index < count; ++index) {
    const std::uint64_t seed = only.value_or(index);
    SCOPED_TRACE("repeat it with ISOTICK_SEED=" + std::to_string(seed));

    Storm storm{rules, seed};
    storm.run(1s);
    storm.rage(15s);
    storm.expect_recovery();
    ASSERT_FALSE(HasFailure()) << storm.story();
    storm.expect_agreement();
    storm.expect_each_order_once();
    storm.expect_bounded_memory();
    ASSERT_FALSE(HasFailure()) << storm.story();
  }
}

}  // namespace
}  // namespace isotick::toy
