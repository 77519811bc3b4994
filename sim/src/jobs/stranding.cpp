#include "jobs/stranding.hpp"

#include "jobs/aftermath.hpp"
#include "jobs/claims.hpp"
#include "jobs/cut_off_jobs.hpp"
#include "jobs/evacuee.hpp"
#include "jobs/index.hpp"

namespace isotick::jobs {
namespace {

/// How long a worker waits for others to get out, for each tile that a pocket may have.
constexpr Tick wait_ticks_per_tile = 20;

/// An edit changes moves up to this far from itself.
constexpr std::int32_t edit_reach = 2;

bool can_be_moved(const World& world, const Worker& worker) {
  return is_free(world, worker.role) || worker.role == Role::Labourer ||
         worker.role == Role::Evacuee;
}

/// The owner's workers that the edit would strand where they are.
std::vector<Entity> workers_at_risk(const World& world, const Aftermath& aftermath, Owner owner) {
  std::vector<Entity> workers;
  const auto add_those_on = [&](Tile tile) {
    const std::vector<Entity> there = workers_on(world, owner, tile);
    workers.insert(workers.end(), there.begin(), there.end());
  };

  for (const Aftermath::Part& part : aftermath.parts()) {
    if (part.is_pocket) std::for_each(part.tiles.begin(), part.tiles.end(), add_those_on);
  }
  for (const Tile tile : aftermath.lost()) {
    if (aftermath.strands(tile)) add_those_on(tile);
  }

  sort_by_id(workers);
  return workers;
}

/// The approaches that the owner's workers can get to, and can finish the job from.
std::vector<Tile> safe_approaches(const World& world, const Aftermath& aftermath, Entity job) {
  const Crews& crews = look_up(world).crews;
  const Owner owner = world.get<Job>(job).owner;

  std::vector<Tile> stands = stands_for(ground_of(world), site_of(world, job));
  std::erase_if(stands, [&](Tile stand) {
    return aftermath.strands(stand) || crews.find({owner, region_at(world, stand)}) == nullptr;
  });
  return stands;
}

/// The farthest from the site that an edit could open one of the pockets.
std::int32_t watch_distance(const Aftermath& aftermath, Tile site) {
  std::int32_t distance = 1;
  for (const Aftermath::Part& part : aftermath.parts()) {
    if (!part.is_pocket) continue;
    for (const Tile tile : part.tiles) {
      distance = std::max({distance, std::abs(tile.x - site.x), std::abs(tile.y - site.y)});
    }
  }
  return distance + edit_reach;
}

/// Why the job has to wait, whoever comes to finish it.
std::optional<HeldBack> find_obstacle(const World& world, const Aftermath& aftermath, Entity job,
                                      const std::vector<Entity>& at_risk) {
  const Job& posted = world.get<Job>(job);
  HeldBack held{.watches = watch_distance(aftermath, posted.at)};

  const bool worker_is_safe = posted.worker && !aftermath.strands(tile_of(world, posted.worker));
  if (!worker_is_safe && safe_approaches(world, aftermath, job).empty()) return held;

  for (const Entity worker : at_risk) {
    if (can_be_moved(world, world.get<Worker>(worker))) continue;

    held.waits_for = worker;
    held.worker_at = tile_of(world, worker);
    return held;
  }

  held.reason = BlockReason::WouldCutOffJobs;
  held.waits_for = find_cut_off_job(world, aftermath, job);
  if (held.waits_for) return held;
  return std::nullopt;
}

void hold_back(World& world, Entity job, const HeldBack& held) {
  world.add(job, held);
  release(world, job);
}

void get_out_first(World& world, const Aftermath& aftermath, Entity job) {
  const Entity worker = world.get<Job>(job).worker;
  path::count_searches(world);
  const path::Route route =
      path::route_to_any(world, tile_of(world, worker), safe_approaches(world, aftermath, job),
                         {.movement = settings_of(world).movement_class});
  if (!route.found()) {
    hold_back(world, job, {.watches = watch_distance(aftermath, world.get<Job>(job).at)});
    return;
  }

  Job& claimed = change<Job>(world, job);
  claimed.work_ticks = 0;
  claimed.step = JobStep::Approaching;
  claimed.approach = route.tiles.back();
  ensure_legs(world, worker);
  path::walk_along(world, worker, route.tiles);
}

void wait_for_others(World& world, const Aftermath& aftermath, Entity job,
                     const std::vector<Entity>& at_risk) {
  const Job& claimed = world.get<Job>(job);
  if (world.time() - claimed.done_at > settings_of(world).pocket_tiles * wait_ticks_per_tile) {
    fail(world, job, Failure::NoRoute);
    return;
  }

  hold(world, claimed.worker);
  for (const Entity worker : at_risk) evacuate(world, worker, job, *aftermath.refuge());
}

bool has_cause_to_recheck(const World& world, const HeldBack& held) {
  if (held.is_stale) return true;
  if (held.reason == BlockReason::WouldCutOffJobs)
    return !is_worth_waiting_for(world, held.waits_for);
  if (!held.waits_for) return false;

  const Worker* worker = find_placed<Worker>(world, held.waits_for);
  return worker == nullptr || can_be_moved(world, *worker) ||
         tile_of(world, held.waits_for) != held.worker_at;
}

void recheck(World& world, Entity job) {
  world.remove<HeldBack>(job);

  // Out of reach it has no safe approach, and the way may open again farther off than it watches.
  const Listing* listing = look_up(world).listings.find(job);
  if (listing == nullptr || !listing->is_reached) return;

  const Job& posted = world.get<Job>(job);
  const auto& leaves = rules_for(world, posted.kind).leaves;
  const std::optional<terrain::TileKind> becomes = leaves ? leaves(world, job) : std::nullopt;
  if (!becomes) return;

  const Aftermath aftermath{world, posted.at, *becomes};
  if (aftermath.is_harmless()) return;

  const std::vector<Entity> at_risk = workers_at_risk(world, aftermath, posted.owner);
  if (const auto held = find_obstacle(world, aftermath, job, at_risk)) world.add(job, *held);
}

}  // namespace

bool clear_the_site(World& world, Entity job, terrain::TileKind becomes) {
  const Job& claimed = world.get<Job>(job);
  const Aftermath aftermath{world, claimed.at, becomes};
  if (aftermath.is_harmless()) return true;

  const std::vector<Entity> at_risk = workers_at_risk(world, aftermath, claimed.owner);
  if (const std::optional<HeldBack> held = find_obstacle(world, aftermath, job, at_risk)) {
    hold_back(world, job, *held);
  } else if (aftermath.strands(tile_of(world, claimed.worker))) {
    get_out_first(world, aftermath, job);
  } else if (!at_risk.empty()) {
    wait_for_others(world, aftermath, job, at_risk);
  } else {
    return true;
  }
  return false;
}

void doubt_held_back_jobs(World& world, Tile edited) {
  const auto farthest = static_cast<std::int32_t>(settings_of(world).pocket_tiles) + edit_reach;
  world.cache<Sites>().held_back.each_in(TileBox::around(edited, farthest), [&](const Spot& spot) {
    const HeldBack& held = world.get<HeldBack>(spot.entity);
    if (!held.is_stale && TileBox::around(spot.tile, held.watches).spans_column(edited)) {
      world.edit<HeldBack>(spot.entity).is_stale = true;
    }
  });
}

bool recheck_held_back_jobs(World& world) {
  if (world.count<HeldBack>() == 0) return false;

  bool had_cause = false;
  for (const auto [job, held] : world.each<HeldBack>()) {
    if (!has_cause_to_recheck(world, held)) continue;

    recheck(world, job);
    had_cause = true;
  }
  return had_cause;
}

}  // namespace isotick::jobs
