#include "walking/field.hpp"

namespace isotick::walking_test {
namespace {

TEST(Walking, TakesFiveTicksForEachStraightTile) {
  Playtest game{walking_rules(), "........"};
  const auto& arrivals = game.record<path::Arrived>();
  const Entity walker = send_walker(game, {0, 0, 0}, {7, 0, 0});

  EXPECT_EQ(finish_trips(game), 35);
  ASSERT_THAT(arrivals, SizeIs(1));
  EXPECT_EQ(arrivals[0].walker, walker);
  EXPECT_EQ(arrivals[0].at, (Tile{7, 0, 0}));
}

TEST(Walking, TakesTimeByCostAndLosesNoneAtATile) {
  Playtest muddy{walking_rules(), ".~.."};
  send_walker(muddy, {0, 0, 0}, {3, 0, 0});
  EXPECT_EQ(finish_trips(muddy), 10 + 10 + 5);

  Playtest square{walking_rules(), terrain::Grid{{15, 15, 1}}};
  send_walker(square, {0, 0, 0}, {14, 14, 0});
  EXPECT_EQ(finish_trips(square), 99);
}

TEST(Walking, GoesAtTheWalkersOwnSpeed) {
  Playtest game{walking_rules(), terrain::Grid{{31, 1, 1}}};
  const Entity walker = send_walker(game, {0, 0, 0}, {30, 0, 0}, {.speed = 0});
  game.run(10);
  EXPECT_EQ(point_of(game, walker), Vec3{});

  game.world().edit<path::Walker>(walker).speed = 3;
  EXPECT_EQ(finish_trips(game), 10);
}

TEST(Walking, FollowsTheOneRouteOverStepsAndStairs) {
  Playtest game{walking_rules(), R"(
    ..@@@
    .#@@@

    ....X
    ...#.

    @@@@.
    @@@@@

    .....
    .....)"};
  const Entity walker = send_walker(game, {0, 1, 0}, {0, 1, 3});

  const path::Route route = path::route(game.world(), {0, 1, 0}, {0, 1, 3});
  ASSERT_TRUE(route.found());
  EXPECT_EQ(tiles_walked(game, walker), route.tiles);
}

TEST(Walking, DrawsEachTickFromWhereTheLastOneEnded) {
  Playtest game{walking_rules(), "..~.\n##.#\n....\n...."};
  const Entity walker = send_walker(game, {0, 0, 0}, {0, 3, 0}, {.speed = Fixed::ratio(3, 11)});

  Vec3 last;
  game.after_each_tick([&](const World& world) {
    const path::Motion motion = path::motion_of(world, walker);
    EXPECT_EQ(motion.previous, last) << "tick " << world.tick();
    EXPECT_LT(distance(motion.previous, motion.current), Fixed::ratio(3, 10));
    last = motion.current;
  });
  game.run(50);
  EXPECT_EQ(last, path::centre_of({0, 3, 0}));
}

TEST(Walking, ArrivesOnceWhereItAlreadyStands) {
  Playtest game{walking_rules(), "."};
  send_walker(game, {0, 0, 0}, {0, 0, 0});

  game.run(5);
  EXPECT_THAT(game.events("walk_ended"), SizeIs(1));
  EXPECT_EQ(path::searches_started(game.world()), 0);
}

TEST(Walking, SaysAtOnceThatAGoalIsOutOfReach) {
  Playtest game{walking_rules(), "..#.."};
  const auto& failures = game.record<path::WalkFailed>();
  const Entity walker = send_walker(game, {0, 0, 0}, {4, 0, 0});
  send_walker(game, {0, 0, 0}, {2, 0, 0});
  send_walker(game, {0, 0, 0}, {INT32_MIN, INT32_MAX, INT32_MIN});

  EXPECT_EQ(finish_trips(game), 1);
  ASSERT_THAT(failures, SizeIs(3));
  EXPECT_EQ(failures[0].reason, path::WalkFailure::Unreachable);
  EXPECT_EQ(point_of(game, walker), Vec3{});
  EXPECT_EQ(path::searches_started(game.world()), 0);
}

TEST(Walking, FindsAnotherRouteWhenItsOwnIsCut) {
  Playtest game{walking_rules(), ".......\n.#####.\n......."};
  const Entity walker = send_walker(game, {0, 0, 0}, {6, 0, 0});
  game.run(3);

  terrain::set_tile(game.world(), {4, 0, 0}, TileKind::Wall);
  EXPECT_THAT(tiles_walked(game, walker), testing::Contains(Tile{3, 2, 0}));
  EXPECT_EQ(tile_of(game, walker), (Tile{6, 0, 0}));
  EXPECT_THAT(game.events("route_cut"), SizeIs(1));
  EXPECT_THAT(game.events("guard_hit"), IsEmpty());
}

TEST(Walking, StopsAndSaysSoWhenNoRouteIsLeft) {
  Playtest game{walking_rules(), "......."};
  const Entity walker = send_walker(game, {0, 0, 0}, {6, 0, 0});
  game.run(3);

  terrain::set_tile(game.world(), {4, 0, 0}, TileKind::Wall);
  finish_trips(game);
  EXPECT_EQ(point_of(game, walker), path::centre_of({3, 0, 0}));
  EXPECT_THAT(game.events("walk_failed"), SizeIs(1));
}

TEST(Walking, StopsOnTheTileThatItIsOnAndThenChangesNothing) {
  for (const Tick ticks : {1, 2, 3, 4, 5}) {
    Playtest game{walking_rules(), "....."};
    const Entity walker = send_walker(game, {0, 0, 0}, {4, 0, 0});
    game.run(ticks);

    const Tile stopped_on = tile_of(game, walker);
    path::stop(game.world(), walker);
    game.run(5);
    EXPECT_EQ(point_of(game, walker), path::centre_of(stopped_on));
    EXPECT_EQ(path::motion_of(game.world(), walker).previous, path::centre_of(stopped_on));
    EXPECT_THAT(game.events("walk_ended"), IsEmpty());
  }
}

TEST(Walking, IsNotSlowedByTheSameOrderOnEveryTick) {
  Playtest game{walking_rules(), "....."};
  const Entity walker = add_walker(game, {0, 0, 0});

  for (int tick = 0; tick < 20; ++tick) {
    path::walk_to(game.world(), walker, {4, 0, 0});
    game.run();
  }
  EXPECT_THAT(game.events("walk_ended"), SizeIs(1));
}

TEST(Walking, TurnsRoundInMidStride) {
  Playtest game{walking_rules(), "..."};
  const Entity walker = send_walker(game, {1, 0, 0}, {2, 0, 0});
  game.run(2);

  path::walk_to(game.world(), walker, {0, 0, 0});
  EXPECT_EQ(finish_trips(game), 2 + 5);
}

TEST(Walking, TakesAGivenRouteWithoutASearch) {
  Playtest game{walking_rules(), "..\n.."};
  const Entity walker = add_walker(game, {0, 0, 0});
  const std::vector<Tile> long_way{{0, 0, 0}, {0, 1, 0}, {1, 1, 0}, {1, 0, 0}};

  path::walk_along(game.world(), walker, long_way);
  EXPECT_THAT(path::route_ahead(game.world(), walker),
              ElementsAre(long_way[1], long_way[2], long_way[3]));
  EXPECT_EQ(tiles_walked(game, walker), long_way);
  EXPECT_EQ(path::searches_started(game.world()), 0);
}

TEST(Walking, SearchesInPlaceOfAGivenRouteThatIsWrong) {
  const std::vector<std::vector<Tile>> wrong{
      {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}}, {{0, 0, 0}, {2, 0, 0}}, {{2, 1, 0}, {2, 0, 0}}};

