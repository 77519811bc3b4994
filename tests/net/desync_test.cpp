#include "net/toy_table.hpp"

namespace isotick::toy {
namespace {

using Desync = TwoPlayers;

TEST_F(Desync, LeavesOneReportWithBothStatesAtTheFirstBadTick) {
  Machine& unprepared = join({.seat = {.name = "Cid"}});
  run(1s);

  const Tick tick = unprepared.tick();
  const Hash good = unprepared.hash();
  ASSERT_TRUE(unprepared->plant_desync());
  const Hash bad = unprepared.hash();
  run(2s);

  ASSERT_EQ(unprepared->status().reports.size(), 1U);
  EXPECT_EQ(folder.count_files(), 1);

  const replay::Replay report = *replay::Replay::open(unprepared->status().reports[0]);
  const std::vector<replay::KeyframeEntry>& states = report.stretches().back().evidence;
  ASSERT_EQ(states.size(), 2U);
  EXPECT_EQ(std::pair(states[0].tick, states[0].hash), std::pair(tick, good));
  EXPECT_EQ(std::pair(states[1].tick, states[1].hash), std::pair(tick, bad));
  EXPECT_EQ(report.read(states[1])->holder, "Cid");
}

TEST_F(Desync, IsRepairedWithoutTouchingAnyoneElseOrLosingAnOrder) {
  const Tick tick = ann.tick();
  ASSERT_TRUE(ann->plant_desync());
  ASSERT_TRUE(ann->submit(Add{1}));
  run(2s);

  expect_agreement_at_the_end();
  EXPECT_EQ(host->status().desyncs, 1U);
  EXPECT_EQ(ann.rebuilds, 2);
  EXPECT_EQ(bob.ticks, ticks_from_1_to(host.tick()));
  EXPECT_THAT(recorded_amounts(ann.id()), ElementsAre(1));
  EXPECT_THAT(ann.heard(), Not(HasSubstr("odd one out")));

  const replay::Verdict verdict = verdict_on(ann.options.recording.storage);
  ASSERT_FALSE(verdict.ok());
  EXPECT_EQ(verdict.mismatches[0].tick, tick);
  EXPECT_EQ(verdict.hash, host.hash());
}

TEST_F(Desync, IsReportedEvenIfTheLinkBreaksMeanwhile) {
  ASSERT_TRUE(ann->plant_desync());
  ASSERT_TRUE(run_until([&] { return ann->status().desyncs == 1; }));
  network.cut(ann.number);
  run(2s);

  expect_agreement_at_the_end();
  EXPECT_EQ(ann->status().reports.size(), 1U);
  EXPECT_EQ(host->status().desyncs, 1U);
}

TEST_F(Desync, OnTheVeryLastTickIsFoundToo) {
  ann->set_paused(true);
  run(1s);
  ASSERT_TRUE(ann->plant_desync());

  expect_agreement_at_the_end();
  EXPECT_EQ(ann->status().reports.size(), 1U);
}

TEST_F(Desync, FoundAfterTheHostHasGoneEndsAsADesync) {
  ASSERT_TRUE(ann->plant_desync());
  ann.frozen = true;
  host->stop();
  run(5s);
  ASSERT_TRUE(host->ended());

  ann.frozen = false;
  run(1s);
  EXPECT_TRUE(ann->ended());
  EXPECT_EQ(ann.error().fault, Fault::Desync);
}

TEST_F(Desync, OverAndOverGetsAPeerDropped) {
  for (int count = 0; count < 4; ++count) {
    ASSERT_FALSE(ann->ended());
    ASSERT_TRUE(ann->plant_desync());
    run(2s);
  }

  EXPECT_EQ(ann.error().fault, Fault::Desync);
  EXPECT_THAT(ann.error().message, HasSubstr("keeps diverging"));
  EXPECT_EQ(bob.phase(), Phase::Playing);
}

TEST_F(Desync, OfTheHostIsBlamedOnTheHost) {
  for (int count = 0; count < 5; ++count) {
    ASSERT_TRUE(host->plant_desync());
    run(2s);
  }
  EXPECT_THAT(ann.heard(), HasSubstr("the host is the odd one out"));
  EXPECT_THAT(host.heard(), HasSubstr("the host is the odd one out"));

  ann.notices.clear();
  ASSERT_TRUE(ann->plant_desync());
  run(2s);
  EXPECT_THAT(ann.heard(), Not(HasSubstr("odd one out")));
  expect_agreement_at_the_end();
}

TEST_F(Desync, OfTheHostIsNotRepairedFromTheKeyframeThatItHadJustSaved) {
  run(6s);
  host->set_paused(true);
  Machine& cid = join();
  run(1s);

  ASSERT_TRUE(host->plant_desync());
  host->set_paused(false);
  run(2s);
  EXPECT_EQ(cid->status().desyncs, 1U);
  expect_agreement_at_the_end();
}

TEST(HashInterval, PutsOffTheFindingToTheNextHashedTick) {
  FakeMatch match{ToyGame{}};
  match.options.hash_interval = 50;
  match.open(four_slots());
  Machine& peer = match.join();
  match.run(1s);

  ASSERT_TRUE(peer->plant_desync());
  ASSERT_TRUE(match.run_until([&] { return peer->status().desyncs == 1; }));
  EXPECT_EQ(peer.tick(), 50U);
}

}  // namespace
}  // namespace isotick::toy
