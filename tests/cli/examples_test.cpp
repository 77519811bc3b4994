#include <gmock/gmock.h>

#include "support/program.hpp"

namespace isotick::test {
namespace {

TEST(Examples, MinimalTakesCoinsAndChecksClean) {
  const Shell shell;
  EXPECT_GT(std::stoi(shell("minimal run --record race.replay --json").key("coins")), 10);
  EXPECT_EQ(shell("minimal check race.replay --json").key("ok"), "true");
}

TEST(Examples, LifeIsRecordedAndInspectedWithoutAWorld) {
  const Shell shell;
  const std::string hash = shell("life run --ticks 100 --record a.replay --json").key("hash");

  EXPECT_NE(shell("life run --ticks 0 --json").key("hash"), hash);
  EXPECT_EQ(shell("life verify a.replay --json").key("hash"), hash);
  EXPECT_THAT(shell("life inspect a.replay --tick 50").out, testing::HasSubstr("rows"));
}

TEST(Examples, BakeryTurnsAllItsWheatIntoBreadAndEatsSome) {
  const std::string scenario = " '" ISOTICK_SOURCE_DIR "/examples/bakery/bakery.toml' --json";
  const Shell shell;
  const Ran ran = shell("bakery run" + scenario);

  EXPECT_EQ(ran.key("meals"), "8") << ran.out << ran.err;
  EXPECT_EQ(ran.key("bread"), "10");
  EXPECT_EQ(ran.key("wheat"), "0");
  EXPECT_EQ(shell("bakery check" + scenario).key("ok"), "true");
}

}  // namespace
}  // namespace isotick::test
