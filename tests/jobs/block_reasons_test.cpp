#include "jobs/colony_game.hpp"

namespace isotick::jobs::tests {
namespace {

std::vector<BlockReason> reasons_given(const ColonyGame& game, Entity job) {
  std::vector<BlockReason> reasons;
  for (const JobBlocked& event : game.blocked) {
    if (event.job == job) reasons.push_back(event.reason);
  }
  return reasons;
}

TEST(BlockReasons, FellingResumesWhenTheWallIsDugOut) {
  ColonyGame game{"..@.T"};
  game.add_worker({0, 0, 0});

  game.order(Fell{{4, 0, 0}});
  game.run(10);
  EXPECT_EQ(game.only_job().block_reason, BlockReason::Unreachable);
  const Entity felling = game.mark({4, 0, 0});

  game.order(Dig{{2, 0, 0}});
  EXPECT_TRUE(game.run_until([&] { return game.count_items("log") == 1; }));
  EXPECT_THAT(reasons_given(game, felling),
              ElementsAre(BlockReason::Unreachable, BlockReason::WaitingItsTurn));
  EXPECT_THAT(game.unblocked, SizeIs(1));
}

TEST(BlockReasons, UnreachableOutranksWaitingOnChildrenWhichOutranksNotReady) {
  Rules rules{"slow", 1};
  auto colony = colony::add_to(rules);
  colony.start_condition(colony.stock().build,
                         [](const World& world, Entity /*job*/) { return world.time() >= 200; });
  ColonyGame game{"..W...", rules};
  game.add_worker({0, 0, 0});
  game.add_items("stone", {1, 0, 0});

  game.order(Build{{5, 0, 0}});
  game.run(5);
  const Entity wall = game.mark({5, 0, 0});
  EXPECT_EQ(game.alerts(), 1) << "its delivery keeps quiet";

  terrain::set_tile(game.world(), {2, 0, 0}, TileKind::Open);
  game.run(195);
  EXPECT_THAT(
      reasons_given(game, wall),
      ElementsAre(BlockReason::Unreachable, BlockReason::WaitingOnChildren, BlockReason::NotReady));
  EXPECT_FALSE(can_start(game.world(), wall));

  game.run();
  EXPECT_EQ(game.only_job().state, JobState::Claimed);
  EXPECT_EQ(game.alerts(), 1);
}

TEST(BlockReasons, AStartConditionThatIsNotPolledIsAskedOnlyWhenTheGameSays) {
  int asked = 0;
  Rules rules{"patient", 1};
  const auto is_late = [&](const World& world, Entity /*job*/) {
    ++asked;
    return world.time() > 20;
  };
  const JobKind watch = colony::add_to(rules).job("watch", {.ready = is_late, .polled = false});
  ColonyGame game{field(4), rules};
  game.add_worker({0, 0, 0});
  const Entity job = post(game.world(), {.kind = watch, .at = {3, 0, 0}});
  game.run();

  asked = 0;
  game.run(50);
  EXPECT_EQ(asked, 0);
  EXPECT_EQ(game.only_job().block_reason, BlockReason::NotReady);

  reconsider(game.world(), job);
  game.run();
  EXPECT_EQ(game.only_job().state, JobState::Claimed);
}

TEST(BlockReasons, ReachIsThatOfTheOwnersWorkersBusyOrIdle) {
  ColonyGame game{"T.TW..........T"};
  const Entity islander = game.add_worker({1, 0, 0});
  game.add_worker({8, 0, 0}, Owner{1});

  game.order(Fell{{0, 0, 0}, Tile{14, 0, 0}});
  game.run(5);
  EXPECT_EQ(game.reason({0, 0, 0}), BlockReason::None);
  EXPECT_EQ(game.reason({2, 0, 0}), BlockReason::None);
  EXPECT_EQ(game.reason({14, 0, 0}), BlockReason::Unreachable);

  path::place(game.world(), islander, {5, 0, 0});
  game.run();
  EXPECT_EQ(game.count_jobs(BlockReason::Unreachable), 2);
  EXPECT_EQ(game.reason({14, 0, 0}), BlockReason::None);
}

TEST(BlockReasons, TheInsideOfAThicketWaitsItsTurnQuietly) {
  ColonyGame game{
      ".TTTTT\n"
      ".TTTTT\n"
      ".TT.TT\n"
      ".TTTTT",
      colony::rules(),
      {.check_interval = 5}};
  game.add_worker({0, 0, 0});

  game.order(Fell{{0, 0, 0}, Tile{5, 3, 0}});
  game.run();
  EXPECT_EQ(game.count_jobs(BlockReason::WaitingItsTurn), 15);

  game.settle();
  EXPECT_EQ(game.count_items("log"), 19);
  EXPECT_EQ(game.alerts(), 0);
}

TEST(BlockReasons, CancellingPartOfATunnelMakesTheRestUnreachable) {
  ColonyGame game{".@@@@@@"};
  game.add_worker({0, 0, 0});
  game.order(Dig{{1, 0, 0}, Tile{6, 0, 0}});
  game.run(5);

  game.order(Cancel{{3, 0, 0}});
  game.run();
  EXPECT_EQ(game.reason({2, 0, 0}), BlockReason::WaitingItsTurn);
  EXPECT_EQ(game.count_jobs(BlockReason::Unreachable), 3);

  game.order(Dig{{3, 0, 0}});
  game.run();
  EXPECT_EQ(game.count_jobs(BlockReason::WaitingItsTurn), 5);
}

TEST(BlockReasons, AClaimedJobIsBlockedAsSoonAsItsWayIsCut) {
  ColonyGame game{std::string(30, '.') + "T"};
  const Entity worker = game.add_worker({0, 0, 0});
  game.order(Fell{{30, 0, 0}});
  game.run(5);

  terrain::set_tile(game.world(), {25, 0, 0}, TileKind::Water);
  game.run();

  EXPECT_EQ(game.only_job().block_reason, BlockReason::Unreachable);
  EXPECT_EQ(game.only_job().retries, 0);
  EXPECT_EQ(game.world().get<Worker>(worker).role, Role::Idle);
}

TEST(BlockReasons, AGameChoosesWhichReasonsAlert) {
  Rules rules{"tidy", 1};
  auto colony = colony::add_to(rules);
  colony.alert_on(BlockReason::NoFreeStorage);
  colony.alert_on(BlockReason::Unreachable, false);

  ColonyGame game{"..W.", rules};
  game.add_worker({0, 0, 0});
  game.add_items("log", {1, 0, 0});
  game.add_items("log", {3, 0, 0});
  game.run();

  ASSERT_THAT(game.blocked, SizeIs(2));
  for (const JobBlocked& event : game.blocked) {
    EXPECT_EQ(event.alert, event.reason == BlockReason::NoFreeStorage);
  }
}

TEST(BlockReasons, AskingChangesNothing) {
  ColonyGame game{"..W.T"};
  game.add_worker({0, 0, 0});
  game.order(Fell{{4, 0, 0}});
  game.run();

  terrain::set_tile(game.world(), {2, 0, 0}, TileKind::Open);
  const Hash before = game.world().hash();

  EXPECT_EQ(evaluate_block(game.world(), game.mark({4, 0, 0})), BlockReason::None);
  EXPECT_EQ(game.only_job().block_reason, BlockReason::Unreachable);
  EXPECT_EQ(game.world().full_hash(), before);
}

}  // namespace
}  // namespace isotick::jobs::tests
