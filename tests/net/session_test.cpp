#include "net/toy_table.hpp"

namespace isotick::toy {
namespace {

/// Is won by the first to have 100 coins.
class RaceGame final : public ToyGame {
  class Race final : public ToySimulation {
   public:
    using ToySimulation::ToySimulation;

    [[nodiscard]] std::optional<std::string> outcome() const override {
      for (const auto& [owner, purse] : state.purses) {
        if (purse.coins >= 100) return "owner " + std::to_string(static_cast<int>(owner)) + " won";
      }
      return std::nullopt;
    }
  };

  [[nodiscard]] std::unique_ptr<Simulation> make(State state, Bytes ballast) const override {
    return std::make_unique<Race>(std::move(state), std::move(ballast));
  }
};

class Solo : public testing::Test {
 protected:
  void play(Machine& machine, net::Time time) {
    for (const net::Time end = now + time; now < end; now += 10ms) machine->poll(now);
  }

  ScratchFolder folder;
  net::Time now = 1000s;
  Machine solo;
};

TEST_F(Solo, TicksByTheCallersClockAndGivesTheFractionBetween) {
  solo.start(net::Session::solo(ToyGame{}, four_slots()));
  ASSERT_TRUE(solo->submit(Add{3}));
  EXPECT_EQ(solo->in_flight().size(), 1U);

  play(solo, 1030ms);
  EXPECT_EQ(solo.ticks, ticks_from_1_to(21));
  EXPECT_FLOAT_EQ(solo->tick_fraction(), 0.4F);
  EXPECT_EQ(purse_of(solo, 0).orders, 1U);
  EXPECT_TRUE(solo->in_flight().empty());
  EXPECT_EQ(solo.rebuilds, 1);
}

TEST_F(Solo, DoesNotRaceAfterALongStall) {
  solo.start(net::Session::solo(ToyGame{}, four_slots()));
  play(solo, 10ms);
  now += 1h;
  play(solo, 100ms);
  EXPECT_LT(solo.tick(), 10U);
}

TEST_F(Solo, SavesAtAnyTickAndGoesOnFromThere) {
  solo.start(net::Session::solo(ToyGame{}, four_slots()));
  ASSERT_TRUE(solo->submit(Add{3}));
  play(solo, 330ms);
  ASSERT_TRUE(solo->save(folder.path("save")));
  EXPECT_FALSE(solo->save(folder.path("save")));

  Machine loaded;
  loaded.start(net::Session::solo(ToyGame{}, net::Resume{.path = folder.path("save")}));
  EXPECT_EQ(loaded.tick(), solo.tick());
  EXPECT_EQ(loaded.hash(), solo.hash());
}

TEST_F(Solo, GivesAScenariosOrdersBesideThePlayers) {
  Scenario scenario = *ToyGame{}.read_scenario(folder.write("scenario", "add 0 5 add 9 5 bot 2"));
  solo.start(net::Session::solo(ToyGame{}, std::move(scenario)));
  ASSERT_TRUE(solo->submit(Add{3}));
  play(solo, 3s);

  EXPECT_EQ(purse_of(solo, 0).orders, 3U);
  EXPECT_GT(purse_of(solo, 2).orders, 5U);
}

TEST_F(Solo, MayBeStoppedAndGivenOrdersFromItsOwnCallback) {
  solo.start(net::Session::solo(ToyGame{}, four_slots()));
  solo->callbacks().on_tick = [&](const Simulation&, Tick tick) {
    EXPECT_TRUE(solo->submit(Add{1}));
    if (tick == 10) solo->stop();
  };
  play(solo, 2s);

  EXPECT_TRUE(solo->ended());
  EXPECT_EQ(purse_of(solo, 0).orders, 9U);
  EXPECT_EQ(solo.notices.back().kind, net::Notice::Kind::OrdersLost);
}

TEST_F(Solo, PlaysBackWithPauseSpeedAndSeek) {
  const std::string path = folder.path("match");
  solo.start(net::Session::solo(ToyGame{}, four_slots(), {.last_tick = 100, .recording = {path}}));
  ASSERT_TRUE(solo->submit(Add{3}));
  play(solo, 6s);

  Machine film;
  film.start(net::Session::playback(ToyGame{}, path));
  EXPECT_FALSE(film->submit(Add{1}));
  film->set_speed(200);
  play(film, 1s);
  film->set_paused(true);
  play(film, 1s);
  EXPECT_EQ(film.tick(), 40U);

  film->set_paused(false);
  play(film, 2s);
  EXPECT_TRUE(film->ended());
  EXPECT_EQ(film.ticks, ticks_from_1_to(100));
  EXPECT_EQ(film.hash(), solo.hash());

  ASSERT_TRUE(film->seek(10));
  EXPECT_EQ(film.tick(), 10U);
  play(film, 100ms);
  EXPECT_EQ(film.rebuilds, 2);
  EXPECT_EQ(film.ticks[100], 11U);
}

TEST_F(Solo, RefusesBadOptionsByName) {
  const auto refusal = [](net::HostOptions options) {
    return net::Session::solo(ToyGame{}, four_slots(), std::move(options)).error().message;
  };

  EXPECT_THAT(refusal({.tick_rate = 0}), HasSubstr("tick rate"));
  EXPECT_THAT(refusal({.hash_interval = 0}), HasSubstr("hash interval"));
  EXPECT_THAT(refusal({.player = net::Seat{.name = "\xff"}}), HasSubstr("UTF-8"));
  EXPECT_THAT(refusal({.recording = {folder.write("taken", "x")}}), HasSubstr("exists"));
}

TEST(Outcome, EndsTheMatchForEveryone) {
  FakeMatch match{RaceGame{}};
  match.options.player = net::Seat{};
  match.open(four_slots());
  Machine& peer = match.join();
  ASSERT_TRUE(peer->submit(Add{100}));

  ASSERT_TRUE(match.run_until([&] { return match.host->ended() && peer->ended(); }));
  EXPECT_EQ(match.host->status().outcome, "owner 1 won");
  EXPECT_EQ(peer->status().outcome, "owner 1 won");
}

}  // namespace
}  // namespace isotick::toy
