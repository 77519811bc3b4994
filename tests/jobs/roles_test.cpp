#include "jobs/colony_game.hpp"

namespace isotick::jobs::tests {
namespace {

/// Runs without a twin, which would call the roles a second time.
class RolesTest : public testing::Test {
 protected:
  void start(int workers) {
    world = std::make_unique<World>(rules);
    terrain::set_map(*world, terrain::Grid{{8, 1, 1}});
    for (int x = 0; x < workers; ++x) spawn_worker(*world, {}, {x, 0, 0});
  }

  void run(int ticks = 1) {
    for (int left = ticks; left > 0; --left) world->step({world->tick()});
    const Result<> holds = world->check_invariants();
    EXPECT_TRUE(holds) << holds.error().message;
  }

  /// A role that notes each time that it is asked, and then does as `manage` says.
  Role add_role(const std::string& name, const std::function<bool(World&, Entity)>& manage = {},
                Precedence precedence = Precedence::BeforeJobs) {
    const auto noting = [this, name, manage](World& seen, Entity worker) {
      asked.push_back(name + " " + to_string(worker));
      return manage && manage(seen, worker);
    };
    return colony.role(name, {.manage = noting, .precedence = precedence});
  }

  [[nodiscard]] Role role_of(std::uint32_t index) const {
    return world->get<Worker>({index, 0}).role;
  }

  Rules rules{"roles", 1};
  colony::Registrar colony = colony::add_to(rules);
  std::unique_ptr<World> world;
  std::vector<std::string> asked;
};

TEST_F(RolesTest, EachIsOfferedAllFreeWorkersBeforeTheNextAndThenTheIdleCostNothing) {
  add_role("loafer", {}, Precedence::AfterJobs);
  add_role("charge");
  add_role("escort");
  start(2);
  run(20);

  EXPECT_THAT(asked,
              ElementsAre("charge 0", "charge 1", "escort 0", "escort 1", "loafer 0", "loafer 1"));
  EXPECT_EQ(role_of(0), Role::Idle);

  asked.clear();
  wake(*world, {1, 0});
  run();
  EXPECT_THAT(asked, ElementsAre("charge 1", "escort 1", "loafer 1"));
}

TEST_F(RolesTest, AHeldWorkerGoesOnFirstAndThenGetsOtherWorkInTheSameTick) {
  add_role("early");
  const Role sleeper = add_role("sleeper", [](World& seen, Entity worker) {
    if (seen.time() == 0) hold(seen, worker, 10);
    return seen.get<Worker>(worker).role != Role::Idle;
  });
  start(1);
  terrain::set_tile(*world, {7, 0, 0}, TileKind::Tree);
  post(*world, {.kind = colony.stock().fell, .at = {7, 0, 0}});

  run(10);
  EXPECT_EQ(role_of(0), sleeper);
  EXPECT_THAT(asked, ElementsAre("early 0", "sleeper 0"));

  asked.clear();
  run();
  EXPECT_THAT(asked, ElementsAre("sleeper 0", "early 0", "sleeper 0"));
  EXPECT_EQ(role_of(0), Role::Labourer);
}

TEST_F(RolesTest, AWorkerFinishesSeveralTasksInATickButADeclinerIsNotAskedAgain) {
  int chores = 3;
  add_role("decliner");
  add_role("sweeper", [&](World&, Entity) { return chores-- > 0; });
  start(1);
  run();

  EXPECT_THAT(asked, ElementsAre("decliner 0", "sweeper 0", "sweeper 0", "sweeper 0", "sweeper 0"));
}

TEST_F(RolesTest, ARoleThatClaimsSuccessForEverIsStoppedAndReported) {
  const Role boaster = add_role("boaster", [](World&, Entity) { return true; });
  start(1);
  run();

  EXPECT_THAT(asked, SizeIs(max_tasks_per_tick));
  ASSERT_THAT(world->events<RoleStopped>(), SizeIs(1));
  EXPECT_EQ(world->events<RoleStopped>()[0].role, boaster);
  EXPECT_EQ(role_of(0), Role::Idle);
}

TEST_F(RolesTest, ARoleThatKeepsWakingItsWorkerIsStoppedToo) {
  const Role fidget = add_role("fidget", [](World& seen, Entity worker) {
    hold(seen, worker);
    wake(seen, worker);
    return false;
  });
  start(1);
  run(2);

  EXPECT_THAT(asked, SizeIs(2 * max_tasks_per_tick));
  EXPECT_EQ(role_of(0), fidget);
}

TEST_F(RolesTest, TheGamesFallbackHasTheRestAndJobsMayTakeThemFromIt) {
  const Role stroller = add_role("stroller", [](World& seen, Entity worker) {
    path::walk_to(seen, worker, {seen.get<path::Position>(worker).tile.x == 0 ? 5 : 0, 0, 0});
    return false;
  });
  colony.fallback(stroller);
  start(1);
  run(40);
  EXPECT_EQ(role_of(0), stroller);
  EXPECT_THAT(asked, SizeIs(2)) << "once at each end";

  terrain::set_tile(*world, {7, 0, 0}, TileKind::Tree);
  post(*world, {.kind = colony.stock().fell, .at = {7, 0, 0}});
  run();
  EXPECT_EQ(role_of(0), Role::Labourer);
}

TEST_F(RolesTest, TheStrongestWantWins) {
  colony.role("dreamer", {.choose = [](const World&, Owner, Tile site) {
                return site.x == 7 ? std::optional{Want{{"wall"}, 100}} : std::nullopt;
              }});
  start(1);
  EXPECT_FALSE(most_wanted(*world, {}, {3, 0, 0}));

  spawn_item(*world, {}, {2, 0, 0}, {"log"});
  run();
  EXPECT_EQ(most_wanted(*world, {}, {3, 0, 0})->what.text, "storage");
  EXPECT_EQ(most_wanted(*world, {}, {7, 0, 0})->strength, 100);

  spawn_storage(*world, {}, {5, 0, 0});
  run(50);
  EXPECT_EQ(most_wanted(*world, {}, {3, 0, 0})->what.text, "wall");
}

}  // namespace
}  // namespace isotick::jobs::tests
