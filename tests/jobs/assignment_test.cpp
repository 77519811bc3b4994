#include <isotick/core/rng.hpp>
#include <isotick/terrain/generator.hpp>

#include "jobs/colony_game.hpp"

namespace isotick::jobs::tests {
namespace {

std::vector<int> columns_assigned(const ColonyGame& game, JobKind kind) {
  std::vector<int> columns;
  for (const JobAssigned& event : game.assigned) {
    if (event.kind == kind) columns.push_back(event.at.x);
  }
  return columns;
}

std::vector<Tile> trees_of(const terrain::Grid& grid) {
  std::vector<Tile> trees;
  const terrain::Size size = grid.size();
  for (Tile tile; tile.z < size.depth; ++tile.z) {
    for (tile.y = 0; tile.y < size.height; ++tile.y) {
      for (tile.x = 0; tile.x < size.width; ++tile.x) {
        if (grid.at(tile) == TileKind::Tree) trees.push_back(tile);
      }
    }
  }
  return trees;
}

terrain::Cost walk_to_work(const World& world, Tile from, Tile site) {
  terrain::Cost least = path::no_cutoff;
  for (const Tile approach : terrain::of(world).ground().approaches(site)) {
    const path::Distance distance = path::distance(world, from, approach);
    if (distance.found()) least = std::min(least, distance.cost);
  }
  return least;
}

TEST(Assignment, AWorkerFellsATreeAndPutsTheLogAway) {
  ColonyGame game{".....T"};
  game.add_worker({0, 0, 0});
  const Entity storage = game.add_storage({1, 0, 0});
  const auto& started = game.record<WorkStarted>();

  game.order(Fell{{5, 0, 0}});
  ASSERT_TRUE(game.run_until([&] { return !started.empty(); }));
  game.run(119);
  EXPECT_THAT(game.completed, IsEmpty());
  game.run();
  EXPECT_THAT(game.completed, SizeIs(1));
  EXPECT_THAT(game.assigned, SizeIs(2)) << "the haul starts in the tick that the tree falls";

  game.settle();
  EXPECT_THAT(contents(game.world(), storage), SizeIs(1));
  EXPECT_EQ(jobs_completed(game.world()), 2);
  EXPECT_THAT(game.blocked, IsEmpty());
}

TEST(Assignment, AWorkerInACaveTakesTheTreeThatBruteForceFinds) {
  int caves = 0;
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const terrain::Grid grid = terrain::generate({64, 64, 20}, seed);
    const std::vector<Tile> trees = trees_of(grid);
    World world{colony::rules()};
    terrain::set_map(world, grid);
    for (const Tile tree : trees) post(world, {.kind = colony::stock(world).fell, .at = tree});

    std::vector<Tile> covered = path::largest_region(world);
    std::erase_if(covered, [&](Tile tile) {
      return grid.at({tile.x, tile.y, tile.z + 3}) != TileKind::Rock;
    });

    for (std::size_t place = 0; place < covered.size(); place += covered.size() / 6 + 1, ++caves) {
      const Entity worker = spawn_worker(world, {}, covered[place]);
      world.step({});

      std::map<terrain::Cost, Tile> by_cost;
      for (const Tile tree : trees)
        by_cost.emplace(walk_to_work(world, covered[place], tree), tree);

      ASSERT_EQ(world.events<JobAssigned>().size(), 1);
      const JobAssigned& assigned = world.events<JobAssigned>().front();
      EXPECT_EQ(assigned.at, by_cost.begin()->second);
      EXPECT_EQ(path::distance(world, covered[place], assigned.approach).cost,
                by_cost.begin()->first);
      world.destroy(worker);
    }
  }
  EXPECT_GT(caves, 10);
}

TEST(Assignment, AnUrgentJobAmongManyGoesToTheWorkerBesideIt) {
  ColonyGame game{"TTT..........T"};
  game.add_worker({3, 0, 0});
  const Entity beside = game.add_worker({12, 0, 0});

  game.order(Fell{{2, 0, 0}});
  game.order(colony::Stairs{{5, 0, 0}, Tile{6, 0, 0}});
  game.order(Fell{.at = {13, 0, 0}, .priority = 1});
  game.run();

  ASSERT_THAT(game.assigned, SizeIs(2));
  EXPECT_EQ(game.assigned[0].at, (Tile{13, 0, 0}));
  EXPECT_EQ(game.assigned[0].worker, beside);
  EXPECT_EQ(game.assigned[1].at, (Tile{2, 0, 0}));
}

TEST(Assignment, GoesByWalkingDistanceAndThenByTheLowerId) {
  ColonyGame game{
      "....W.T....\n"
      "....WWWWW..\n"
      "..........."};
  game.add_worker({3, 0, 0});
  const Entity first = game.add_worker({10, 2, 0});
  game.add_worker({10, 2, 0});

  game.order(Fell{{6, 0, 0}});
  game.run();

  ASSERT_THAT(game.assigned, SizeIs(1));
  EXPECT_EQ(game.assigned[0].worker, first);
  EXPECT_EQ(game.assigned[0].approach, (Tile{7, 0, 0}));
}

TEST(Assignment, AJobPicksTheWorkerThatBruteForceDoes) {
  int compared = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    const terrain::Grid grid = terrain::generate({64, 64, 12}, seed);
    const std::vector<Tile> trees = trees_of(grid);
    if (trees.empty()) continue;

    ColonyGame game{grid};
    Rng chance{seed};
    const Tile tree = trees[chance.below(trees.size())];
    std::pair<terrain::Cost, Entity> best{path::no_cutoff, {0, 0}};
    for (std::uint64_t left = 1 + seed; left > 0; --left) {
      const Entity worker = game.add_worker({chance.below(64), chance.below(64), chance.below(12)});
      best = std::min(best, {walk_to_work(game.world(), game.where(worker), tree), worker});
    }

    game.order(Fell{tree});
    game.run();

    ASSERT_EQ(game.assigned.size(), best.first == path::no_cutoff ? 0 : 1) << "seed " << seed;
    if (game.assigned.empty()) continue;

    const JobAssigned& choice = game.assigned[0];
    EXPECT_EQ(choice.worker, best.second) << "seed " << seed;
    EXPECT_EQ(path::distance(game.world(), choice.worker_at, choice.approach).cost, best.first);
    ++compared;
  }
  EXPECT_GT(compared, 25);
}

