#include <isotick/replay/cut.hpp>
#include <isotick/replay/playback.hpp>
#include <isotick/replay/verify.hpp>

#include "replay/fixtures.hpp"
#include "replay/records.hpp"

namespace isotick::replay {
namespace {

/// A finished match of 22 ticks, and the size that its file had at each.
struct SmallFile {
  SmallFile() {
    for (Tick tick = 0; tick <= 22; ++tick) sizes.push_back(match.play_to(tick).bytes().size());
    keyframes = match.finish().stretches().front().keyframes;
    bytes = match.bytes();
  }

  /// The last tick whose frames all lie before `offset`.
  [[nodiscard]] std::optional<Tick> tick_before(std::size_t offset) const {
    const auto count = std::upper_bound(sizes.begin(), sizes.end(), offset) - sizes.begin();
    return count == 0 ? std::nullopt : std::optional{static_cast<Tick>(count - 1)};
  }

  /// The first keyframe that lies wholly after `offset`.
  [[nodiscard]] std::optional<Tick> keyframe_after(std::size_t offset) const {
    for (const KeyframeEntry& keyframe : keyframes) {
      if (keyframe.offset > offset) return keyframe.tick;
    }
    return std::nullopt;
  }

  void expect_cut_verifies(const Replay& replay, Tick from, Tick to) const {
    const SharedStorage out = memory_storage();
    ASSERT_EQ(error_of(cut(toy_game(), replay, from, to, out)), "(no error)");

    const Verdict verdict = *verify(toy_game(), *Replay::open(out));
    EXPECT_TRUE(verdict.ok());
    EXPECT_EQ(verdict.hash, match.hashes.at(to));
  }

  ToyMatch match{toy_game()};
  std::vector<std::size_t> sizes;
  std::vector<KeyframeEntry> keyframes;
  Bytes bytes;
};

TEST(Damage, AFileCutAtAnyByteOpensUpToItsLastWholeRecord) {
  const SmallFile file;

  for (std::size_t size = 0; size < file.bytes.size(); ++size) {
    SCOPED_TRACE(size);
    const Result<Replay> replay = open_bytes({file.bytes.data(), file.bytes.data() + size});
    const std::optional<Tick> last = file.tick_before(size);
    ASSERT_EQ(static_cast<bool>(replay), last.has_value());
    if (!last) continue;

    EXPECT_FALSE(replay->ends_cleanly());
    EXPECT_EQ(replay->whole_bytes() + replay->torn_bytes(), size);

    const Verdict verdict = *verify(toy_game(), *replay);
    ASSERT_TRUE(verdict.ok());
    EXPECT_EQ(verdict.tick, *last);
    EXPECT_EQ(verdict.hash, file.match.hashes.at(*last));
  }
}

TEST(Damage, ABitFlippedInAnyByteIsPlacedAndWhatLiesAroundItCanBeCutOut) {
  const SmallFile file;

  for (std::size_t offset = 0; offset < file.bytes.size(); ++offset) {
    SCOPED_TRACE(offset);
    Bytes bytes = file.bytes;
    bytes[offset] ^= static_cast<std::uint8_t>(1U << (offset % 8));

    const Replay replay = *open_bytes(bytes);
    ASSERT_EQ(replay.damage().size(), 1U);
    const Damage& damage = replay.damage().front();
    EXPECT_TRUE(damage.offset <= offset && offset < damage.offset + damage.size);
    EXPECT_FALSE(verify(toy_game(), replay)->ok());
    EXPECT_FALSE(continue_from(toy_game(), replay));

    if (const auto before = file.tick_before(offset)) file.expect_cut_verifies(replay, 0, *before);
    if (const auto after = file.keyframe_after(offset))
      file.expect_cut_verifies(replay, *after, 22);
  }
}

TEST(Damage, IsNeverPlayedOrCutAcross) {
  SmallFile file;
  file.bytes[file.sizes[14] + 20] ^= 1;
  const Replay replay = *open_bytes(file.bytes);

  Playback playback = *Playback::open(toy_game(), replay, 14);
  EXPECT_THAT(error_of(playback.step()), HasSubstr("after tick 14"));
  EXPECT_THAT(error_of(playback.seek(17)), HasSubstr("holds ticks 0 to 14 and 20 to 22"));
  EXPECT_THAT(error_of(cut(toy_game(), replay, 5, 21, memory_storage())),
              HasSubstr("damaged at byte"));
  EXPECT_EQ(continue_from(toy_game(), replay, 14)->replica.hash(), file.match.hashes.at(14));
}

TEST(Damage, IsFoundWhereBytesWereLostOrRepeated) {
  const SmallFile file;
  const auto at = [&](std::size_t offset) { return file.bytes.data() + offset; };
  const std::size_t frame = file.sizes[4];
  const std::size_t next = file.sizes[5];

  for (const auto& [keep_to, resume_at] :
       {std::pair{frame, next}, {next, frame}, {frame + 5, next}}) {
    Bytes bytes{at(0), at(keep_to)};
    bytes.insert(bytes.end(), at(resume_at), at(file.bytes.size()));

    const Replay replay = *open_bytes(bytes);
    EXPECT_EQ(replay.damage().size(), 1U);
    file.expect_cut_verifies(replay, 10, 22);
  }
}

TEST(Damage, ZerosLeftByAPowerCutAreOnlyAnEarlyEnd) {
  SmallFile file;
  file.bytes.resize(file.sizes[15]);
  file.bytes.resize(file.sizes[15] + 4096);

  const Replay replay = *open_bytes(file.bytes);

  EXPECT_TRUE(replay.damage().empty());
  EXPECT_EQ(replay.last_tick(), 15U);
}

/// A match that was never finished, and the size that its file had at each tick.
struct KilledFile {
  KilledFile() {
    ToyMatch match{toy_game()};
    sizes.reserve(1001);
    for (Tick tick = 0; tick <= 1000; ++tick) sizes.push_back(match.play_to(tick).bytes().size());
    bytes = match.bytes();
  }

