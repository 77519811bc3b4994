#include <isotick/replay/playback.hpp>
#include <isotick/replay/verify.hpp>

#include "replay/fixtures.hpp"

namespace isotick::replay {
namespace {

/// Takes bytes until it is full, and then part of an append, as a disk does.
class SmallDisk final : public Storage {
 public:
  explicit SmallDisk(std::size_t room) : room_{room} {}

  [[nodiscard]] std::string name() const override { return "disk"; }
  Result<std::uint64_t> size() const override { return bytes_->size(); }
  Result<> truncate(std::uint64_t size) override { return bytes_->truncate(size); }

  Result<std::size_t> read(std::uint64_t offset, std::span<std::uint8_t> into) const override {
    return bytes_->read(offset, into);
  }

  Result<> append(ByteView bytes) override {
    const std::size_t taken = std::min(bytes.size(), room_ - static_cast<std::size_t>(*size()));
    ISOTICK_TRY(bytes_->append(bytes.first(taken)));
    return taken == bytes.size() ? Result<>{} : Error{"disk: is full", Fault::Io};
  }

 private:
  std::size_t room_;
  SharedStorage bytes_ = memory_storage();
};

std::vector<Tick> keyframe_ticks(const Replay& replay) {
  std::vector<Tick> ticks;
  for (const KeyframeEntry& entry : replay.stretches().front().keyframes)
    ticks.push_back(entry.tick);
  return ticks;
}

TEST(Recorder, WritesAHeaderThatNeedsNoGameToRead) {
  const MatchSettings settings{.seed = 3, .data = {1, 2}, .slots = {{Owner{4}, {5}}}};
  ToyMatch match{toy_game(), settings};

  const Header header = match.finish().header();

  EXPECT_EQ(header.rules, toy_game().identity());
  EXPECT_EQ(header.settings, settings);
  EXPECT_EQ(header.platform, this_platform());
  EXPECT_EQ(describe(header.commands, toy_game().order(toy::Add{4})), "add {amount: 4}");
}

TEST(Recorder, HasAFrameInTheFileBeforeItIsApplied) {
  const ScratchFolder folder;
  ToyMatch match{toy_game(), {}, {}, *create_file(folder.path("a"), Overwrite::Refuse)};
  const Frame fatal = match.play_to(4).replica.close_frame({match.add(666)});

  ASSERT_TRUE(match.recorder.record(match.replica, encode_frame(fatal)));

  const Replay replay = *Replay::open(folder.path("a"));
  EXPECT_EQ(*replay.frames(replay.stretches().front(), 4).next(), fatal);
}

TEST(Recorder, ResumesItsOwnFileAfterACrashAtAnyByteOfAFrame) {
  ToyMatch whole{toy_game()};
  const std::size_t first = whole.play_to(12).bytes().size();
  const Bytes crashed = whole.play_to(13).bytes();
  whole.play_to(30);

  for (std::size_t size = first; size <= crashed.size(); ++size) {
    ToyMatch match{toy_game()};
    match.storage = memory_storage({crashed.data(), crashed.data() + size});
    Continuation resumed = *continue_from(toy_game(), match.so_far());
    EXPECT_THAT(resumed.note, HasSubstr("ends early"));

    match.replica = std::move(resumed.replica);
    match.recorder =
        *Recorder::resume(match.storage, toy_game(), match.replica, ToyMatch::every_ten);
    match.play_to(30);
    EXPECT_EQ(match.bytes(), whole.bytes());
  }
}

TEST(Recorder, ResumesAfterACleanStop) {
  ToyMatch match{toy_game()};
  match.play_to(15).finish();

  match.recorder = *Recorder::resume(match.storage, toy_game(), match.replica);
  EXPECT_FALSE(match.play_to(20).so_far().ends_cleanly());

  EXPECT_EQ(verify(toy_game(), match.finish())->hash, match.hashes.at(20));
  EXPECT_EQ(match.so_far().stretches().size(), 1U);
}

TEST(Recorder, WillNotAppendUnderOtherRulesOrFromAnotherTick) {
  ToyMatch match{toy_game()};
  const Bytes before = match.play_to(15).bytes();
  const Replica earlier = std::move(continue_from(toy_game(), match.so_far(), 14)->replica);

  EXPECT_THAT(error_of(Recorder::resume(match.storage, ToyGame{2}, match.replica)),
              HasSubstr("other rules"));
  EXPECT_THAT(error_of(Recorder::resume(match.storage, toy_game(), earlier)),
              HasSubstr("ends at tick 15"));
  EXPECT_EQ(match.bytes(), before);
}

TEST(Recorder, LeavesAValidReplayOnAFullDiskAndKeepsSayingSo) {
  ToyMatch match{toy_game(), {}, {}, std::make_shared<SmallDisk>(2001)};

  Result<> played;
  while (played) played = play_tick(match.replica, {}, &match.recorder);

  EXPECT_EQ(played.error().fault, Fault::Io);
  EXPECT_EQ(error_of(match.recorder.finish(match.replica)), "disk: is full");
  EXPECT_EQ(match.so_far().torn_bytes(), 0U);
  EXPECT_EQ(verify(toy_game(), match.so_far())->hash, match.replica.hash());
}

TEST(Recorder, SpacesKeyframesSoThatALargeStateDoesNotSwampTheFile) {
  ToyMatch small{toy_game(), {}, {.keyframe_interval = 100}};
  ToyMatch large{toy_game(), {.data = noise(20'000)}, {.keyframe_interval = 100}};

  EXPECT_EQ(keyframe_ticks(small.play_to(3000).so_far()).size(), 30U);

  const std::size_t count = keyframe_ticks(large.play_to(6000).so_far()).size();
  EXPECT_GT(count, 2U);
  EXPECT_LT((count - 1) * 20'000, large.bytes().size() / 3);
}

TEST(Recorder, KeepsKeyframesCloseInABusyMatchThoughTheyOutweighItsFrames) {
  ToyMatch match{toy_game(), {.data = noise(1'000'000)}, {.keyframe_interval = 10}};
  const Command bulky{.action = Order{9, Bytes(40'000)}};

  while (match.replica.tick() < 30) match.step({bulky});

  EXPECT_EQ(keyframe_ticks(match.finish()), (std::vector<Tick>{0, 10, 20, 30}));
}

TEST(Recorder, TakesNoQuietMatchForABusyOneHoweverLongItRuns) {
  ToyMatch match{toy_game(), {.data = noise(500'000)}, {.keyframe_interval = 100}};
  const Command slight{.action = Order{9, Bytes(20)}};

  while (match.replica.tick() < 8000) match.step({slight});

  EXPECT_EQ(keyframe_ticks(match.finish()), (std::vector<Tick>{0, 8000}));
}

TEST(Replay, CountsCommandsAndPlayersAsItOpens) {
  ToyMatch match{toy_game()};
  match.play_to(7).step({{PlayerId{4}, Owner{2}, 0, Joined{"Ann"}}});

  const Census census = match.finish().census();

  EXPECT_EQ(census.commands, 4U);
  EXPECT_THAT(census.orders_by_type, testing::ElementsAre(testing::Pair(0, 3U)));
  EXPECT_EQ(census.joined.at(PlayerId{4}).name, "Ann");
}

TEST(Recorder, GivesOneFileHoweverLongTheBackgroundTakesAndItSeeksRightly) {
  const MatchSettings settings{.data = Bytes(300'000, 1)};
  ToyMatch match{toy_game(), settings};
  ToyMatch again{toy_game(), settings};
  const Replay replay = match.play_to(43).finish();
  again.play_to(43).finish();

  EXPECT_EQ(match.bytes(), again.bytes());
  EXPECT_EQ(keyframe_ticks(replay), (std::vector<Tick>{0, 10, 20, 30, 40, 43}));

  const KeyframeEntry& late = replay.stretches().front().keyframes[2];
  EXPECT_LT(late.frames_offset, late.offset);
  for (const auto& [tick, hash] : match.hashes) {
    EXPECT_EQ(Playback::open(toy_game(), replay, tick)->replica().hash(), hash);
  }
}

TEST(Files, AreNotOverwrittenUnlessThatIsAllowed) {
  const ScratchFolder folder;
  const std::string path = folder.write("kept", "precious");

  EXPECT_THAT(error_of(write_file(path, bytes_of("new"), Overwrite::Refuse)), HasSubstr("--force"));
  EXPECT_EQ(folder.read("kept"), "precious");

  EXPECT_TRUE(write_file(path, bytes_of("new"), Overwrite::Allow));
  EXPECT_EQ(folder.read("kept"), "new");
  EXPECT_EQ(folder.count_files(), 1);
}

TEST(Files, LeaveNothingBehindAndLoseNothingUnlessTheyArePublished) {
  const ScratchFolder folder;
  folder.write("old", "precious");

  EXPECT_TRUE((*create_file(folder.path("old"), Overwrite::Allow))->append(bytes_of("half")));
  EXPECT_TRUE((*create_file(folder.path("new"), Overwrite::Refuse))->append(bytes_of("half")));

  EXPECT_EQ(folder.read("old"), "precious");
  EXPECT_EQ(folder.count_files(), 1);
}

#ifndef _WIN32
TEST(Files, HaveOneWriterAtATime) {
  const ScratchFolder folder;
  const std::string path = folder.path("journal");
  SharedStorage writer = *create_file(path, Overwrite::Refuse);
  ASSERT_TRUE(writer->publish());

  EXPECT_THAT(error_of(reopen_file(path)), HasSubstr("being written by another process"));
  EXPECT_THAT(error_of(create_file(path, Overwrite::Allow)), HasSubstr("being written"));
  EXPECT_TRUE(open_file(path));

  writer.reset();
  EXPECT_TRUE(reopen_file(path));
}
#endif

TEST(Files, CanBeTemporary) {
  ToyMatch match{toy_game(), {}, {}, *temporary_file()};

  EXPECT_EQ(match.play_to(5).finish().last_tick(), 5U);
}

}  // namespace
}  // namespace isotick::replay
