#pragma once

#include <numeric>

#include <gmock/gmock.h>

#include <isotick/replay/verify.hpp>

#include "support/fake_match.hpp"
#include "support/toy_game.hpp"

namespace isotick::toy {

using net::Access;
using net::Phase;
using net::Presence;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

inline MatchSettings four_slots(Bytes ballast = {}) {
  return {.seed = 5,
          .data = std::move(ballast),
          .slots = {{Owner{0}}, {Owner{1}}, {Owner{2}}, {Owner{3}}}};
}

inline const State& state_of(Machine& machine) {
  return ToySimulation::of(*machine->simulation()).state;
}

inline Purse purse_of(Machine& machine, std::uint16_t owner) {
  const auto& purses = state_of(machine).purses;
  return purses.contains(Owner{owner}) ? purses.at(Owner{owner}) : Purse{};
}

inline std::vector<Tick> ticks_from_1_to(Tick last) {
  std::vector<Tick> ticks(static_cast<std::size_t>(last));
  std::iota(ticks.begin(), ticks.end(), 1);
  return ticks;
}

/// The toy game's match, in which Ann and Bob have been playing for a second.
class TwoPlayers : public testing::Test, public FakeMatch {
 protected:
  TwoPlayers() : FakeMatch{ToyGame{}}, ann{seat("Ann")}, bob{seat("Bob")} { run(1s); }

  /// The amounts that a player's `Add` orders have in the journal, in order.
  [[nodiscard]] std::vector<int> recorded_amounts(PlayerId player) const {
    std::vector<int> amounts;
    for (const replay::Frame& frame : recorded_frames()) {
      for (const Command& command : frame.commands) {
        const auto* order = std::get_if<Order>(&command.action);
        if (order == nullptr || command.sender != player) continue;
        amounts.push_back(
            decode<Add>(*from_table(shape_of<Add>(), order->payload)).value_or(Add{}).amount);
      }
    }
    return amounts;
  }

  [[nodiscard]] replay::Verdict verdict_on(const replay::SharedStorage& storage) const {
    return *replay::verify(*game, *replay::Replay::open(storage));
  }

  void expect_agreement_at_the_end() {
    ASSERT_TRUE(finish());
    for (Machine* peer : {&ann, &bob}) {
      EXPECT_EQ(peer->error().message, "");
      EXPECT_EQ(peer->tick(), host.tick());
      EXPECT_EQ(peer->hash(), host.hash());
    }
  }

  Machine& ann;
  Machine& bob;

 private:
  Machine& seat(const std::string& name) {
    options.players = 2;
    if (!host.session) open(four_slots());
    return join({.seat = {.name = name}, .recording = {.storage = replay::memory_storage()}});
  }
};

}  // namespace isotick::toy
