// Input past each limit, given to the real program with little memory and time.

#include <gmock/gmock.h>

#include <isotick/replay/replay.hpp>

#include "replay/records.hpp"
#include "support/program.hpp"

namespace isotick::test {
namespace {

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool sanitizer_maps_memory = true;
#elif defined(__has_feature)
constexpr bool sanitizer_maps_memory =
    __has_feature(address_sanitizer) || __has_feature(thread_sanitizer);
#else
constexpr bool sanitizer_maps_memory = false;
#endif

std::string numbered_lines(int count, const std::string& before, const std::string& after) {
  std::string text;
  for (int number = 0; number < count; ++number) {
    text.append(before).append(std::to_string(number)).append(after);
  }
  return text;
}

class Limits : public testing::Test {
 protected:
  void SetUp() override {
    if (sanitizer_maps_memory) GTEST_SKIP() << "a sanitizer cannot start under a cap on memory";
    shell.write("lane.map", "height 1\nwidth 2\nmap\n..\n");
    shell.write("trips", "0 0 0 1 0 0\n");
  }

  /// The time is processor time, which a busy machine does not change.
  Ran capped(const std::string& line, int megabytes = 100) const {
    return shell("ulimit -v " + std::to_string(megabytes * 1024) + " && ulimit -t 20 && " + line);
  }

  static void expect_refusal(const Ran& ran, const std::string& words) {
    EXPECT_EQ(ran.exit_code, 2) << words;
    EXPECT_THAT(ran.err, testing::HasSubstr(words));
  }

  Ran run_scenario(const std::string& text) const {
    shell.write("big.toml", text);
    return capped("isotick run big.toml --ticks 0 --threads 1");
  }

  Ran read_map(const std::string& text) const {
    shell.write("big.map", text);
    return capped("isotick path big.map --queries trips");
  }

  const std::string lane = "terrain.file = 'lane.map'\n";
  Shell shell;
};

TEST_F(Limits, OfAMapsSize) {
  expect_refusal(run_scenario("terrain.size = [99999, 99999, 999]"), "limit of 16384 tiles a side");
  expect_refusal(run_scenario("terrain.size = [9, 9, 999]"), "limit of 255 levels");
  expect_refusal(run_scenario("terrain.size = [9999, 9999, 1]"), "limit of 16777216 tiles a level");
  expect_refusal(read_map("height 4096\nwidth 4096\ndepth 99\nmap\n"), "limit of 268435456 tiles");
}

TEST_F(Limits, LetNoSmallFileClaimALargeMap) {
  const std::string header = "height 4096\nwidth 4096\ndepth 16\nmap\n";
  std::string short_rows;
  for (int row = 0; row < 4096 * 16; ++row) short_rows += ".\n";

  expect_refusal(read_map(header + "..\n"), "ends after 1 of the 65536 rows");
  expect_refusal(read_map(header + short_rows), "the map is 4096 wide");
}

TEST_F(Limits, OfWhatAScenarioPlaces) {
  for (const char* table : {"[[worker]]\ncount = 2000000000", "[[entity]]\ncount = 4294967295",
                            "[[item]]\nkind = 'log'\ncount = 17000000",
                            "[[storage]]\ncount = 300\nstarting_items = { log = 60000 }"}) {
    expect_refusal(run_scenario(lane + table), "limit of 1000000 entities");
  }
  expect_refusal(run_scenario(lane + numbered_lines(5000, "[[item_kind]]\nname = 'k", "'\n")),
                 "limit of 4096 [[item_kind]] tables");
}

TEST_F(Limits, OfNestingAndDottedKeys) {
  for (const std::string& text :
       {"a = " + std::string(1'000'000, '['), numbered_lines(100'000, "a = {b", " = "),
        numbered_lines(100'000, "a", ".") + "a = 1",
        "[" + numbered_lines(100'000, "a", ".") + "a]"}) {
    expect_refusal(run_scenario(text), "limit of 32 levels");
  }
  expect_refusal(run_scenario(numbered_lines(500'001, "a", ".b = 1\n")), "limit of 500000 dotted");
}

TEST_F(Limits, OfAFilesLength) {
  shell.write("huge", "");
  std::filesystem::resize_file(shell.path("huge"), std::uintmax_t{1} << 30);

  expect_refusal(capped("isotick run huge"), "limit of 67108864 bytes");
  expect_refusal(capped("isotick path huge --queries trips"), "limit of 301989888 bytes");
  expect_refusal(capped("isotick path lane.map --queries huge"), "limit of 268435456 bytes");
  expect_refusal(capped("isotick info huge"), "is not a replay");
}

TEST_F(Limits, EndAnEndlessFile) {
  expect_refusal(capped("yes '# more' | isotick run /dev/stdin", 300), "limit of 67108864 bytes");
  expect_refusal(capped("isotick run /dev/zero"), "not text");
  expect_refusal(capped("isotick path /dev/zero --queries trips"), "not text");
  expect_refusal(capped("isotick info /dev/zero"), "is not a replay");
}

TEST_F(Limits, OfTheStateThatAReplayClaims) {
  shell.write("lane.toml", lane);
  ASSERT_EQ(shell("isotick run lane.toml --ticks 0 --record save").exit_code, 0);
  const replay::KeyframeEntry entry =
      replay::Replay::open(shell.path("save"))->stretches().front().keyframes.front();

  // A zstd frame's magic number, then a header that claims 2^40 bytes.
  const std::string file = shell.read("save");
  std::string payload = file.substr(entry.offset, entry.size).substr(replay::record_head_bytes);
  const std::string_view claim{"\x28\xB5\x2F\xFD\xC0\0\0\0\0\0\0\1\0\0", 14};
  payload.replace(payload.find(claim.substr(0, 4)), claim.size(), claim);

  Bytes record;
  replay::append_record(record, replay::RecordKind::Keyframe, bytes_of(payload));
  shell.write("lie", file.substr(0, entry.offset) + std::string{text_of(record)});

  for (const std::string command : {"run", "inspect", "verify --threads 1"}) {
    expect_refusal(capped("isotick " + command + " lie"), "the limit is 1073741824");
  }
}

TEST_F(Limits, OfAnOrdersAreaAndItsJobs) {
  const auto dig_all_of = [&](const std::string& size) {
    shell.write("dig.toml", "terrain.size = " + size +
                                "\n[[order]]\ndo = 'dig'\nat = [0, 0, 0]\nto = [9999, 9999, 9999]");
    return capped("isotick run dig.toml --ticks 1 --threads 1 --events", 400).out;
  };

  EXPECT_THAT(dig_all_of("[520, 520, 255]"), testing::HasSubstr("at most 67108864 tiles"));
  EXPECT_THAT(dig_all_of("[256, 256, 99]"), testing::HasSubstr("at most 2097152 jobs"));
}

TEST_F(Limits, OfRates) {
  expect_refusal(capped("isotick host --tick-rate 2000000"),
                 "--tick-rate: expected a whole number from 1 to 1000000");
}

TEST_F(Limits, LeaveRoomForAHundredThousandOrders) {
  const std::string order = "\ndo = 'dig'\nat.x = 1\nat.y = 0\nat.z = 0\n";
  shell.write("long.toml", lane + numbered_lines(100'000, "[[order]]\ntick = ", order));

  const Ran ran = capped("isotick run long.toml --ticks 0 --threads 1", 180);
  EXPECT_EQ(ran.exit_code, 0) << ran.err;
}

}  // namespace
}  // namespace isotick::test
