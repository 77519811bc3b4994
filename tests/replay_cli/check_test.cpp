#include "replay_cli/toy_cli.hpp"

namespace isotick::toy {
namespace {

using CheckCommand = ToyCli;

struct Bug {
  std::string name;
  std::string twin;
};

void PrintTo(const Bug& bug, std::ostream* out) {
  *out << bug.name;
}

class BrokenGame : public ToyCli, public testing::WithParamInterface<Bug> {};

TEST_P(BrokenGame, IsCaughtByItsTwinWhichNamesTheTickTheFieldAndTheSystem) {
  const Ran ran = toy("check match.toml --json", GetParam().name);
  const nlohmann::json json = ran.json();

  EXPECT_EQ(ran.exit_code, 1);
  EXPECT_EQ(json.at("ok"), false);
  EXPECT_EQ(json.at("twin"), GetParam().twin);
  EXPECT_EQ(json.at("tick"), 15);

  ASSERT_EQ(json.at("differences").size(), 1U);
  const nlohmann::json& difference = json.at("differences")[0];
  EXPECT_EQ(difference.at("entity"), 3);
  EXPECT_EQ(difference.at("component"), "purse");
  EXPECT_EQ(difference.at("system"), "pay_bonus");
}

INSTANTIATE_TEST_SUITE_P(
    Check, BrokenGame,
    testing::Values(Bug{"clock", "fresh_process"}, Bug{"unmarked_write", "full_rehash"},
                    Bug{"cache_as_state", "dropped_caches"}, Bug{"order_of_results", "threads"},
                    Bug{"writing_reader", "queries"}, Bug{"unlisted_state", "save_and_load"}),
    [](const auto& test) { return test.param.name; });

TEST_F(CheckCommand, GivesTheFreshProcessAnotherOrderOfAddresses) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || !defined(__GLIBC__)
  GTEST_SKIP() << "this test knows how glibc's allocator reuses blocks";
#endif
  EXPECT_EQ(toy("check match.toml --json", "pointer_order").json().at("twin"), "fresh_process");
}

TEST_F(CheckCommand, ReportsAFreshProcessThatCrashes) {
  const Ran ran = toy("check match.toml", "crash");

  EXPECT_EQ(ran.exit_code, 1);
  EXPECT_THAT(ran.out, HasSubstr("The fresh process crashed"));
}

TEST_F(CheckCommand, PassesACleanGameFromAScenarioAReplayOrItsFirstState) {
  record("a.replay");

  for (const std::string input : {"match.toml", "a.replay", "--ticks 40"}) {
    const Ran ran = toy("check --json " + input);
    EXPECT_EQ(ran.exit_code, 0) << ran.errors;
    EXPECT_EQ(ran.json().at("tick"), 40);
    EXPECT_TRUE(ran.json().at("skipped").empty());
  }
}

TEST_F(CheckCommand, NamesTheTwinsThatAGameDoesNotAllow) {
  const Ran ran = toy("check match.toml", "no_hooks");

  EXPECT_EQ(ran.exit_code, 0);
  for (const char* hook : {"full_hash", "drop_caches", "use_threads"}) {
    EXPECT_THAT(ran.out,
                HasSubstr("was not run: the game does not offer Simulation::" + std::string{hook}));
  }
}

TEST_F(CheckCommand, FindsABugInAReplayToo) {
  record("a.replay", "unlisted_state");

  EXPECT_EQ(toy("check a.replay --json", "unlisted_state").json().at("twin"), "save_and_load");
}

TEST_F(CheckCommand, ShowsTheFieldsOfAReplayThatThisBuildDoesNotReproduce) {
  record("a.replay", "other_platform");

  const nlohmann::json json = toy("check a.replay --json").json();

  EXPECT_EQ(json.at("tick"), 15);
  EXPECT_EQ(json.at("fields_tick"), 40);
  EXPECT_EQ(json.at("differences").at(0).at("field"), "coins");
}

TEST_F(CheckCommand, TakesAFolderAndRefusesOtherRules) {
  record("old.replay", "new_version");

  const Ran ran = toy("check . --json");

  EXPECT_EQ(ran.exit_code, 2);
  EXPECT_THAT(ran.errors, HasSubstr("other rules"));
  EXPECT_EQ(ran.json().at("files").at(0).at("ok"), true);
  EXPECT_EQ(ran.json().at("files").at(1).at("ok"), false);
}

}  // namespace
}  // namespace isotick::toy
