#include <isotick/core/rng.hpp>

#include "net/toy_table.hpp"

namespace isotick::toy {
namespace {

using Playing = TwoPlayers;

TEST_F(Playing, EveryoneAppliesTheSameOrdersAndSeesEachTickOnce) {
  for (int amount = 1; amount <= 3; ++amount) ASSERT_TRUE(ann->submit(Add{amount}));
  ASSERT_TRUE(bob->submit(Add{10}));
  run(1s);

  expect_agreement_at_the_end();
  EXPECT_THAT(recorded_amounts(ann.id()), ElementsAre(1, 2, 3));
  EXPECT_EQ(purse_of(ann, 0).orders, 3U);
  EXPECT_EQ(purse_of(ann, 1).orders, 1U);
  EXPECT_EQ(ann.ticks, ticks_from_1_to(host.tick()));
  EXPECT_EQ(ann.rebuilds, 1);
  EXPECT_TRUE(verdict_on(journal).ok());
  EXPECT_EQ(verdict_on(bob.options.recording.storage).hash, host.hash());
}

TEST_F(Playing, AnOrderIsInFlightUntilItApplies) {
  ASSERT_TRUE(ann->submit(Add{7}));
  EXPECT_THAT(ann->in_flight(), ElementsAre(game->order(Add{7})));

  ASSERT_TRUE(run_until([&] { return ann->in_flight().empty(); }));
  EXPECT_EQ(purse_of(ann, 0).orders, 1U);
}

TEST_F(Playing, AFloodOfOrdersIsPacedAndNoneIsLost) {
  for (int amount = 0; amount < 10'000; ++amount) ASSERT_TRUE(ann->submit(Add{amount}));
  run(500ms);
  network.stall(ann.number, 5s);

  ASSERT_TRUE(run_until([&] { return ann->in_flight().empty(); }));
  EXPECT_EQ(purse_of(host, 0).orders, 10'000U);
  EXPECT_EQ(ann->status().reconnects, 0U);
}

TEST_F(Playing, TheLargestOrdersGetThroughAndALargerIsRefused) {
  for (int count = 0; count < 40; ++count)
    ASSERT_TRUE(ann->submit(Order{9, Bytes(max_order_bytes)}));
  EXPECT_THAT(ann->submit(Order{9, Bytes(max_order_bytes + 1)}).error().message,
              HasSubstr("65536"));

  ASSERT_TRUE(run_until([&] { return ann->in_flight().empty(); }));
  expect_agreement_at_the_end();
}

TEST_F(Playing, AFrozenPeerDelaysOnlyItselfAndCatchesUpInSmallSteps) {
  const Tick before = host.tick();
  bob.frozen = true;
  run(20s);
  EXPECT_EQ(host.tick(), before + 400);
  EXPECT_GE(ann.tick() + 2, host.tick());
  EXPECT_GT(host->links()[1].ticks_behind, 390U);

  bob.frozen = false;
  const Tick frozen_at = bob.tick();
  step();
  EXPECT_LE(bob.tick() - frozen_at, 8U);

  run(2s);
  EXPECT_GE(bob.tick() + 3, host.tick());
  EXPECT_EQ(bob->status().reconnects, 0U);
}

TEST_F(Playing, APeerThatPollsOnceASecondKeepsUp) {
  for (int second = 0; second < 20; ++second) {
    bob.frozen = true;
    run(1s);
    bob.frozen = false;
    step();
  }
  EXPECT_GE(bob.tick() + 25, host.tick());
}

TEST_F(Playing, LinksReportTheRoundTripAndTheirBytes) {
  run(3s);

  for (const net::LinkStatus& link : {host->links()[0], ann->links()[0]}) {
    EXPECT_EQ(link.player, ann.id());
    EXPECT_EQ(link.round_trip, 40ms);
    EXPECT_LE(link.ticks_behind, 2U);
  }
  EXPECT_NEAR(static_cast<double>(host->links()[0].bytes_sent),
              static_cast<double>(ann->links()[0].bytes_received), 100);
}

TEST_F(Playing, AnIdleTickTakesAtMostFortyBytes) {
  const std::uint64_t before = host->links()[0].bytes_sent;
  run(10s);
  EXPECT_LE(host->links()[0].bytes_sent - before, 200U * 40);
}

TEST_F(Playing, OrdersApplyForEveryoneWhilePausedAndTimeStandsStill) {
  ann->set_paused(true);
  run(1s);
  const std::uint64_t time = state_of(bob).clock.time;
  const Tick tick = host.tick();

  ASSERT_TRUE(ann->submit(Add{5}));
  run(1s);
  EXPECT_TRUE(bob->lobby().pace.paused);
  EXPECT_EQ(purse_of(bob, 0).orders, 1U);
  EXPECT_EQ(state_of(bob).clock.time, time);
  EXPECT_EQ(host.tick(), tick + 1);

  bob->set_paused(false);
  run(1s);
  EXPECT_GT(state_of(bob).clock.time, time + 10);
}

TEST_F(Playing, TheSpeedChangesTheTickRateWithinItsLimits) {
  ann->set_speed(0);
  ann->set_speed(500);
  run(1s);

  const Tick before = bob.tick();
  run(1s);
  EXPECT_NEAR(static_cast<double>(bob.tick() - before), 100, 2);
  EXPECT_THAT(ann.heard(), HasSubstr("the speed must be from 10 to 10000"));
}

TEST_F(Playing, ChatReachesEveryoneAsHarmlessText) {
  ann->chat("hello\x1b[2J\nworld");
  run(1s);

  for (Machine* machine : {&host, &ann, &bob}) {
    EXPECT_EQ(machine->notices.back().kind, net::Notice::Kind::Chat);
    EXPECT_THAT(machine->notices.back().text, testing::StartsWith("Ann: hello"));
    EXPECT_EQ(machine->notices.back().text.find_first_of("\x1b\n"), std::string::npos);
  }
}

TEST_F(Playing, TheHostPausesWhileNoPlayerIsConnected) {
  join({.spectate = true});
  ann->stop();
  bob.session.reset();
  run(1s);

  const Tick tick = host.tick();
  run(5s);
  EXPECT_EQ(host.tick(), tick);

  restart(bob);
  run(1s);
  EXPECT_GT(host.tick(), tick);
  EXPECT_EQ(state_of(host).clock.players, 1);
}

TEST_F(Playing, ALateJoinerStartsFromAKeyframe) {
  run(60s);
  Machine& cid = join();
  run(1s);

  EXPECT_GT(cid.ticks.front(), 1200U);
  EXPECT_EQ(cid->owner(), Owner{2});
  expect_agreement_at_the_end();
  EXPECT_EQ(cid.hash(), host.hash());
}

TEST(Joining, ShowsProgressAndSharesAKeyframeWhileTheMatchGoesOn) {
  Bytes ballast(1'000'000);
  Rng rng{1};
  for (std::uint8_t& byte : ballast) byte = static_cast<std::uint8_t>(rng.next());

  FakeMatch match{ToyGame{}};
  match.options.players = 0;
  match.open(four_slots(ballast));
  match.run(10s);

  Machine& first = match.join();
  ASSERT_TRUE(match.run_until([&] { return first->status().keyframe_bytes_received > 0; }));
  EXPECT_EQ(first.phase(), Phase::Loading);
  EXPECT_LT(first->status().keyframe_bytes_received, first->status().keyframe_bytes);

  Machine& second = match.join();
  match.run(2s);
  EXPECT_EQ(first.ticks.front(), second.ticks.front());
  EXPECT_GE(match.host.tick(), 240U);
}

TEST(Jitter, IsMostlyHiddenByTheBuffer) {
  FakeMatch match{ToyGame{}, 3, {.delay = 30ms, .jitter = 45ms}};
  match.poll_interval = 1ms;
  match.open(four_slots());
  Machine& peer = match.join();
  match.run(2s);

  int uneven_gaps = 0;
  for (int count = 0; count < 400; ++count) {
    const net::Time start = match.network.now();
    const Tick tick = peer.tick();
    ASSERT_TRUE(match.run_until([&] { return peer.tick() > tick; }));

    const net::Time gap = match.network.now() - start;
    uneven_gaps += gap < 35ms || gap > 65ms ? 1 : 0;
  }

  // Played on arrival, four gaps in ten would be this uneven.
  EXPECT_LT(uneven_gaps, 30);
  EXPECT_LE(peer->links()[0].ticks_behind, 2U);
}

}  // namespace
}  // namespace isotick::toy
