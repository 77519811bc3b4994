#include "walking/field.hpp"

namespace isotick::walking_test {
namespace {

Rules rules_moved_by(path::Mover mover) {
  Rules rules{"guard", 1};
  path::add_to(rules).default_mover("test", std::move(mover));
  return rules;
}

TEST(WallGuard, LetsAStraightMoverCrossOpenGroundAndHills) {
  Playtest game{rules_moved_by(beeline()), "..@@..\n..@@..\n\n......\n......"};
  const Entity walker = send_walker(game, {0, 0, 0}, {5, 1, 0});

  EXPECT_THAT(tiles_walked(game, walker), testing::Contains(Tile{2, 0, 1}));
  EXPECT_THAT(game.events("walk_ended"), SizeIs(1));
  EXPECT_EQ(path::searches_started(game.world()), 0);
}

TEST(WallGuard, HoldsAWalkerAndNamesItAndItsTarget) {
  Playtest game{rules_moved_by(beeline()), "..#.."};
  const auto& hits = game.record<path::GuardHit>();
  const auto& failures = game.record<path::WalkFailed>();
  const Entity walker = send_walker(game, {0, 0, 0}, {4, 0, 0}, {.speed = Fixed::ratio(1, 4)});
  finish_trips(game);

  EXPECT_EQ(point_of(game, walker), (Vec3{Fixed::ratio(5, 4), 0, 0}));
  ASSERT_THAT(hits, SizeIs(1));
  EXPECT_EQ(hits[0].walker, walker);
  EXPECT_EQ(hits[0].goal, (Tile{4, 0, 0}));
  ASSERT_THAT(failures, SizeIs(1));
  EXPECT_EQ(failures[0].reason, path::WalkFailure::Blocked);
}

TEST(WallGuard, LetsNoSpeedTunnel) {
  for (const Fixed speed : {Fixed::ratio(9, 10), Fixed{1}, Fixed{2}, Fixed{7}, Fixed::max()}) {
    Playtest game{rules_moved_by(beeline()), ".....#.....\n.....#....."};
    const Entity walker = send_walker(game, {0, 0, 0}, {10, 1, 0}, {.speed = speed});
    finish_trips(game);

    EXPECT_LT(tile_of(game, walker).x, 5);
    EXPECT_THAT(game.events("guard_hit"), SizeIs(1));
  }
}

TEST(WallGuard, LetsNoDiagonalCutACorner) {
  for (const char* map : {"#.#\n...\n#.#", ".#.\n#.#\n.#.", ".#.\n...\n.#.", "...\n#.#\n..."}) {
    for (const Tile corner : {Tile{0, 0}, Tile{2, 0}, Tile{0, 2}, Tile{2, 2}}) {
      Playtest game{rules_moved_by(beeline()), map};
      const Entity walker = send_walker(game, {1, 1, 0}, corner);
      finish_trips(game);

      EXPECT_EQ(tile_of(game, walker), (Tile{1, 1, 0})) << map;
    }
  }
}

TEST(WallGuard, HoldsAtFloorsAndCliffsButNotOnStairs) {
  Playtest game{rules_moved_by(beeline()), "X.@\n\n.@@\n\n@.."};
  const Entity climber = send_walker(game, {0, 0, 0}, {0, 0, 1});
  const Entity under_floor = send_walker(game, {1, 0, 0}, {1, 0, 2});
  const Entity on_top = send_walker(game, {1, 0, 2}, {1, 0, 0});
  finish_trips(game);

  EXPECT_EQ(tile_of(game, climber), (Tile{0, 0, 1}));
  EXPECT_EQ(tile_of(game, under_floor), (Tile{1, 0, 0}));
  EXPECT_EQ(tile_of(game, on_top), (Tile{1, 0, 2}));
  EXPECT_THAT(game.events("guard_hit"), SizeIs(2));
}

TEST(WallGuard, RefusesALeapOffTheMapAndInTheEndGivesUp) {
  for (const Fixed far : {Fixed::max(), Fixed::lowest()}) {
    const auto leap = [far](const World&, const path::Course&) { return Vec3{far, far, far}; };
    Playtest game{rules_moved_by({.propose = leap}), "...\n...\n..."};
    const Entity walker = send_walker(game, {1, 1, 0}, {2, 2, 0});
    finish_trips(game);

    EXPECT_EQ(tile_of(game, walker), (Tile{1, 1, 0}));
    EXPECT_THAT(game.events("guard_hit"), SizeIs(8));
  }
}

TEST(WallGuard, StopsTheStockMoverAtAWallThatRisesInMidStride) {
  Playtest game{walking_rules(), "...\n..."};
  const Entity walker = send_walker(game, {0, 0, 0}, {2, 0, 0});
  game.run(2);
  const Vec3 before = point_of(game, walker);

  terrain::set_tile(game.world(), {1, 0, 0}, TileKind::Wall);
  game.run();
  EXPECT_EQ(point_of(game, walker), before);
  EXPECT_THAT(game.events("guard_hit"), SizeIs(1));
  EXPECT_THAT(path::route_ahead(game.world(), walker), IsEmpty());

  finish_trips(game);
  EXPECT_EQ(tile_of(game, walker), (Tile{2, 0, 0}));
}

TEST(Movers, AGamesOwnIsShownTheRouteAndGetsANewOneWhenItIsCut) {
  Playtest game{rules_moved_by(glider()), ".......\n.#####.\n......."};
  const Entity walker = send_walker(game, {0, 0, 0}, {6, 0, 0});
  game.run(3);

  terrain::set_tile(game.world(), {4, 0, 0}, TileKind::Wall);
  finish_trips(game);
  EXPECT_EQ(tile_of(game, walker), (Tile{6, 0, 0}));
  EXPECT_THAT(game.events("guard_hit"), IsEmpty());
}

TEST(Movers, EachWalkerNamesItsOwn) {
  Rules rules{"mixed", 1};
  const path::MoverKind straight = path::add_to(rules).mover("beeline", beeline());

  Playtest game{rules, ".#.\n..."};
  const Entity wise = send_walker(game, {0, 0, 0}, {2, 0, 0});
  const Entity stubborn = send_walker(game, {0, 0, 0}, {2, 0, 0}, {.mover = straight});
  finish_trips(game);

  EXPECT_EQ(tile_of(game, wise), (Tile{2, 0, 0}));
  EXPECT_EQ(tile_of(game, stubborn), (Tile{0, 0, 0}));
}

}  // namespace
}  // namespace isotick::walking_test
