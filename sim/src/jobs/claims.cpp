#include "jobs/claims.hpp"

#include "jobs/agenda.hpp"
#include "jobs/hauling.hpp"
#include "jobs/index.hpp"

namespace isotick::jobs {
namespace {

/// Takes the share of the work that is done by now off what is left.
void credit_work(const World& world, Job& job) {
  if (job.step != JobStep::Working && job.step != JobStep::Finishing) return;

  const Tick now = world.time();
  const bool is_under_way = job.started_at <= now && now < job.done_at;
  const Tick left =
      is_under_way ? job.work_ticks * (job.done_at - now) / (job.done_at - job.started_at) : 0;
  job.work_ticks = static_cast<std::uint32_t>(left);
}

void give_back(World& world, Entity job, Failure failure) {
  const Job& claimed = world.get<Job>(job);
  const JobReleased released{job, claimed.kind, claimed.at, claimed.worker, failure};
  if (!released.worker) return;

  dismiss_worker(world, job);
  world.emit(released);
}

}  // namespace

void ensure_legs(World& world, Entity worker) {
  if (world.has<path::Walker>(worker)) return;
  world.add(worker, path::Walker{.movement_class = settings_of(world).movement_class});
}

void send_to(World& world, Entity worker, Tile tile) {
  if (tile_of(world, worker) == tile) {
    wake(world, worker);
    path::stop(world, worker);
    return;
  }
  ensure_legs(world, worker);
  path::walk_to(world, worker, tile);
}

void claim(World& world, Entity job, Entity worker, Tile approach) {
  Job& claimed = change<Job>(world, job);
  claimed.state = JobState::Claimed;
  claimed.worker = worker;
  claimed.approach = approach;
  claimed.step = JobStep::Approaching;

  const Tile worker_at = tile_of(world, worker);
  const JobAssigned assigned{job, claimed.kind, claimed.at, worker, worker_at, approach};
  change<Worker>(world, worker).job = job;
  assign_role(world, worker, Role::Labourer, never);

  std::optional<PickupStarted> pickup;
  if (const Haul* haul = world.find<Haul>(job)) {
    touch(world, haul->item);
    pickup = PickupStarted{world.get<Item>(haul->item).kind, haul->item, approach, worker};
  }

  send_to(world, worker, approach);
  world.emit(assigned);
  if (pickup) world.emit(*pickup);
}

void dismiss_worker(World& world, Entity job) {
  const Entity worker = world.get<Job>(job).worker;
  if (!worker) return;

  Job& claimed = change<Job>(world, job);
  claimed.worker = {};
  claimed.step = JobStep::Approaching;
  if (claimed.state == JobState::Claimed) claimed.state = JobState::Unclaimed;
  if (const Haul* haul = world.find<Haul>(job)) touch(world, haul->item);

  change<Worker>(world, worker).job = {};
  set_free(world, worker);
  path::stop(world, worker);
  drop_load(world, worker);
}

void release(World& world, Entity job) {
  const Job* claimed = world.find<Job>(job);
  if (claimed == nullptr || !claimed->worker) return;

  if (claimed->state == JobState::Complete) {
    dismiss_worker(world, job);
    return;
  }
  credit_work(world, world.edit<Job>(job));
  give_back(world, job, Failure::None);
}

void fail(World& world, Entity job, Failure failure) {
  give_back(world, job, failure);
  if (!world.has<Job>(job)) return;
  drop_plan(world, job);

  Job& failed = change<Job>(world, job);
  failed.failure = failure;
  failed.posted_at = world.time();  // To the back of the line, where it holds nobody up.
  if (failed.retries < UINT8_MAX) ++failed.retries;
  if (failed.retries < settings_of(world).retries) return;

  failed.state = JobState::Suspended;
  world.emit(JobSuspended{job, failed.kind, failed.at, failed.owner, failure});
}

void note_change(World& world, Change change) {
  JobTally& tally = world.edit_singleton<JobTally>();
  (change == Change::Terrain ? tally.terrain_changed : tally.workforce_changed) = true;
}

void resume_suspended_jobs(World& world) {
  JobTally& tally = world.edit_singleton<JobTally>();
  const bool terrain_changed = std::exchange(tally.terrain_changed, false);
  const bool workforce_changed = std::exchange(tally.workforce_changed, false);
  if (!terrain_changed && !workforce_changed) return;

  for (const Entity job : settled_index(world).listings.suspended()) {
    if (workforce_changed || world.get<Job>(job).failure == Failure::NoRoute) retry(world, job);
  }
}

void interrupt(World& world, Entity worker) {
  if (!world.has<Worker>(worker)) return;
  release(world, world.get<Worker>(worker).job);

  // An observer of the release may have destroyed it.
  if (!world.has<Worker>(worker)) return;
  assign_role(world, worker, Role::Interrupted, never);
  world.remove<Evacuation>(worker);
  path::stop(world, worker);
}

void resume(World& world, Entity worker) {
  const Worker* found = world.find<Worker>(worker);
  if (found != nullptr && found->role == Role::Interrupted) set_free(world, worker);
}

Entity spawn_worker(World& world, Owner owner, Tile at) {
  return world.spawn(Owned{owner}, path::Position{at}, Worker{});
}

}  // namespace isotick::jobs
