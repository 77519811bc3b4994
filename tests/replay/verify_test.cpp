#include <isotick/replay/verify.hpp>

#include "replay/fixtures.hpp"

namespace isotick::replay {
namespace {

TEST(Verify, EndsOnTheHashThatWasPlayed) {
  ToyMatch match{toy_game()};
  const Verdict verdict = *verify(toy_game(), match.play_to(35).finish());

  EXPECT_TRUE(verdict.ok());
  EXPECT_EQ(verdict.tick, 35U);
  EXPECT_EQ(verdict.hash, match.replica.hash());
}

TEST(Verify, FailsOnTheTickAfterAnyOneAlteredCommand) {
  for (Tick altered = 0; altered < 25; ++altered) {
    const Replay replay = *open_bytes(toy::with_altered_command(toy_game(), altered));

    for (const ParallelFor& threads : {ParallelFor{}, ParallelFor{on_two_threads}}) {
      const Verdict verdict = *verify(toy_game(), replay, threads);
      ASSERT_EQ(verdict.mismatches.size(), 1U) << "frame " << altered;
      EXPECT_EQ(verdict.mismatches.front().tick, altered + 1);
    }
  }
}

TEST(Verify, ChecksEachKeyframeAgainstTheFramesBeforeIt) {
  ToyMatch match{toy_game()};
  match.play_to(20).replica.simulation().plant_desync();

  const Verdict verdict = *verify(toy_game(), match.play_to(35).finish(), on_two_threads);

  ASSERT_EQ(verdict.mismatches.size(), 1U);
  EXPECT_EQ(verdict.mismatches.front().tick, 20U);
}

TEST(Verify, ChecksTheRosterOfEachKeyframe) {
  ToyMatch match{toy_game()};
  Keyframe keyframe = *match.play_to(5).replica.keyframe(KeyframeReason::Periodic);
  ++keyframe.roster.front().last_sequence;
  ASSERT_TRUE(match.recorder.record(keyframe));

  const Verdict verdict = *verify(toy_game(), match.so_far());

  ASSERT_EQ(verdict.mismatches.size(), 1U);
  EXPECT_THAT(verdict.mismatches.front().message, HasSubstr("roster"));
}

TEST(Verify, TakesARejoinForNoFaultAndARepairForOne) {
  for (const KeyframeReason reason : {KeyframeReason::Rejoin, KeyframeReason::Repair}) {
    ToyMatch host{toy_game()};
    ToyMatch peer{toy_game()};
    peer.play_to(13);

    Keyframe keyframe = *host.play_to(18).replica.keyframe(reason);
    ASSERT_TRUE(peer.recorder.record(keyframe));
    peer.replica = *Replica::load(toy_game(), keyframe);
    const Verdict verdict = *verify(toy_game(), peer.play_to(40).finish());

    EXPECT_EQ(verdict.hash, host.play_to(40).replica.hash());
    ASSERT_EQ(verdict.ok(), reason == KeyframeReason::Rejoin);
    EXPECT_TRUE(verdict.ok() || verdict.mismatches.front().tick == 13);
  }
}

TEST(Verify, FindsAFaultAtTheNextHashWhereNotEveryFrameHasOne) {
  ToyMatch match{toy_game(), {}, {}};
  while (match.replica.tick() < 30) {
    if (match.replica.tick() == 9) match.replica.simulation().plant_desync();
    ASSERT_TRUE(play_tick(match.replica, {}, &match.recorder, 8));
  }

  EXPECT_EQ(verify(toy_game(), match.finish())->mismatches.at(0).tick, 16U);
}

TEST(Verify, ReportsOtherRulesAsThatAndNamesBothBuilds) {
  ToyMatch match{toy_game()};

  const Result<Verdict> verdict = verify(ToyGame{2}, match.play_to(5).finish());

  ASSERT_FALSE(verdict);
  EXPECT_EQ(verdict.error().fault, Fault::BadInput);
  EXPECT_THAT(verdict.error().message, HasSubstr("toy rules 1"));
  EXPECT_THAT(verdict.error().message, HasSubstr("toy rules 2"));
  EXPECT_THAT(verdict.error().message, HasSubstr(this_build() + " on " + this_platform()));
}

}  // namespace
}  // namespace isotick::replay
