#include "jobs/storm.hpp"

#include <array>

namespace isotick::jobs::tests {
namespace {

constexpr terrain::Size storm_size{14, 10, 4};

Tile random_tile(Rng& chance) {
  const int x = chance.below(storm_size.width);
  const int y = chance.below(storm_size.height);
  return {x, y, chance.below(storm_size.depth)};
}

Owner random_owner(Rng& chance) {
  return chance.below(4) == 0 ? Owner{1} : Owner{0};
}

template <class T>
Entity random_with(const World& world, Rng& chance) {
  std::vector<Entity> all;
  for (const auto row : world.each<T>()) all.push_back(row.entity);
  return all.empty() ? Entity{} : all[chance.below(static_cast<std::uint32_t>(all.size()))];
}

Entity random_entity(const World& world, Rng& chance) {
  return chance.below(2) == 0 ? random_with<Job>(world, chance) : random_with<Owned>(world, chance);
}

/// A tile from which an edit may bear on a job, which as often as not is in the air.
Tile tile_near_a_job(const World& world, Rng& chance) {
  const Job* job = world.find<Job>(random_with<Job>(world, chance));
  if (job == nullptr) return random_tile(chance);

  const int x = job->at.x + chance.below(3) - 1;
  const int y = job->at.y + chance.below(3) - 1;
  return storm_size.clamp({x, y, job->at.z + chance.below(4) - 2});
}

/// Fills or empties the tiles round a site that have no footing, and so mostly changes no region.
void edit_the_air_round_a_job(World& world, Rng& chance) {
  const Job* job = world.find<Job>(random_with<Job>(world, chance));
  if (job == nullptr) return;

  const Tile site = job->at;
  const auto kind = chance.below(2) == 0 ? terrain::TileKind::Wall : terrain::TileKind::Open;
  for (const Tile side : terrain::offsets) {
    const Tile tile{site.x + side.x, site.y + side.y, site.z + side.z};
    const bool is_aloft = storm_size.contains(tile) && !path::ground(world).supported(tile);
    if (is_aloft) terrain::set_tile(world, tile, kind);
  }
}

void spawn_something(World& world, Rng& chance, int which) {
  const Owner owner = random_owner(chance);
  const Tile at = random_tile(chance);

  if (which < 2) {
    spawn_worker(world, owner, at);
  } else if (which < 6) {
    spawn_item(world, owner, at, {which % 2 == 0 ? "log" : "stone"});
  } else if (which == 6) {
    spawn_storage(world, owner, at, {.capacity = 1 + chance.below(6U)});
  } else {
    Workstation mill{.recipe = {"saw"}, .batches = 2};
    if (chance.below(2) == 0) {
      mill.input = spawn_storage(world, owner, at, {.capacity = 1, .use = StorageUse::Input});
      mill.output = spawn_storage(world, owner, at, {.capacity = 3, .use = StorageUse::Output});
    }
    spawn_workstation(world, owner, at, mill);
  }
}

void strip_a_component(World& world, Rng& chance) {
  const Entity entity = random_entity(world, chance);
  world.remove<Job>(entity);

  switch (chance.below(6)) {
    case 0:
      return world.remove<Worker>(entity);
    case 1:
      return world.remove<Item>(entity);
    case 2:
      return world.remove<Storage>(entity);
    case 3:
      return world.remove<path::Position>(entity);
    case 4:
      return world.remove<path::Walker>(entity);
    default:
      if (world.has<Owned>(entity)) world.add(entity, Owned{random_owner(chance)});
  }
}

void cause_mischief(World& world, Entity at_hand) {
  Rng& chance = world.random("mischief");
  if (chance.below(25) != 0) return;

  const int which = chance.below(4);
  if (which == 0) interrupt(world, at_hand);
  if (which == 1) world.destroy(at_hand);
  if (which == 2) world.destroy(random_entity(world, chance));
  if (which == 3) static_cast<void>(evaluate_block(world, random_with<Job>(world, chance)));
}

template <class T>
void cause_mischief_on(Rules& rules, Entity T::*first, Entity T::*second) {
  rules.on_event<T>([first, second](World& world, const T& event) {
    cause_mischief(world, event.*first);
    cause_mischief(world, event.*second);
  });
}

void add_mischief(Rules& rules) {
  cause_mischief_on(rules, &JobAssigned::job, &JobAssigned::worker);
  cause_mischief_on(rules, &JobBlocked::job, &JobBlocked::job);
  cause_mischief_on(rules, &JobCancelled::job, &JobCancelled::job);
  cause_mischief_on(rules, &JobReleased::job, &JobReleased::worker);
  cause_mischief_on(rules, &WorkStarted::job, &WorkStarted::worker);
  cause_mischief_on(rules, &JobCompleted::job, &JobCompleted::worker);
  cause_mischief_on(rules, &ItemPickedUp::entity, &ItemPickedUp::worker);
  cause_mischief_on(rules, &ItemDropped::entity, &ItemDropped::worker);
  cause_mischief_on(rules, &ItemDelivered::entity, &ItemDelivered::to);
  cause_mischief_on(rules, &ItemProduced::entity, &ItemProduced::entity);
  cause_mischief_on(rules, &ItemUsed::entity, &ItemUsed::job);
  cause_mischief_on(rules, &ProcessCompleted::workstation, &ProcessCompleted::worker);
  cause_mischief_on(rules, &path::Displaced::entity, &path::Displaced::entity);
  cause_mischief_on(rules, &path::WalkStarted::walker, &path::WalkStarted::walker);

  rules.on_add<Job>(cause_mischief);
  rules.on_remove<Job>(cause_mischief);
  rules.on_add<Item>(cause_mischief);
  rules.on_remove<Item>(cause_mischief);
  rules.on_remove<Worker>(cause_mischief);
  rules.on_add<path::Position>(cause_mischief);
  rules.on_remove<path::Position>(cause_mischief);
}

}  // namespace

Rules storm_rules(bool mischief) {
  Rules rules{"storm", 1};
  auto colony = colony::add_to(rules);
  colony.recipe("saw", {{{colony.stock().log, 2}}, {{colony.item("plank"), 2}}});
  colony.work_speed([](const World&, Entity, JobKind) { return Fixed{20}; });
  colony.qualification([](const World&, Entity worker, JobKind kind) {
    return (worker.index + static_cast<std::uint32_t>(kind)) % 7 != 0;
  });

  if (mischief) add_mischief(rules);
  return rules;
}

std::unique_ptr<World> storm_world(const Rules& rules, std::uint64_t seed) {
  using terrain::TileKind;
  constexpr std::array tops{TileKind::Tree, TileKind::Tree, TileKind::Water, TileKind::Mud};

  Rng chance{seed};
  terrain::Grid grid{storm_size};
  for (int y = 0; y < storm_size.height; ++y) {
    for (int x = 0; x < storm_size.width; ++x) {
      const int height = x / 5 + (chance.below(8) == 0 ? 1 : 0);
      for (int z = 0; z < height; ++z) grid.set({x, y, z}, TileKind::Rock);
      if (chance.below(4) == 0) grid.set({x, y, height}, tops.at(chance.below(4U)));
    }
  }

  auto world = std::make_unique<World>(rules, seed);
  terrain::set_map(*world, std::move(grid));
  const JobAssignment settings{.search_budget = seed % 3 == 0 ? 2U : 64U, .pocket_tiles = 12};
  ISOTICK_ASSERT(configure(*world, settings), "the storm's settings are in range");

  for (int count = 0; count < 24; ++count) spawn_something(*world, chance, count % 8);
  return world;
}

void meddle(World& world, Rng chance) {
  const int which = chance.below(100);
  const Tile tile = random_tile(chance);

  if (which < 8) {
    spawn_something(world, chance, which);
  } else if (which < 12) {
    world.destroy(random_entity(world, chance));
  } else if (which < 14) {
    strip_a_component(world, chance);
  } else if (which < 22) {
    terrain::set_tile(world, tile, static_cast<terrain::TileKind>(chance.below(7)));
  } else if (which < 24) {
    const Entity thing = random_with<path::Position>(world, chance);
    if (thing) path::place(world, thing, tile);
  } else if (which < 26) {
    interrupt(world, random_with<Worker>(world, chance));
  } else if (which < 40) {
    resume(world, random_with<Worker>(world, chance));
  } else if (which < 46) {
    const Tile edited = tile_near_a_job(world, chance);
    terrain::set_tile(world, edited, static_cast<terrain::TileKind>(chance.below(7)));
  } else if (which < 52) {
    edit_the_air_round_a_job(world, chance);
  }
}

std::vector<Command> random_orders(const World& world, Rng chance) {
  const Tile at = random_tile(chance);
  const Tile to{at.x + chance.below(3), at.y + chance.below(3), at.z - chance.below(2)};
  const Tile beside = tile_near_a_job(world, chance);
  const Rules& rules = world.rules();

  const std::array orders{rules.order(colony::Fell{at, to}),
                          rules.order(colony::Dig{at, to}),
                          rules.order(colony::Dig{at, to}),
                          rules.order(colony::Stairs{at}),
                          rules.order(colony::Build{at, Tile{to.x, at.y, at.z}}),
                          rules.order(colony::Build{.at = at, .what = {"storage"}}),
                          rules.order(colony::Build{beside, beside.above()}),
                          rules.order(colony::Dig{beside.below(), beside.above()}),
                          rules.order(colony::Dismantle{beside.below(), beside.above()}),
                          rules.order(colony::Dismantle{at, to}),
                          rules.order(colony::Cancel{at, to}),
                          rules.order(colony::Retry{at, to}),
                          rules.order(colony::SetPriority{at, to, 1}),
                          rules.order(colony::PlaceStorage{at, {{"stone"}}, 2}),
                          rules.order(colony::Move{random_with<Worker>(world, chance), at})};

  const std::uint32_t which = chance.below(40U);
  if (which >= orders.size()) return {};
  return {Command{.owner = random_owner(chance), .action = orders.at(which)}};
}

}  // namespace isotick::jobs::tests
