#include "walking/field.hpp"

namespace isotick::walking_test {
namespace {

constexpr terrain::Size storm_size{10, 9, 4};

Rules storm_rules() {
  Rules rules{"storm", 1};
  path::Registrar walking = path::add_to(rules);
  walking.mover("beeline", beeline());
  walking.mover("glider", glider());
  walking.movement_class("dainty", {{TileKind::Mud, terrain::closed}});
  return rules;
}

Tile any_tile(Rng& rng) {
  return {rng.below(storm_size.width), rng.below(storm_size.height), rng.below(storm_size.depth)};
}

path::Walker any_walker(Rng& rng) {
  return {.speed = rng.between(Fixed::ratio(1, 10), Fixed{2}),
          .movement_class = path::MovementClass{rng.below(std::uint8_t{2})},
          .mover = path::MoverKind{rng.below(std::uint8_t{3})}};
}

void disturb(World& world, Rng& rng, std::vector<Entity>& walkers) {
  Entity& walker = walkers[rng.below(walkers.size())];
  const Tile tile = any_tile(rng);
  const int choice = rng.below(12);

  if (!world.alive(walker) || choice == 0) {
    world.destroy(walker);
    walker = world.spawn(path::Position{tile}, any_walker(rng));
  } else if (choice == 1) {
    path::stop(world, walker);
  } else if (choice == 2) {
    path::place(world, walker, tile);
  } else if (choice == 3) {
    world.edit<path::Walker>(walker).mover = any_walker(rng).mover;
  } else if (choice < 8) {
    path::walk_to(world, walker, path::landing(world, tile));
  } else {
    terrain::set_tile(world, tile, TileKind{rng.below(std::uint8_t{7})});
  }
}

void run_storm(Playtest& game, std::uint64_t seed, Tick ticks) {
  Rng rng{seed};
  std::vector<Entity> walkers(12);
  game.world().edit_singleton<path::WalkSettings>().search_budget = rng.between(1U, 60U);

  for (; ticks > 0; --ticks) {
    for (int count = 0; count < 4; ++count) disturb(game.world(), rng, walkers);
    game.run();
  }
}

TEST(WalkingStorm, KeepsEveryoneOutOfWallsAndEndsEveryTrip) {
  std::size_t arrivals = 0;

  for (std::uint64_t seed = 0; seed < 12 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Playtest game{storm_rules(), terrain::Grid{storm_size}};
    run_storm(game, seed, 120);

    finish_trips(game);
    arrivals += game.events("walk_ended").size();
  }
  EXPECT_GT(arrivals, 200);
}

TEST(WalkingStorm, RefusesADamagedSaveOrRunsOnFromIt) {
  const Rules rules = storm_rules();
  Playtest game{rules, terrain::Grid{storm_size}};
  run_storm(game, 3, 30);
  const Bytes saved = game.world().save();

  std::size_t refused = 0;
  for (std::size_t place = 0; place < saved.size(); ++place) {
    Bytes damaged = saved;
    damaged[place] ^= place % 2 == 0 ? 0x81 : 0x02;

    const auto loaded = rules.load_world(damaged);
    if (!loaded) {
      ++refused;
      continue;
    }

    World& world = **loaded;
    for (int tick = 0; tick < 6; ++tick) world.step({.tick = world.tick()});
    for (const auto [entity, position] : world.each<path::Position>()) {
      std::ignore = path::motion_of(world, entity);
      ASSERT_TRUE(storm_size.contains(position.tile));
    }
  }
  EXPECT_GT(refused, 0);
  EXPECT_LT(refused, saved.size());
}

}  // namespace
}  // namespace isotick::walking_test
