#include "jobs/labourer.hpp"

#include "jobs/claims.hpp"
#include "jobs/completion.hpp"
#include "jobs/hauling.hpp"
#include "jobs/index.hpp"
#include "jobs/matching.hpp"
#include "jobs/posting.hpp"
#include "jobs/upkeep.hpp"

namespace isotick::jobs {
namespace {

Tick ticks_to_work(const World& world, const Job& job) {
  const WorkSpeed& speed = content_of(world).speed;
  if (!speed) return job.work_ticks;

  const Fixed slowest = Fixed::ratio(1, 1024);
  const Fixed rate = std::max(speed(world, job.worker, job.kind), slowest);
  return static_cast<Tick>((Fixed{job.work_ticks} / rate).ceil());
}

void start_work(World& world, Entity job) {
  const Tick ticks = ticks_to_work(world, world.get<Job>(job));

  Job& claimed = world.edit<Job>(job);
  claimed.step = JobStep::Working;
  claimed.started_at = world.time();
  claimed.done_at = world.time() + ticks;

  if (ticks == 0) {
    wake(world, claimed.worker);
    return;
  }
  hold(world, claimed.worker, ticks);
  world.emit(WorkStarted{job, claimed.kind, claimed.at, claimed.worker});
}

/// Checks on arrival that there is still something to do here, and that the job may be done.
bool is_as_promised(World& world, Entity job) {
  if (!still_applies(world, job)) {
    world.destroy(job);
    return false;
  }

  const Job& claimed = world.get<Job>(job);
  if (const auto* target = world.find<path::Position>(claimed.target)) {
    move_job(world, job, target->tile);
  }
  if (claimed.step == JobStep::Approaching) reconsider(world, job);

  const bool may_go_on = claimed.ready == true && claimed.children.empty() &&
                         is_stand_for(ground_of(world), claimed.approach, site_of(world, job));
  if (!may_go_on) release(world, job);
  return may_go_on;
}

void give_up_on_getting_there(World& world, Entity job) {
  const JobStep step = world.get<Job>(job).step;
  const bool was_walking = step == JobStep::Approaching || step == JobStep::Carrying;

  if (was_walking && claim_holds(world, job)) {
    fail(world, job, Failure::NoRoute);
  } else {
    release(world, job);
  }
}

void take_next_step(World& world, Entity job) {
  const Job& claimed = world.get<Job>(job);

  if (claimed.step == JobStep::Working && world.time() < claimed.done_at) {
    hold(world, claimed.worker, claimed.done_at - world.time());
  } else if (!is_as_promised(world, job)) {
    return;
  } else if (claimed.step == JobStep::Carrying) {
    deliver(world, job);
  } else if (world.has<Haul>(job)) {
    pick_up(world, job);
  } else if (claimed.step == JobStep::Approaching) {
    start_work(world, job);
  } else {
    try_to_complete(world, job);
  }
}

bool go_on_with_job(World& world, Entity worker) {
  const Entity job = world.get<Worker>(worker).job;
  if (!job) return false;

  // Until the trip ends, unless a step below says otherwise.
  hold(world, worker, never);
  if (world.has<path::Trip>(worker)) return false;

  if (tile_of(world, worker) == world.get<Job>(job).approach) {
    take_next_step(world, job);
  } else {
    give_up_on_getting_there(world, job);
  }
  return !world.has<Job>(job);
}

void hand_out_jobs(World& world) {
  bring_board_up_to_date(world);
  match_workers(world);
}

}  // namespace

RoleRules labourer_role() {
  return {.manage = go_on_with_job, .prepare = hand_out_jobs, .precedence = Precedence::Jobs};
}

}  // namespace isotick::jobs