TEST(Assignment, AWorkerPicksTheJobThatBruteForceDoes) {
  int compared = 0;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const terrain::Grid grid = terrain::generate({64, 64, 12}, seed);
    std::vector<Tile> trees = trees_of(grid);
    Rng chance{seed};
    chance.shuffle(trees);
    trees.resize(std::min<std::size_t>(trees.size(), 2 + 2 * seed));

    ColonyGame game{grid};
    const Tile start = game.where(game.add_worker({chance.below(64), chance.below(64), 11}));
    terrain::Cost least = path::no_cutoff;
    for (const Tile tree : trees) {
      least = std::min(least, walk_to_work(game.world(), start, tree));
      game.order(Fell{tree});
    }
    game.run();
    if (least == path::no_cutoff) continue;

    ASSERT_THAT(game.assigned, SizeIs(1)) << "seed " << seed;
    EXPECT_EQ(path::distance(game.world(), start, game.assigned[0].approach).cost, least);
    ++compared;
  }
  EXPECT_GT(compared, 10);
}

TEST(Assignment, AWorkerWorksThroughAForestFromItsOwnEnd) {
  ColonyGame game{"T..T..T..T..\n............"};
  game.add_worker({11, 0, 0});

  game.order(Fell{{0, 0, 0}, Tile{11, 0, 0}});
  game.settle();

  EXPECT_THAT(columns_assigned(game, colony::stock(game.world()).fell), ElementsAre(9, 6, 3, 0));
}

TEST(Assignment, AHigherPriorityGoesFirstHoweverFar) {
  ColonyGame game{"T..T..T..T..\n............"};
  game.add_worker({11, 0, 0});

  game.order(Fell{{0, 0, 0}, Tile{11, 0, 0}});
  game.order(colony::SetPriority{.at = {0, 0, 0}, .priority = 1});
  game.settle();

  EXPECT_THAT(columns_assigned(game, colony::stock(game.world()).fell), ElementsAre(0, 3, 6, 9));
}

