#include <isotick/replay/cut.hpp>
#include <isotick/replay/diff.hpp>
#include <isotick/replay/verify.hpp>

#include "replay/fixtures.hpp"

namespace isotick::replay {
namespace {

std::string golden_path(std::uint32_t version, const std::string& name) {
  return ISOTICK_SOURCE_DIR "/tests/golden/format-" + std::to_string(version) + "/" + name;
}

/// A peer's match that uses every field of every record.
struct GoldenMatch {
  GoldenMatch() {
    const Command paint{PlayerId{1}, Owner{1}, 1, toy_game().order(toy::Paint{3, 2})};
    match.step(
        {{PlayerId{1}, Owner{1}, 0, Joined{"Zoë"}}, {PlayerId{2}, Owner{2}, 0, Joined{"Bo"}}});
    EXPECT_TRUE(
        play_frame(match.replica, match.replica.close_frame({paint}, true), &match.recorder));
    EXPECT_TRUE(play_tick(match.replica, {}, &match.recorder, 4));

    match.play_to(14).step({{PlayerId{2}, Owner{2}, 0, Left{}}});
    EXPECT_TRUE(match.recorder.record(*match.replica.keyframe(KeyframeReason::Rejoin)));
    match.play_to(27).finish();
  }

  [[nodiscard]] Bytes report() const {
    Replica peer = *Replica::load(toy_game(), *match.replica.keyframe(KeyframeReason::Start));
    peer.simulation().plant_desync();

    Keyframe diverged = *peer.keyframe(KeyframeReason::Diverged);
    diverged.holder = "Zoë";
    return make_desync_report(toy_game(), match.storage, diverged)->file;
  }

  ToyMatch match{toy_game(), {.seed = 7, .data = {1, 2, 3}, .slots = {{Owner{1}, {4}}}}};
};

TEST(GoldenFiles, OfEveryFormatVersionStillVerifyAndExplainThemselves) {
  for (std::uint32_t version = 1; version <= format_version; ++version) {
    const Replay replay = *Replay::open(golden_path(version, "match.replay"));
    const Verdict verdict = *verify(toy_game(), replay);
    EXPECT_TRUE(verdict.ok());
    EXPECT_EQ(verdict.hash, GoldenMatch{}.match.replica.hash());
    EXPECT_EQ(replay.header().settings.slots.at(0).data, Bytes{4});
    EXPECT_EQ(replay.read(replay.stretches().back().keyframes.back())->roster,
              GoldenMatch{}.match.replica.roster());

    const Replay report = *Replay::open(golden_path(version, "desync.report"));
    const Divergence found = explain_desync(toy_game(), report)->value();
    EXPECT_EQ(found.tick, 27U);
    EXPECT_EQ(found.b_name, R"("Zoë")");
    EXPECT_EQ(found.fields.listed.at(0).component, "purse");
  }
}

TEST(GoldenFiles, HoldTheFramesThatThisBuildWritesByteForByte) {
  const Replay golden = *Replay::open(golden_path(format_version, "match.replay"));
  const Replay today = GoldenMatch{}.match.so_far();
  const auto next_bytes = [](FrameReader& frames) {
    const ByteView bytes = *frames.next_encoded();
    return Bytes(bytes.begin(), bytes.end());
  };

  FrameReader then = golden.frames(golden.stretches().front(), 0);
  FrameReader now = today.frames(today.stretches().front(), 0);
  while (now.tick() < today.last_tick()) EXPECT_EQ(next_bytes(now), next_bytes(then));
}

// Run once for a new format version, with --gtest_also_run_disabled_tests. It replaces no file.
TEST(GoldenFiles, DISABLED_AreWrittenForThisFormatVersion) {
  const GoldenMatch golden;

  EXPECT_TRUE(write_file(golden_path(format_version, "match.replay"), golden.match.bytes(),
                         Overwrite::Refuse));
  EXPECT_TRUE(
      write_file(golden_path(format_version, "desync.report"), golden.report(), Overwrite::Refuse));
}

}  // namespace
}  // namespace isotick::replay
