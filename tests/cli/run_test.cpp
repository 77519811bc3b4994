#include <gmock/gmock.h>

#include "support/program.hpp"

namespace isotick::test {
namespace {

using testing::HasSubstr;

class RunCommand : public testing::Test {
 protected:
  RunCommand() {
    shell.write("wood.toml", R"(
      ticks = 400
      terrain.levels = ["""
.....T
.@@@..
"""]
      worker = [{ at = [0, 0, 0] }]
      storage = [{ at = [0, 1, 0] }]
      order = [{ tick = 10, do = "fell", at = [5, 0, 0] }]
    )");
  }

  Shell shell;
};

TEST_F(RunCommand, PrintsEventsAndThenItsFigures) {
  const Ran ran = shell("isotick run wood.toml --events --json");

  EXPECT_EQ(ran.exit_code, 0) << ran.err;
  EXPECT_THAT(ran.out, HasSubstr(R"("event":"item_delivered","item":"log")"));
  EXPECT_EQ(ran.key("tick"), "400");
  EXPECT_EQ(ran.key("jobs_completed"), "2");
  EXPECT_EQ(ran.key("log"), "1");
  for (const char* key : {"hash", "searches", "busy_share", "tick_mean_us", "tick_p99_us"}) {
    EXPECT_NE(ran.key(key), "") << key;
  }
}

TEST_F(RunCommand, EndsOnOneHashHoweverItIsWatchedOrSplit) {
  const std::string hash = shell("isotick run wood.toml --threads 1 --json").key("hash");
  ASSERT_EQ(hash.size(), 16U);

  EXPECT_EQ(shell("isotick run wood.toml --threads 3 --profile --json").key("hash"), hash);
  EXPECT_EQ(shell("isotick run wood.toml --log-file a.log --log-level debug --json").key("hash"),
            hash);
  EXPECT_EQ(shell("isotick run wood.toml --ticks 77 --record half.replay && "
                  "isotick run half.replay --ticks 400 --json")
                .key("hash"),
            hash);
}

TEST_F(RunCommand, LogsOrdersAndDispatchesWithTheTickTheEntityAndTheTarget) {
  shell("isotick run wood.toml --log-file a.log");

  EXPECT_THAT(shell.read("a.log"), HasSubstr("tick=10 level=info event=order_applied"));
  EXPECT_THAT(shell.read("a.log"), HasSubstr(R"(kind="fell" at=[5,0,0] worker=0)"));
}

TEST_F(RunCommand, ReplacesNoFileUnlessForced) {
  shell.write("precious", "keep me");

  for (const std::string flags :
       {"--record precious --log-file new", "--log-file precious --record new"}) {
    const Ran ran = shell("isotick run wood.toml " + flags);
    EXPECT_EQ(ran.exit_code, 2) << flags;
    EXPECT_THAT(ran.err, HasSubstr("--force"));
    EXPECT_EQ(shell.read("precious"), "keep me");
    EXPECT_FALSE(shell.has("new"));
  }
  EXPECT_EQ(
      shell("isotick run wood.toml --record precious --force && isotick verify precious").exit_code,
      0);
}

TEST_F(RunCommand, NeverReplacesTheMapThatItsScenarioNames) {
  const std::string map = "height 1\nwidth 2\nmap\n..\n";
  shell.write("lane.map", map);
  shell.write("lane.toml", "ticks = 2\nterrain.file = 'lane.map'\n");

  for (const std::string command :
       {"run --record", "run --log-file", "check --junit", "host --record", "host --log-file",
        "host --invite-file", "view --no-browser --record"}) {
    const Ran ran = shell("timeout 20 isotick " + command + " ./lane.map lane.toml --force");
    EXPECT_EQ(ran.exit_code, 2) << command;
    EXPECT_THAT(ran.err, HasSubstr("needs a file of its own"));
    ASSERT_EQ(shell.read("lane.map"), map) << command;
  }
}

TEST_F(RunCommand, CheckReplacesOnlyAReportWhereAScenarioCannotBeRead) {
  shell.write("lane.map", "keep me");
  shell.write("lane.toml", "terrain.file = 'lane.map'\n");
  shell.write("old.xml", "<?xml");

  EXPECT_THAT(shell("isotick check lane.toml --junit lane.map --force").err,
              HasSubstr("not replaced"));
  EXPECT_EQ(shell.read("lane.map"), "keep me");

  shell("isotick check lane.toml --junit old.xml --force");
  EXPECT_THAT(shell.read("old.xml"), HasSubstr(R"(errors="1")"));
}

TEST_F(RunCommand, ReadsAPipeWhereCheckCannot) {
  EXPECT_EQ(shell("cat wood.toml | isotick run /dev/stdin --json").key("log"), "1");
  EXPECT_THAT(shell("cat wood.toml | isotick check /dev/stdin").err, HasSubstr("is a pipe"));
}

TEST_F(RunCommand, NamesThePlaceAndCauseOfBadInputAndLeavesNoFile) {
  shell.write("typo.toml", "terrain.levels = ['.T']\n[[order]]\ndo = 'fel'\nat = [1, 0, 0]\n");

  const std::vector<std::pair<std::string, std::string>> cases{
      {"run typo.toml", R"(typo.toml:3: order "fel" is unknown; did you mean "fell"?)"},
      {"run absent.toml", "absent.toml: cannot be opened"},
      {"run", "needs a scenario"},
      {"run wood.toml --ticks -1", "--ticks: expected a whole number"},
      {"run wood.toml --threads 0", "from 1 to 256"},
      {"run wood.toml --tiks 5", R"(did you mean "--ticks"?)"},
      {"run wood.toml --log-level loud", R"(--log-level: level "loud" is unknown)"},
      {"rnu wood.toml", R"(did you mean "run"?)"}};

  for (const auto& [arguments, message] : cases) {
    const Ran ran = shell("isotick " + arguments + " --record out.replay --json");
    EXPECT_EQ(ran.exit_code, 2) << arguments;
    EXPECT_THAT(ran.err, HasSubstr(message));
    EXPECT_EQ(ran.key("ok"), "false");
    EXPECT_FALSE(shell.has("out.replay"));
  }
}

TEST_F(RunCommand, SaysWhenItsOutputCannotBeWritten) {
  EXPECT_EQ(shell("isotick run wood.toml >/dev/full").exit_code, 3);
  EXPECT_EQ(shell("isotick run wood.toml --log-file /dev/full").exit_code, 3);
}

}  // namespace
}  // namespace isotick::test
