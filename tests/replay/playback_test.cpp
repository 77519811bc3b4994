#include <isotick/replay/cut.hpp>
#include <isotick/replay/playback.hpp>
#include <isotick/replay/verify.hpp>

#include "replay/fixtures.hpp"

namespace isotick::replay {
namespace {

using Moved = Playback::Moved;

/// Ticks 0 to 13, and then 18 to 30.
Replay replay_with_a_rejoin() {
  ToyMatch host{toy_game()};
  ToyMatch peer{toy_game()};
  const Keyframe keyframe = *host.play_to(18).replica.keyframe(KeyframeReason::Rejoin);

  EXPECT_TRUE(peer.play_to(13).recorder.record(keyframe));
  peer.replica = *Replica::load(toy_game(), keyframe);
  return peer.play_to(30).finish();
}

TEST(Playback, SeeksFromAnyTickToAnyOther) {
  ToyMatch match{toy_game()};
  Playback playback = *Playback::open(toy_game(), match.play_to(25).finish());

  for (Tick from = 0; from <= 25; ++from) {
    for (const auto& [to, hash] : match.hashes) {
      ASSERT_TRUE(playback.seek(from));
      ASSERT_TRUE(playback.seek(to));
      EXPECT_EQ(playback.replica().hash(), hash);
    }
  }
  EXPECT_EQ(*playback.step(), Moved::AtEnd);
  EXPECT_THAT(error_of(playback.seek(26)), HasSubstr("has no tick 26; it holds ticks 0 to 25"));
}

TEST(Playback, FollowsAFileThatGrowsByteByByte) {
  ToyMatch match{toy_game()};
  const SharedStorage growing = memory_storage(match.bytes());
  Playback playback = *Playback::open(toy_game(), *Replay::open(growing));
  match.play_to(25).finish();

  const Bytes bytes = match.bytes();
  for (auto size = static_cast<std::size_t>(*growing->size()); size < bytes.size(); ++size) {
    ASSERT_TRUE(growing->append({&bytes[size], 1}));
    ASSERT_TRUE(playback.refresh());
    while (*playback.step() != Moved::AtEnd) {
      EXPECT_EQ(playback.replica().hash(), match.hashes.at(playback.tick()));
    }
  }

  EXPECT_EQ(playback.tick(), 25U);
  EXPECT_TRUE(playback.replay().ends_cleanly());
  EXPECT_TRUE(playback.replay().damage().empty());
}

TEST(Playback, JumpsOverTheGapOfARejoin) {
  Playback playback = *Playback::open(toy_game(), replay_with_a_rejoin(), 13);

  EXPECT_EQ(*playback.step(), Moved::Jumped);
  EXPECT_EQ(playback.tick(), 18U);
  EXPECT_EQ(*playback.step(), Moved::Stepped);
}

TEST(Playback, StopsAtAStateThatMissesItsHashUntilItSeeksAway) {
  Playback playback =
      *Playback::open(toy_game(), *open_bytes(toy::with_altered_command(toy_game(), 4)));

  EXPECT_THAT(error_of(playback.seek(8)), HasSubstr("desync at tick 5"));
  EXPECT_THAT(error_of(playback.step()), HasSubstr(this_platform()));
  EXPECT_EQ(playback.tick(), 5U);
  EXPECT_TRUE(playback.seek(12));
}

TEST(Cut, GivesAReplayThatVerifiesForAnyRange) {
  ToyMatch match{toy_game()};
  const Replay replay = match.play_to(22).finish();

  for (Tick from = 0; from <= 22; ++from) {
    for (Tick to = from; to <= 22; ++to) {
      const SharedStorage out = memory_storage();
      ASSERT_TRUE(cut(toy_game(), replay, from, to, out));

      const Replay part = *Replay::open(out);
      const Verdict verdict = *verify(toy_game(), part);
      EXPECT_TRUE(verdict.ok() && part.ends_cleanly());
      EXPECT_EQ(part.first_tick(), from);
      EXPECT_EQ(verdict.hash, match.hashes.at(to));
    }
  }
}

TEST(Cut, KeepsARejoinAndRefusesTheTicksThatItSkipped) {
  const Replay replay = replay_with_a_rejoin();
  const SharedStorage out = memory_storage();

  ASSERT_TRUE(cut(toy_game(), replay, 5, 25, out));

  EXPECT_EQ(Replay::open(out)->stretches().size(), 2U);
  EXPECT_EQ(verify(toy_game(), *Replay::open(out))->tick, 25U);
  EXPECT_THAT(error_of(cut(toy_game(), replay, 15, 25, memory_storage())),
              HasSubstr("holds ticks 0 to 13 and 18 to 30"));
}

TEST(Save, GoesOnWithTheSameHashesAsNeverStopping) {
  ToyMatch match{toy_game()};
  const SharedStorage save = memory_storage();
  ASSERT_TRUE(write_save(make_header(toy_game()), match.play_to(17).replica, save));

  Continuation loaded = *continue_from(toy_game(), *Replay::open(save));
  ASSERT_TRUE(play_tick(loaded.replica, {}, nullptr));

  EXPECT_EQ(loaded.replica.hash(), match.play_to(18).replica.hash());
  EXPECT_EQ(loaded.note, "");
}

TEST(OtherRules, GiveTheStatesAtKeyframesAndNameTheNearestBetweenThem) {
  ToyMatch match{toy_game()};
  const Replay replay = match.play_to(25).so_far();
  const ToyGame newer{2};

  EXPECT_EQ(state_at(newer, replay, 10)->hash, match.hashes.at(10));
  EXPECT_THAT(error_of(state_at(newer, replay, 14)), HasSubstr("nearest are at ticks 10 and 20"));
  EXPECT_THAT(error_of(continue_from(newer, replay, 24)), HasSubstr("nearest is at tick 20"));
  EXPECT_TRUE(cut(newer, replay, 10, 14, memory_storage()));

  const Continuation continued = *continue_from(newer, replay);
  EXPECT_EQ(continued.replica.tick(), 20U);
  EXPECT_THAT(continued.note, HasSubstr("going on from its keyframe at tick 20"));
}

TEST(OtherRules, LoseNothingAfterACleanStop) {
  ToyMatch match{toy_game()};

  EXPECT_EQ(continue_from(ToyGame{2}, match.play_to(25).finish())->replica.tick(), 25U);
}

}  // namespace
}  // namespace isotick::replay