TEST(Assignment, AFarJobOfLowPriorityDoesNotStarve) {
  Rules rules{"chores", 1};
  const JobKind sweep = colony::add_to(rules).job("sweep", {.work_ticks = 5});
  ColonyGame game{"T..............", rules, {.check_interval = 10}};
  ASSERT_TRUE(configure(game.world(), {.patience_ticks = 100}));
  game.add_worker({13, 0, 0});
  game.order(Fell{{0, 0, 0}});
  game.order(colony::SetPriority{.at = {0, 0, 0}, .priority = -1});

  // There is always something nearer to do, at the usual priority.
  while (game.tile({0, 0, 0}) == TileKind::Tree && game.tick() < 3000) {
    if (game.world().count<Job>() < 3) post(game.world(), {.kind = sweep, .at = {14, 0, 0}});
    game.run();
  }

  EXPECT_GT(game.tick(), 1000);
  EXPECT_EQ(game.tile({0, 0, 0}), TileKind::Open);
}

TEST(Assignment, TheBudgetCapsTheSearchesOfATick) {
  ColonyGame game{std::string(20, 'T') + "\n" + field(20)};
  ASSERT_TRUE(configure(game.world(), {.search_budget = 3}));
  for (int x = 0; x < 20; ++x) game.add_worker({x, 1, 0});

  game.order(Fell{{0, 0, 0}, Tile{19, 0, 0}});
  game.run();
  EXPECT_THAT(game.assigned, SizeIs(3));
  EXPECT_EQ(game.world().get<Job>(game.mark({19, 0, 0})).state, JobState::Calculating);

  game.run(6);
  EXPECT_THAT(game.assigned, SizeIs(20));
}

TEST(Assignment, RefusesASettingOutOfRange) {
  ColonyGame game{"."};
  EXPECT_EQ(configure(game.world(), {.search_budget = 0}).error().message,
            "search_budget is 0, and must be from 1 to 1000000");
}

TEST(Assignment, TheFirstOwnerToFinishGetsTheYieldAndTheOtherMarkIsCancelled) {
  ColonyGame game{"..T......"};
  game.add_worker({8, 0, 0}, Owner{0});
  game.add_worker({0, 0, 0}, Owner{1});

  game.order(Fell{{2, 0, 0}}, Owner{0});
  game.order(Fell{{2, 0, 0}}, Owner{1});
  game.settle();

  ASSERT_THAT(game.cancelled, SizeIs(1));
  EXPECT_EQ(game.cancelled[0].owner, Owner{0});
  EXPECT_EQ(game.count_items("log"), 1);
  EXPECT_EQ(game.only_job().owner, Owner{1}) << "the haul of the log";
}

TEST(Assignment, AnInterruptedWorkerDropsItsLoadAndAnotherTakesOver) {
  ColonyGame game{field(12)};
  const Entity first = game.add_worker({0, 0, 0});
  const Entity second = game.add_worker({11, 0, 0});
  const Entity log = game.add_items("log", {1, 0, 0});
  const Entity storage = game.add_storage({9, 0, 0}, 1);
  game.run(20);
  ASSERT_EQ(game.world().get<Worker>(first).carrying, log);

  interrupt(game.world(), first);
  EXPECT_EQ(game.where(log), game.where(first));
  game.settle();

  EXPECT_EQ(game.assigned.back().worker, second);
  EXPECT_THAT(contents(game.world(), storage), ElementsAre(log));
  EXPECT_EQ(game.world().get<Worker>(first).role, Role::Interrupted);
}

TEST(Assignment, WorkDoneBeforeAnInterruptionCounts) {
  ColonyGame game{".T"};
  const Entity worker = game.add_worker({0, 0, 0});
  game.order(Fell{{1, 0, 0}});
  game.run(90);

  interrupt(game.world(), worker);
  game.run(5);
  EXPECT_EQ(game.only_job().work_ticks, 30);

  resume(game.world(), worker);
  game.run(31);
  EXPECT_THAT(game.completed, SizeIs(1));
}

