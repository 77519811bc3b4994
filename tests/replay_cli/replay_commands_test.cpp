#include "replay_cli/toy_cli.hpp"

namespace isotick::toy {
namespace {

using ReplayCommands = ToyCli;

TEST_F(ReplayCommands, VerifyEndsOnTheHashOfTheRun) {
  const std::string hash = record("a.replay");

  const Ran ran = toy("verify a.replay --json");

  EXPECT_EQ(ran.exit_code, 0);
  EXPECT_EQ(ran.json().at("ok"), true);
  EXPECT_EQ(ran.json().at("tick"), 40);
  EXPECT_EQ(ran.json().at("hash"), hash);
  EXPECT_TRUE(ran.json().at("first_bad_tick").is_null());
}

TEST_F(ReplayCommands, VerifyNamesTheBadTickAndBothBuildsAndDiffTheField) {
  record("a.replay", "other_platform");

  EXPECT_EQ(toy("verify a.replay --json").json().at("first_bad_tick"), 15);
  EXPECT_THAT(toy("verify a.replay").out, HasSubstr("recorded by isotick"));

  const Ran ran = toy("diff a.replay");
  EXPECT_EQ(ran.exit_code, 1);
  EXPECT_THAT(ran.out, HasSubstr("entity 3, purse.coins: 4 against 3"));
}

TEST_F(ReplayCommands, AReplayThatEndsEarlyIsFineAndTheOutputSaysWhere) {
  record("a.replay");
  const std::string bytes = folder.read("a.replay");
  folder.write("b.replay", bytes.substr(0, bytes.size() / 2));
  const int last = toy("info b.replay --json").json().at("last_tick");

  const Ran ran = toy("verify b.replay");

  EXPECT_EQ(ran.exit_code, 0);
  EXPECT_THAT(ran.out, HasSubstr("ends early, at tick " + std::to_string(last)));
}

TEST_F(ReplayCommands, BadFilesExitTwoWithTheirNameAndLeaveNoOutput) {
  record("good.replay");
  std::string bytes = folder.read("good.replay");
  folder.write("stub.replay", bytes.substr(0, 30));
  folder.write("empty.replay", "");
  bytes[bytes.size() / 2] ^= 4;
  folder.write("damaged.replay", bytes);
  const auto files = folder.count_files();

  for (const std::string name :
       {"damaged.replay", "stub.replay", "empty.replay", "missing.replay", "match.toml"}) {
    for (const std::string command : {"verify ", "info ", "inspect ", "diff good.replay ",
                                      "cut --out x ", "run --reapply --record x "}) {
      const Ran ran = toy(command + name);
      EXPECT_EQ(ran.exit_code, 2) << command << name;
      EXPECT_THAT(ran.errors, HasSubstr(name)) << command;
    }
  }
  EXPECT_EQ(folder.count_files(), files);
}

TEST_F(ReplayCommands, VerifyTakesAFolderAndWritesJUnitXmlWithNamesAsText) {
  record("a.replay");
  record("'<b>&.replay'", "other_platform");
  folder.write("c.replay", "junk");

  const Ran ran = toy("verify . --junit out.xml");

  EXPECT_EQ(ran.exit_code, 2);
  EXPECT_THAT(ran.out, HasSubstr("1 of 3 files passed"));
  EXPECT_THAT(folder.read("out.xml"), HasSubstr(R"(tests="3" failures="1" errors="1")"));
  EXPECT_THAT(folder.read("out.xml"), HasSubstr(R"(name="./&#60;b&#62;&#38;.replay")"));
  EXPECT_THAT(toy("verify a.replay --junit out.xml").errors, HasSubstr("--force"));
  EXPECT_EQ(toy("verify a.replay --junit a.replay --force").exit_code, 2);
}

TEST_F(ReplayCommands, InfoListsCommandsInWordsUnderAnyRules) {
  record("a.replay");

  const Ran ran = toy("info a.replay --from 20 --to 20", "new_version");

  EXPECT_EQ(ran.exit_code, 0);
  EXPECT_THAT(ran.out, HasSubstr("tick 20: the host, for owner 0: add {amount: 5}"));
  EXPECT_THAT(ran.out, HasSubstr("other rules"));
  EXPECT_THAT(ran.out, HasSubstr("0 to 40; ends cleanly"));
}

TEST_F(ReplayCommands, InspectShowsTheStateThatARunHadThere) {
  record("a.replay");

  const nlohmann::json json = toy("inspect a.replay --tick 21 --json").json();

  EXPECT_EQ(json.at("hash"), toy("run match.toml --ticks 21 --json").json().at("hash"));
  EXPECT_EQ(json.at("singletons").at("clock").at("time"), 21);
  EXPECT_THAT(toy("inspect a.replay --tick 21 --entity 0").out,
              HasSubstr("purse {coins: 5, orders: 1}"));
  EXPECT_THAT(toy("inspect a.replay --with purs").errors, HasSubstr(R"(did you mean "purse")"));
  EXPECT_THAT(toy("inspect a.replay --tick 21", "new_version").errors, HasSubstr("ticks 0 and 40"));
}

TEST_F(ReplayCommands, CutMakesASaveThatRunGoesOnFromAndOverwritesNothing) {
  folder.write("match.toml", "seed 7 ticks 40 add 20 5");
  const std::string hash = record("a.replay");

  EXPECT_EQ(toy("cut a.replay --from 25 --to 25 --out save").exit_code, 0);

  EXPECT_EQ(toy("run save --ticks 40 --json").json().at("hash"), hash);
  EXPECT_EQ(toy("cut a.replay --out save").exit_code, 2);
  EXPECT_EQ(toy("cut a.replay --from 10 --out a.replay --force").exit_code, 2);
  EXPECT_EQ(toy("verify a.replay --json").json().at("hash"), hash);
}

TEST_F(ReplayCommands, DiffGivesTheKeysThatScriptsRead) {
  record("a.replay");
  folder.write("match.toml", "seed 7 ticks 40 bot 1 add 20 6");
  record("b.replay");

  const Ran ran = toy("diff a.replay b.replay --json");
  const nlohmann::json difference = ran.json().at("differences").back();

  EXPECT_EQ(ran.exit_code, 1);
  EXPECT_EQ(ran.json().at("tick"), 21);
  EXPECT_EQ(ran.json().at("cause"), "commands");
  EXPECT_EQ(difference,
            nlohmann::json::parse(R"({"entity": 0, "component": "purse", "field": "coins",
      "a": 5, "b": 6, "system": "commands", "systems": ["commands"]})"));
  EXPECT_EQ(toy("diff a.replay a.replay").exit_code, 0);
  EXPECT_EQ(toy("diff a.replay").exit_code, 2);
}

TEST_F(ReplayCommands, ReapplyComparesKeyframesAndCanRecordUnderTheNewRules) {
  record("old.replay");

  EXPECT_EQ(toy("run old.replay --reapply --record new.replay", "new_version").exit_code, 0);
  EXPECT_EQ(toy("verify new.replay", "new_version").exit_code, 0);

  const Ran ran = toy("run old.replay --reapply --json", "new_outcomes");
  EXPECT_EQ(ran.exit_code, 1);
  EXPECT_EQ(ran.json().at("first_bad_tick"), 40);
  EXPECT_EQ(ran.json().at("differences").at(0).at("field"), "coins");
}

TEST_F(ReplayCommands, RunRecordsTheHashInterval) {
  EXPECT_EQ(toy("run match.toml --hash-interval 8 --record a.replay", "other_platform").exit_code,
            0);

  EXPECT_EQ(toy("info a.replay --json").json().at("hash_interval"), 8);
  EXPECT_EQ(toy("verify a.replay --json").json().at("first_bad_tick"), 16);
}

}  // namespace
}  // namespace isotick::toy
