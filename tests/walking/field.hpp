#pragma once

#include <gmock/gmock.h>

#include <isotick/core/rng.hpp>
#include <isotick/path/walking.hpp>
#include <isotick/testkit/google_test.hpp>

namespace isotick::walking_test {

using path::Tile;
using terrain::TileKind;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;
using testkit::Playtest;

/// Walking alone, with no jobs and no colony.
inline Rules walking_rules() {
  Rules rules{"walking", 1};
  path::add_to(rules);
  return rules;
}

inline Entity add_walker(Playtest& game, Tile at, path::Walker walker = {}) {
  return game.world().spawn(path::Position{at}, walker);
}

inline Entity send_walker(Playtest& game, Tile from, Tile to, path::Walker walker = {}) {
  const Entity entity = add_walker(game, from, walker);
  path::walk_to(game.world(), entity, to);
  return entity;
}

inline Tile tile_of(const Playtest& game, Entity entity) {
  return game.world().get<path::Position>(entity).tile;
}

inline Vec3 point_of(const Playtest& game, Entity entity) {
  return path::motion_of(game.world(), entity).current;
}

/// Runs until no trip is left, and gives the ticks that took.
inline Tick finish_trips(Playtest& game) {
  const Tick start = game.tick();
  EXPECT_TRUE(game.run_until([&] { return game.world().count<path::Trip>() == 0; }));
  return game.tick() - start;
}

/// The tiles that a walker is on from now until its trip ends.
inline std::vector<Tile> tiles_walked(Playtest& game, Entity walker) {
  std::vector<Tile> tiles;
  EXPECT_TRUE(game.run_until([&] {
    if (tiles.empty() || tiles.back() != tile_of(game, walker))
      tiles.push_back(tile_of(game, walker));
    return !game.world().has<path::Trip>(walker);
  }));
  return tiles;
}

inline Vec3 towards(Vec3 from, Tile tile, Fixed speed) {
  const Vec3 gap = path::centre_of(tile) - from;
  return length(gap) <= speed ? path::centre_of(tile) : from + normalized(gap) * speed;
}

/// Goes straight at its goal, and knows nothing of walls.
inline path::Mover beeline() {
  const auto propose = [](const World&, const path::Course& course) {
    return towards(course.point, course.goal, course.speed);
  };
  return {.propose = propose, .wants_route = false};
}

/// Heads for the next tile of its route, from wherever it is.
inline path::Mover glider() {
  return {.propose = [](const World&, const path::Course& course) {
    return course.ahead.empty() ? course.point
                                : towards(course.point, course.ahead[0], course.speed);
  }};
}

}  // namespace isotick::walking_test