  for (const std::vector<Tile>& route : wrong) {
    Playtest game{walking_rules(), ".#.\n..."};
    const Entity walker = add_walker(game, {0, 0, 0});

    path::walk_along(game.world(), walker, route);
    EXPECT_THAT(tiles_walked(game, walker), SizeIs(5));
  }
}

TEST(Walking, LetsADoorAdmitSomeAndStopOthers) {
  Rules rules{"doors", 1};
  const TileKind door = terrain::add_to(rules).tile("door", {.symbol = '+'});
  const auto raider = path::add_to(rules).movement_class("raider", {{door, terrain::closed}});

  Playtest game{rules, "..+.."};
  const Entity friendly = send_walker(game, {0, 0, 0}, {4, 0, 0});
  const Entity hostile = send_walker(game, {0, 0, 0}, {4, 0, 0}, {.movement_class = raider});
  finish_trips(game);

  EXPECT_EQ(tile_of(game, friendly), (Tile{4, 0, 0}));
  EXPECT_EQ(tile_of(game, hostile), (Tile{0, 0, 0}));
}

TEST(Walking, LetsAnArrivalRedirectOrDestroyOthersThatArriveWithIt) {
  Rules rules = walking_rules();
  rules.on_event<path::Arrived>([](World& world, const path::Arrived& arrived) {
    if (arrived.walker.index != 0) return;
    world.destroy({1, 0});
    path::walk_to(world, {2, 0}, {2, 0, 0});
  });

  Playtest game{rules, "..."};
  const auto& arrivals = game.record<path::Arrived>();
  for (int count = 0; count < 3; ++count) send_walker(game, {0, 0, 0}, {1, 0, 0});
  finish_trips(game);

  ASSERT_THAT(arrivals, SizeIs(2));
  EXPECT_EQ(arrivals[1].at, (Tile{2, 0, 0}));
}

}  // namespace
}  // namespace isotick::walking_test
