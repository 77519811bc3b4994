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

/// Sends a walker along each single step that could be a move, from every tile.
void expect_the_rules_moves(Playtest& game) {
  World& world = game.world();
  const terrain::Ground ground = terrain::of(world).ground();
  std::map<Entity, Tick> arrivals_due;

  for (const Tile from : path::largest_region(world)) {
    for (std::int32_t code = 0; code < 45; ++code) {
      const Tile to{from.x + code % 3 - 1, from.y + code / 3 % 3 - 1, from.z + code / 9 - 2};
      if (to == from || !ground.standable(to)) continue;

      const Entity walker = add_walker(game, from, {.speed = Fixed::ratio(1, 2)});
      path::walk_along(world, walker, std::vector{from, to});
      arrivals_due[walker] = (ground.move_cost(from, to).value_or(0) + 34) / 35;
    }
  }

  for (Tick tick = 1; tick <= 6; ++tick) {
    game.run();
    for (const auto& cut : world.events<path::RouteCut>()) {
      EXPECT_EQ(arrivals_due[cut.walker], 0);
      arrivals_due.erase(cut.walker);
      world.destroy(cut.walker);
    }
    for (const auto& arrived : world.events<path::Arrived>()) {
      EXPECT_EQ(arrivals_due[arrived.walker], tick);
      arrivals_due.erase(arrived.walker);
      world.destroy(arrived.walker);
    }
  }
  EXPECT_THAT(arrivals_due, IsEmpty());
}

TEST(WalkingStorm, WalksExactlyTheMovesOfTheRuleAtTheirCostsAsTheGroundChanges) {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    Playtest game{walking_rules(), terrain::Grid{storm_size}, {.check_interval = 6}};
    Rng rng{seed};

    for (int round = 0; round < 6; ++round) {
      for (int edit = 0; edit < 40; ++edit) {
        const Tile tile = path::landing(game.world(), any_tile(rng));
        const TileKind kind = edit % 3 == 0 ? TileKind{rng.below(std::uint8_t{7})} : TileKind::Rock;
        terrain::set_tile(game.world(), edit % 8 == 0 ? any_tile(rng) : tile, kind);
      }
      expect_the_rules_moves(game);
    }
  }
}

TEST(WalkingStorm, RefusesADamagedSaveOrRunsOnFromIt) {
  const Rules rules = storm_rules();
  Playtest game{rules, terrain::Grid{storm_size}};
  run_storm(game, 3, 30);
  const Bytes saved = game.world().save();

  std::size_t refused = 0;
  for (std::size_t place = 0; place < saved.size(); ++place) {
    Bytes damaged = saved;
    damaged[place] ^= static_cast<std::uint8_t>(place % 2 == 0 ? 0x81 : 0x02);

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
