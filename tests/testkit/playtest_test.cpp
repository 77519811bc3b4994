#include <isotick/jobs/jobs.hpp>
#include <isotick/terrain/terrain.hpp>

#include "testkit/counter.hpp"

namespace isotick::testkit {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

TEST(Playtest, AppliesOrdersOnTheNextTickAndRecordsTheirEvents) {
  Playtest game{counter_rules()};
  const auto& added = game.record<Added>();

  game.order(Add{2});
  game.order(Add{3}, Owner{1});
  game.run(4);

  ASSERT_THAT(added, SizeIs(2));
  EXPECT_EQ(added[1].owner, Owner{1});
  EXPECT_EQ(added[1].total, 5);
  ASSERT_THAT(game.events("added"), SizeIs(2));
  EXPECT_EQ(game.events("added")[1].tick, 0);
}

TEST(Playtest, ThatKeepsNoEventsStillRecordsThoseAskedFor) {
  Playtest game{counter_rules(), {.keeps_events = false}};
  const auto& added = game.record<Added>();
  game.order(Add{2});
  game.run(1);

  EXPECT_THAT(added, SizeIs(1));
  EXPECT_DEATH(static_cast<void>(game.events("added")), "needs keeps_events");
}

TEST(Playtest, RunsUntilAConditionHoldsOrTimeIsUp) {
  Playtest game{counter_rules()};

  EXPECT_TRUE(game.run_until([&] { return game.tick() == 7; }, 7));
  EXPECT_FALSE(game.run_until([] { return false; }, 5));
  EXPECT_EQ(game.tick(), 12);
}

TEST(Playtest, ReadsLevelsFromIndentedText) {
  Rules rules{"land", 1};
  terrain::add_to(rules);

  const Playtest game{rules, R"(
    @@.
    @..

    T..
    ...
  )"};
  EXPECT_EQ(terrain::of(game.world()).size(), (terrain::Size{3, 2, 2}));
  EXPECT_EQ(terrain::of(game.world()).at({0, 0, 1}), terrain::TileKind::Tree);
}

TEST(Playtest, StopsAtABrokenInvariantAndLeavesAReplayThatVerifies) {
  const ReplayFolder folder;
  Playtest game{counter_rules(), {.replay_folder = folder.path}};
  game.run(3);
  game.world().edit_singleton<Total>().value = 4;
  game.run(3);

  game.order(Add{-5});
  testing::internal::CaptureStderr();
  EXPECT_NONFATAL_FAILURE(game.run(10), "overdrawn");
  const std::string printed = testing::internal::GetCapturedStderr();
  EXPECT_EQ(game.tick(), 7);

  ASSERT_THAT(folder.files(), SizeIs(1));
  EXPECT_THAT(printed, HasSubstr(folder.files()[0]));
  const replay::Verdict verdict = verify_file(counter_rules(), folder.files()[0]);
  EXPECT_TRUE(verdict.ok());
  EXPECT_EQ(verdict.tick, 7);
  EXPECT_EQ(verdict.hash, game.world().hash());
}

TEST(Playtest, CatchesAnItemThatVanishes) {
  Rules rules{"thieves", 1};
  const jobs::ItemKind gem = jobs::add_to(rules).item("gem");
  rules.system("steal", [](World& world) {
    for (const auto row : world.each<jobs::Item>()) world.destroy(row.entity);
  });

  const ReplayFolder folder;
  Playtest game{rules, "..", {.replay_folder = folder.path}};
  jobs::spawn_item(game.world(), Owner{}, {0, 0, 0}, gem);
  EXPECT_NONFATAL_FAILURE(game.run(1), "an item vanished");
}

TEST(Playtest, CatchesStateThatIsKeptOutsideTheWorld) {
  Rules rules = counter_rules();
  rules.system("count_calls", [calls = std::make_shared<int>()](World& world) {
    world.edit_singleton<Total>().value = ++*calls;
  });

  const ReplayFolder folder;
  Playtest game{rules, {.replay_folder = folder.path}};
  EXPECT_NONFATAL_FAILURE(game.run(10), "twin");
}

TEST(Playtest, CatchesAWriteThatWasNotMarked) {
  const ReplayFolder folder;
  Playtest game{counter_rules(), {.replay_folder = folder.path}};
  Total& kept = game.world().edit_singleton<Total>();
  game.run();

  kept.value = 9;
  EXPECT_NONFATAL_FAILURE(game.run(10), "marked");
  EXPECT_THAT(folder.files(), SizeIs(1));
}

TEST(Playtest, LeavesAReplayOnlyIfTheTestFailed) {
  const ReplayFolder folder;
  Playtest{counter_rules(), {.replay_folder = folder.path}}.run(3);
  EXPECT_THAT(folder.files(), IsEmpty());

  const auto fail_by_expectation = [&] {
    use_framework({.has_failed = [] { return true; }});
    Playtest{counter_rules(), {.replay_folder = folder.path}}.run(3);
    std::_Exit(0);
  };
  EXPECT_EXIT(fail_by_expectation(), testing::ExitedWithCode(0), "The replay of this test is");
  EXPECT_THAT(folder.files(), SizeIs(1));
}

TEST(Playtest, AbortsWithoutAFramework) {
  const ReplayFolder folder;
  const auto overdraw = [&] {
    use_framework({});
    Playtest game{counter_rules(), {.replay_folder = folder.path}};
    game.order(Add{-1});
    game.run();
  };

  EXPECT_DEATH(overdraw(), "tick 1: .*overdrawn");
  EXPECT_THAT(folder.files(), SizeIs(1));
}

}  // namespace
}  // namespace isotick::testkit