  std::vector<std::size_t> sizes;
  Bytes bytes;
};

TEST(Damage, ZerosFromAnyDiskBlockOnAreOnlyAnEarlyEnd) {
  const KilledFile file;

  for (std::size_t size = (file.sizes[0] / 512 + 1) * 512; size < file.bytes.size(); size += 512) {
    SCOPED_TRACE(size);
    Bytes bytes{file.bytes.data(), file.bytes.data() + size};
    const Tick last_whole = open_bytes(bytes)->last_tick();
    bytes.resize(size + 1796);

    const Replay replay = *open_bytes(bytes);
    EXPECT_TRUE(replay.damage().empty());
    EXPECT_GE(replay.last_tick(), last_whole);
    EXPECT_EQ(replay.whole_bytes() + replay.torn_bytes(), bytes.size());

    bytes.push_back(1);
    EXPECT_FALSE(open_bytes(bytes)->damage().empty());
  }
}

TEST(Damage, ALastRecordThatEndsInZerosIsToldFromOneThatWasTorn) {
  const SmallFile file;

  for (const std::size_t blocks : {2U, 20U}) {
    SCOPED_TRACE(blocks);
    const std::size_t start = file.bytes.size() + record_head_bytes;
    Bytes payload = noise((start / 512 + blocks) * 512 - start);

    Bytes flipped = file.bytes;
    payload.resize(payload.size() + 3);
    append_record(flipped, RecordKind::Frame, payload);
    flipped[start + 100] ^= 4;
    EXPECT_EQ(open_bytes(flipped)->damage().size(), 1U);

    Bytes torn = file.bytes;
    append_record(torn, RecordKind::Frame, noise(payload.size() + 97));
    std::fill(torn.end() - 100, torn.end(), std::uint8_t{0});
    EXPECT_TRUE(open_bytes(torn)->damage().empty());
  }
}

TEST(Damage, OtherFilesAreRefusedByName) {
  const ScratchFolder folder;

  EXPECT_THAT(error_of(Replay::open(folder.write("a.toml", "seed = 7\n"))),
              HasSubstr("a.toml: is not a replay"));
  EXPECT_THAT(error_of(Replay::open(folder.write("b", ""))), HasSubstr("b: is empty"));
  EXPECT_THAT(error_of(Replay::open(folder.path("c"))), HasSubstr("c: cannot be opened"));
  EXPECT_THAT(error_of(Replay::open(folder.path())), HasSubstr("is a folder"));
  EXPECT_THAT(error_of(open_bytes(noise(100'000))), HasSubstr("is not a replay"));
}

TEST(Damage, AnotherFormatVersionIsNotTakenForDamage) {
  Bytes bytes(SmallFile{}.bytes);
  bytes[8] = 2;
  RawWriter{&bytes[12]}.put(static_cast<std::uint32_t>(hash_bytes(ByteView{bytes}.first(12))));

  EXPECT_THAT(error_of(open_bytes(bytes)),
              HasSubstr("has file format 2, and this build reads format 1"));
}

}  // namespace
}  // namespace isotick::replay
