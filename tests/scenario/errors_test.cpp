#include <gmock/gmock.h>

#include <isotick/colony/colony.hpp>
#include <isotick/colony/scenario.hpp>

namespace isotick::colony {
namespace {

std::string error_in(const std::string& text) {
  const Result<Scenario> scenario = parse_scenario(rules(), text, "bad.toml");
  return scenario ? "no error" : scenario.error().message;
}

/// `tables` start on line 3.
std::string error_after_terrain(const std::string& tables) {
  return error_in("[terrain]\nlevels = ['..@.T']\n" + tables);
}

testing::Matcher<std::string> says(int line, const std::string& words) {
  return AllOf(testing::StartsWith("bad.toml:" + std::to_string(line) + ": "),
               testing::HasSubstr(words));
}

TEST(ScenarioErrors, AnUnknownWordGetsTheNearestValidOne) {
  EXPECT_EQ(error_after_terrain("[[order]]\nat = [4, 0, 0]\ndo = 'fel'"),
            "bad.toml:5: order \"fel\" is unknown; did you mean \"fell\"?");

  EXPECT_THAT(error_in("\nsede = 1"), says(2, "\"seed\""));
  EXPECT_THAT(error_in("[terrain]\nlevel = ['.']"), says(2, "\"levels\""));
  EXPECT_THAT(error_after_terrain("[[workers]]"), says(3, "\"worker\""));
  EXPECT_THAT(error_after_terrain("[[worker]]\nonwer = 1"), says(4, "\"owner\""));
  EXPECT_THAT(error_after_terrain("[[item]]\ncount = 1\nkind = 'lgo'"), says(5, "\"log\""));
  EXPECT_THAT(error_after_terrain("[[storage]]\naccepts = ['stoen']"), says(4, "\"stone\""));
  EXPECT_THAT(error_after_terrain("[[recipe]]\ninputs = {lg = 1}"), says(4, "\"log\""));
  EXPECT_THAT(error_after_terrain("[job_assignment]\nretry = 1"), says(4, "\"retries\""));
  EXPECT_THAT(error_after_terrain("[[entity]]\nwroker = {}"), says(4, "\"worker\""));
  EXPECT_THAT(error_after_terrain("[[order]]\ndo = 'dig'\ntik = 1"), says(5, "\"tick\""));
  EXPECT_THAT(error_after_terrain("[[order]]\ndo = 'build'\nwhat = 'wal'"), says(5, "\"wall\""));
}

TEST(ScenarioErrors, AWrongValueSaysWhatWasExpected) {
  EXPECT_THAT(error_in("ticks = -1"), says(1, "a whole number from 0"));
  EXPECT_THAT(error_in("ticks = 2027-01-04"), says(1, "dates"));
  EXPECT_THAT(error_in("\n\nticks = "), says(3, ""));
  EXPECT_THAT(error_in("terrain = 'a.map'"), says(1, "is a table"));
  EXPECT_THAT(error_after_terrain("[[worker]]\nat = [0, 0]"), says(4, "[x, y, z]"));
  EXPECT_THAT(error_after_terrain("[[worker]]\ncount = 1.5"), says(4, "a whole number"));
  EXPECT_THAT(error_after_terrain("[[bot]]\nowner = 70000"), says(4, "65535"));
  EXPECT_THAT(error_after_terrain("[job_assignment]\nsearch_budget = 0"), says(3, "search_budget"));
}

TEST(ScenarioErrors, NothingNeededMayBeMissingOrGivenTwice) {
  EXPECT_THAT(error_in(""), testing::HasSubstr("needs a [terrain]"));
  EXPECT_THAT(error_after_terrain("size = [4, 4, 1]"), says(1, "exactly one"));
  EXPECT_THAT(error_after_terrain("[Terrain]"), says(3, "twice"));
  EXPECT_THAT(error_after_terrain("[[worker]]"), says(3, "needs \"at\""));
  EXPECT_THAT(error_after_terrain("[[worker]]\ncount = 1\nCount = 2"), says(5, "twice"));
  EXPECT_THAT(error_after_terrain("[[order]]\ndo = 'fell'"), says(3, "needs \"at\""));
  EXPECT_THAT(error_after_terrain("[[order]]\ndo = 'move'\nat = [0, 0, 0]"), says(3, "\"worker\""));
  EXPECT_THAT(error_after_terrain("[[order]]\ndo = 'move'\nworker = 0"), says(5, "no worker 0"));
  EXPECT_THAT(error_after_terrain("[[bot]]\n[[bot]]"), says(4, "has a bot already"));
}

TEST(ScenarioErrors, ThingsNeedSomewhereToStand) {
  EXPECT_THAT(error_after_terrain("[[worker]]\nat = [4, 0, 0]"), says(4, "is [3, 0, 0]"));
  EXPECT_THAT(error_after_terrain("[[storage]]\nat = [5, 0, 0]"), says(4, "5 x 1 x 1"));
  EXPECT_THAT(error_in("[terrain]\nlevels = ['W']\n[[worker]]\ncount = 1"), says(4, "nowhere"));
}

TEST(ScenarioErrors, AnEntityCannotCorruptTheState) {
  const std::string entity = "[[entity]]\nat = [0, 0, 0]\n";

  EXPECT_THAT(error_after_terrain(entity + "job = {}"), says(5, "cannot be placed"));
  EXPECT_THAT(error_after_terrain(entity + "position = {tile = [9, 9, 9]}"), says(5, "\"at\""));
}

TEST(ScenarioErrors, AnEntityMustPassTheGamesOwnChecks) {
  Rules strict{"strict", 1};
  add_to(strict);
  strict.check_on_load("walkers", [](const World& world) -> Result<> {
    if (world.count<path::Walker>() == 0) return {};
    return Error{"nobody may walk"};
  });

  const std::string text = "[terrain]\nlevels = '.'\n[[entity]]\ncount = 1\nwalker = {}";
  EXPECT_THAT(parse_scenario(strict, text, "bad.toml").error().message, says(3, "nobody may walk"));
}

TEST(ScenarioErrors, ABadRowIsFoundOnItsOwnLine) {
  const std::string start = "[terrain]\nlevels = [\n'''\n..\n..\n''',\n";

  EXPECT_THAT(error_in(start + "'''\n..\n.?\n''']"), says(9, "\"?\" at x = 1"));
  EXPECT_THAT(error_in(start + "'''..\n...''']"), says(8, "3 tiles"));
  EXPECT_THAT(error_in("[terrain]\nfile = 'no-such.map'"), says(2, "no-such.map"));
}

TEST(ScenarioErrors, ALimitIsNamed) {
  std::string dotted = "a";
  for (int part = 0; part < 100'000; ++part) dotted += ".a";

  EXPECT_THAT(error_in("# it's\n" + dotted + " = 1"), says(2, "limit of 32"));
  EXPECT_THAT(error_in("a = " + std::string(100'000, '[')), says(1, "limit of 32"));
  EXPECT_THAT(error_in("[terrain]\nsize = [99999, 1, 1]"), says(2, "16384"));
  EXPECT_THAT(error_after_terrain("[[worker]]\ncount = 2000000"), says(4, "1000000"));
}

TEST(ScenarioErrors, DotsInTextAreNotNesting) {
  const std::string row(100, '.');
  EXPECT_EQ(
      error_in("[terrain] # " + row + "\nlevels = [\"\"\"\n" + row + "\"\"\", '" + row + "']"),
      "no error");
}

TEST(ScenarioErrors, NameTheRightLineFarIntoALongFile) {
  std::string workers;
  for (int worker = 0; worker < 3000; ++worker) workers += "[[worker]]\nat.x = 1\n";

  EXPECT_THAT(error_after_terrain(workers + "[[bot]]\nonwer = 1"), says(6004, "\"owner\""));
  EXPECT_THAT(error_after_terrain(workers + "[[bot]]\nowner = "), says(6004, ""));
  EXPECT_THAT(error_after_terrain(workers + "[terrain]"), says(6003, "twice"));
  EXPECT_THAT(error_in(workers + "[terrain]\nlevels = [\"\"\"\n..\n.?\"\"\"]"),
              says(6004, "no tile"));
}

TEST(ScenarioErrors, SayHowAFileWasSavedWrongly) {
  EXPECT_THAT(error_after_terrain("# caf\xE9 noir\n"), testing::HasSubstr("save it as UTF-8"));
  EXPECT_THAT(error_in("[terrain]\rlevels = '.'\r"), says(1, "CR alone"));
}

TEST(ScenarioErrors, AGameSaysWhichOfItsComponentsCannotBePlaced) {
  Rules game{"game", 1};
  add_to(game);
  game.component<Slot>("seat", AddedBy::RulesOnly);

  const std::string text = "[terrain]\nlevels = '.'\n[[entity]]\nSeat = {}";
  EXPECT_THAT(parse_scenario(game, text, "bad.toml").error().message, says(4, "cannot be placed"));
}

}  // namespace
}  // namespace isotick::colony
