#include <thread>

#include "walking/field.hpp"

namespace isotick::walking_test {
namespace {

void set_budget(Playtest& game, std::uint32_t budget) {
  game.world().edit_singleton<path::WalkSettings>().search_budget = budget;
}

bool has_route(const Playtest& game, Entity walker) {
  return !path::route_ahead(game.world(), walker).empty();
}

/// Each of them is charged 16 + 64 + 16.
void send_long_trips(Playtest& game, std::int32_t count) {
  for (std::int32_t y = 0; y < count; ++y) send_walker(game, {0, y, 0}, {64, y, 0});
}

TEST(SearchBudget, CapsTheSearchesOfATick) {
  Playtest game{walking_rules(), terrain::Grid{{65, 20, 1}}};
  set_budget(game, 4 * 96);
  send_long_trips(game, 20);

  for (std::uint64_t tick = 1; tick <= 3; ++tick) {
    game.run();
    EXPECT_EQ(path::searches_started(game.world()), 4 * tick);
  }

  game.run(2);
  EXPECT_EQ(path::searches_started(game.world()), 20);
}

TEST(SearchBudget, NeverKeepsAShortTripBehindLongOnes) {
  Playtest game{walking_rules(), terrain::Grid{{65, 20, 1}}};
  set_budget(game, 100);
  send_long_trips(game, 20);
  game.run();

  const Entity errand = send_walker(game, {5, 5, 0}, {8, 5, 0});
  game.run();
  EXPECT_TRUE(has_route(game, errand));
}

TEST(SearchBudget, NeverStarvesALongTrip) {
  Playtest game{walking_rules(), terrain::Grid{{65, 20, 1}}};
  set_budget(game, 2);
  const Entity traveller = send_walker(game, {0, 0, 0}, {64, 0, 0});

  for (std::int32_t y = 0; y < 10; ++y) send_walker(game, {0, y, 0}, {3, y, 0});
  game.run();
  EXPECT_TRUE(has_route(game, traveller));
}

TEST(SearchBudget, LetsAWaitingWalkerSetOffAndNeverTakesADeadEndForFailure) {
  Playtest game{walking_rules(), ".....\n..#..\n..#..\n..#.."};
  set_budget(game, 0);
  const Entity walker = send_walker(game, {0, 3, 0}, {4, 3, 0});

  game.run(30);
  EXPECT_EQ(tile_of(game, walker), (Tile{1, 3, 0}));
  EXPECT_THAT(game.events("walk_failed"), IsEmpty());

  set_budget(game, 100);
  finish_trips(game);
  EXPECT_EQ(tile_of(game, walker), (Tile{4, 3, 0}));
}

TEST(SearchBudget, GivesACrowdWithOneGoalOneSearch) {
  Playtest game{walking_rules(), terrain::Grid{{65, 20, 1}}};
  set_budget(game, 1000);

  std::vector<Entity> crowd;
  crowd.reserve(200);
  for (std::int32_t index = 0; index < 200; ++index) {
    crowd.push_back(send_walker(game, {index / 20, index % 20, 0}, {64, 7, 0}));
  }
  game.run();

  EXPECT_EQ(path::searches_started(game.world()), 1);
  for (const Entity walker : crowd) {
    std::vector<Tile> alone = path::route(game.world(), tile_of(game, walker), {64, 7, 0}).tiles;
    alone.erase(alone.begin());
    EXPECT_EQ(path::route_ahead(game.world(), walker), alone);
  }
}

TEST(SearchBudget, GivesTheSameHashesOnThreads) {
  const auto on_two_threads = [](std::size_t count, const std::function<void(std::size_t)>& work) {
    std::thread other{[&] {
      for (std::size_t index = count; index > count / 2; --index) work(index - 1);
    }};
    for (std::size_t index = 0; index < count / 2; ++index) work(index);
    other.join();
  };

  // The twin that each tick is compared with has no threads.
  Playtest game{walking_rules(), terrain::Grid{{65, 20, 1}}};
  game.world().use_threads(on_two_threads);
  set_budget(game, 500);
  send_long_trips(game, 20);

  game.run(10);
  EXPECT_EQ(path::searches_started(game.world()), 20);
}

}  // namespace
}  // namespace isotick::walking_test
