#include <isotick/colony/colony.hpp>
#include <isotick/terrain/generator.hpp>
#include <isotick/testkit/net_playtest.hpp>

#include "walking/field.hpp"

namespace isotick::walking_test {
namespace {

std::ptrdiff_t count_tiles(const Playtest& game, TileKind kind) {
  const auto tiles = terrain::of(game.world()).grid().tiles();
  return std::count(tiles.begin(), tiles.end(), kind);
}

void scatter_workers(Playtest& game, int count, Owner owner = {}) {
  const std::vector<Tile> ground = path::largest_region(game.world());
  Rng rng{static_cast<std::uint64_t>(owner)};
  for (; count > 0; --count) game.add_worker(ground[rng.below(ground.size())], owner);
}

TEST(Bot, StartsAtTheNearestTreeThatCanBeReached) {
  Playtest game{colony::rules(), "TW.....T...T"};
  game.add_worker({2, 0, 0});
  game.add_bot();

  game.run();
  EXPECT_EQ(game.only_job().at, (Tile{7, 0, 0}));
}

TEST(Bot, UsesUpAMapAndThenGivesNoOrders) {
  const std::string far(70, '.');
  Playtest game{colony::rules(), "TW..T@" + far + "@T", {.check_interval = 20}};
  game.add_worker({2, 0, 0});
  game.add_bot();

  EXPECT_TRUE(game.run_until([&] { return game.events("item_delivered").size() == 4; }));
  EXPECT_EQ(count_tiles(game, TileKind::Tree), 1);
  EXPECT_EQ(count_tiles(game, TileKind::Rock), 0);

  const std::size_t orders = game.events("order_applied").size();
  game.run(1500);
  EXPECT_EQ(game.events("order_applied").size(), orders);
}

TEST(Bot, IsNotStoppedByBlockedJobsOrASealedInWorker) {
  Playtest game{colony::rules(), ".WTTTW..TT", {.check_interval = 20}};
  game.add_worker({0, 0, 0});
  game.add_worker({6, 0, 0});
  game.order(colony::Fell{{2, 0, 0}, Tile{4, 0, 0}});
  game.add_bot();

  EXPECT_TRUE(game.run_until([&] { return game.count_items("log") == 2; }));
}

TEST(Bot, GoesOnAtOnceWhenABarrenPlaceIsOpenedUp) {
  Playtest game{colony::rules(), ".W..TT", {.check_interval = 20}};
  game.add_worker({0, 0, 0});
  game.add_bot();
  game.run(5);

  terrain::set_tile(game.world(), {1, 0, 0}, TileKind::Open);
  game.run(70);

  EXPECT_EQ(jobs::workload(game.world(), {}).claimed, 1);
}

TEST(Bot, GivesUpAMarkThatNobodyCameFor) {
  Playtest game{colony::rules(), "..T", {.check_interval = 100}};
  jobs::interrupt(game.world(), game.add_worker({0, 0, 0}));
  game.add_bot();

  game.run(1100);
  EXPECT_THAT(game.events("job_cancelled"), IsEmpty());
  game.run(100);
  EXPECT_THAT(game.events("job_cancelled"), testing::SizeIs(1));
}

TEST(Bot, LetsAWorkerPutItsYieldAwayBeforeTheNextTree) {
  Playtest game{colony::rules(), "T.T", {.check_interval = 20}};
  const auto& assigned = game.record<jobs::JobAssigned>();
  game.add_worker({1, 0, 0});
  game.add_bot();

  ASSERT_TRUE(game.run_until([&] { return assigned.size() == 2; }));
  EXPECT_EQ(assigned[1].kind, jobs::JobKind::Haul);
}

TEST(Bot, OrdersNothingTwiceWhenItsOrdersComeLate) {
  Playtest game{colony::rules(), "TTTTTTTT\n........\nTTTTTTTT", {.check_interval = 20}};
  for (std::int32_t x = 0; x < 3; ++x) game.add_worker({x, 1, 0});
  game.add_bot(Owner{}, 25);

  game.run(100);
  EXPECT_EQ(jobs::workload(game.world(), {}).claimed, 3);
  EXPECT_EQ(jobs::workload(game.world(), {}).in_line, 3);
  EXPECT_TRUE(game.run_until([&] { return count_tiles(game, TileKind::Tree) == 0; }));
  EXPECT_THAT(game.events("order_rejected"), IsEmpty());
}

TEST(Bot, BuildsWhatARoleWantsMost) {
  Rules rules{"shrines", 1};
  colony::Registrar colony = colony::add_to(rules);
  const jobs::BuildableName shrine = colony.buildable("shrine", {.tile = TileKind::Mud});
  colony.role("priest", {.choose = [shrine](const World&, Owner, Tile) {
                return jobs::Want{shrine, 1'000'000};
              }});

  Playtest game{rules, terrain::Grid{{9, 9, 1}}, {.check_interval = 20}};
  game.add_worker({0, 0, 0});
  game.add_bot();

  EXPECT_TRUE(game.run_until([&] { return count_tiles(game, TileKind::Mud) == 2; }));
}

TEST(Bot, KeepsACrowdBusyWithEveryKindOfWorkAndNeverSplitsTheMap) {
  Playtest game{colony::rules(), terrain::generate({48, 48, 16}, 5), {.check_interval = 250}};
  const auto& completed = game.record<jobs::JobCompleted>();
  scatter_workers(game, 60);
  game.add_bot(Owner{}, 3);

  std::size_t idle = 0;
  game.after_each_tick([&](const World& world) { idle += jobs::idle_workers(world, {}).size(); });
  game.run(2500);
  EXPECT_LT(idle, 60 * 2500 / 10);

  const colony::StockContent& stock = colony::stock(game.world());
  for (const jobs::JobKind kind : {stock.fell, stock.dig, stock.build, jobs::JobKind::Haul}) {
    EXPECT_THAT(completed, testing::Contains(testing::Field(&jobs::JobCompleted::kind, kind)));
  }

  const Tile home = path::largest_region(game.world()).front();
  for (const auto [worker, unused] : game.world().each<jobs::Worker>()) {
    EXPECT_TRUE(path::reachable(game.world(), home, tile_of(game, worker)));
  }
}

TEST(Bot, PlaysOnPeersOverANetwork) {
  Playtest setup{colony::rules(), terrain::generate({32, 32, 12}, 2)};
  scatter_workers(setup, 4, Owner{0});
  scatter_workers(setup, 4, Owner{1});

  testkit::NetPlaytest match{setup};
  match.add_bot(0);
  match.add_bot(1);
  match.run(600);
  match.finish();
  EXPECT_GT(jobs::jobs_completed(World::of(*match.host().simulation())), 24);
}

}  // namespace
}  // namespace isotick::walking_test