TEST(Assignment, TheGameSaysWhoIsQualifiedAndHowFast) {
  Rules rules{"guilds", 1};
  auto colony = colony::add_to(rules);
  colony.qualification([](const World& world, Entity worker, JobKind /*kind*/) {
    return worker.index == 1 && world.time() >= 10;
  });
  colony.work_speed([](const World&, Entity, JobKind) { return Fixed{4}; });

  ColonyGame game{".T.", rules};
  game.add_worker({0, 0, 0});
  const Entity woodcutter = game.add_worker({2, 0, 0});
  game.order(Fell{{1, 0, 0}});
  game.run(10);
  EXPECT_EQ(game.only_job().block_reason, BlockReason::NoQualifiedWorker);

  game.run(31);
  ASSERT_THAT(game.completed, SizeIs(1));
  EXPECT_EQ(game.completed[0].worker, woodcutter);
}

/// Thirty workers in a row beside a tree, of whom only those from `first_able` on can get there.
std::set<std::uint32_t> workers_asked_about(std::uint32_t first_able) {
  std::set<std::uint32_t> asked;
  Rules rules{"own distance", 1};
  colony::add_to(rules).distance(
      [&](const World&, Entity worker, Tile /*to*/) -> std::optional<terrain::Cost> {
        asked.insert(worker.index);
        if (worker.index < first_able) return std::nullopt;
        return 1000 - worker.index;
      });

  ColonyGame game{"T" + field(30), rules};
  for (int x = 1; x <= 30; ++x) game.add_worker({x, 0, 0});
  game.order(Fell{{0, 0, 0}});
  game.run();

  EXPECT_EQ(game.assigned.at(0).worker.index, *asked.rbegin()) << "the least by the game's measure";
  return asked;
}

TEST(Assignment, AGamesDistanceIsAskedAboutFiveThenTwentyThenAll) {
  EXPECT_THAT(workers_asked_about(4), SizeIs(5));
  EXPECT_THAT(workers_asked_about(5), SizeIs(20));
  EXPECT_THAT(workers_asked_about(20), SizeIs(30));
}

TEST(Assignment, AJobThatNobodyCanGetToByTheGamesDistanceHoldsNoOtherUp) {
  Rules rules{"own distance", 1};
  colony::add_to(rules).distance([](const World&, Entity, Tile to) {
    return to.x > 3 ? std::optional<terrain::Cost>{to.x} : std::nullopt;
  });
  ColonyGame game{"T.....T", rules};
  ASSERT_TRUE(configure(game.world(), {.search_budget = 1}));
  game.add_worker({1, 0, 0});
  game.add_worker({2, 0, 0});

  game.order(Fell{{0, 0, 0}, Tile{6, 0, 0}});
  game.run(10);

  EXPECT_THAT(columns_assigned(game, colony::stock(game.world()).fell), ElementsAre(6));
  EXPECT_EQ(game.world().get<Job>(game.mark({0, 0, 0})).state, JobState::Suspended);
}

TEST(Assignment, AJobThatKeepsFailingIsSuspendedUntilARetryOrAChange) {
  Rules rules{"jinxed", 1};
  const JobKind jinxed = colony::add_to(rules).job(
      "jinxed", {.work_ticks = 2, .finish = [](World&, Entity, Entity) { return Error{"no"}; }});
  ColonyGame game{field(6, 2), rules};
  const auto& suspended = game.record<JobSuspended>();
  game.add_worker({0, 0, 0});
  post(game.world(), {.kind = jinxed, .at = {3, 0, 0}});

  game.run(100);
  EXPECT_THAT(game.assigned, SizeIs(3));
  ASSERT_THAT(suspended, SizeIs(1));
  EXPECT_EQ(suspended[0].reason, Failure::Refused);
  EXPECT_EQ(game.only_job().block_reason, BlockReason::Suspended);

  game.order(colony::Retry{{3, 0, 0}});
  game.run(100);
  EXPECT_THAT(game.assigned, SizeIs(6));

  terrain::set_tile(game.world(), {4, 1, 0}, TileKind::Mud);
  game.run(100);
  EXPECT_THAT(game.assigned, SizeIs(9));
}

}  // namespace
}  // namespace isotick::jobs::tests
