#include "jobs/upkeep.hpp"

#include "jobs/claims.hpp"
#include "jobs/dispatcher.hpp"
#include "jobs/handover.hpp"
#include "jobs/hauling.hpp"
#include "jobs/index.hpp"
#include "jobs/planning.hpp"
#include "jobs/review.hpp"
#include "jobs/storage.hpp"
#include "jobs/stranding.hpp"
#include "jobs/supplies.hpp"
#include "jobs/workstations.hpp"

namespace isotick::jobs {
namespace {

/// A few rounds settle anything but observers that keep undoing the board's work.
constexpr int max_upkeep_rounds = 16;

void do_job_chore(World& world, Entity job) {
  if (world.has<Job>(job) && !world.get<Job>(job).ready.has_value()) reconsider(world, job);
  if (world.has<Job>(job) && !claim_holds(world, job)) release(world, job);

  if (world.has<Job>(job) && !plan_holds(world, settled_index(world).crews, job)) {
    release(world, job);
    drop_plan(world, job);
  }
  order_missing_materials(world, job);
}

bool do_chores(World& world) {
  const std::vector<Entity> goods = settled_index(world).stores.chores().values();
  for (const Entity entity : goods) do_storage_chore(world, entity);

  const std::vector<Entity> jobs = settled_index(world).listings.chores().values();
  for (const Entity job : jobs) do_job_chore(world, job);

  return !goods.empty() || !jobs.empty();
}

void poll_start_conditions(World& world) {
  // A copy, since a start condition may ask the board questions.
  const std::vector<Entity> polled = look_up(world).listings.polled().values();
  for (const Entity job : polled) {
    const Job& posted = world.get<Job>(job);
    if (posted.ready != rules_for(world, posted.kind).ready(world, job)) reconsider(world, job);
  }
}

void count_busy_workers(World& world) {
  const Crews& crews = settled_index(world).crews;
  JobTally& tally = world.edit_singleton<JobTally>();

  ++tally.ticks;
  if (crews.total() > 0) tally.busy_shares += Fixed::ratio(crews.busy(), crews.total());
}

}  // namespace

bool bring_board_up_to_date(World& world) {
  for (int round = 0; round < max_upkeep_rounds; ++round) {
    // Reasons are stored only once the rest has settled, so that no passing one is ever reported.
    const bool has_acted = do_chores(world) || plan_hauls(world) || recheck_held_back_jobs(world) ||
                           hand_over_materials(world) || review_jobs(world);
    if (!has_acted) return round > 0;
  }
  review_jobs(world);
  return true;
}

void run_jobs(World& world) {
  if (terrain::of(world).size().tiles() == 0) return;

  JobTally& tally = world.edit_singleton<JobTally>();
  tally.spent_on_planning = 0;
  tally.spent_on_matching = 0;

  settled_index(world).workers_stand_still = true;
  poll_start_conditions(world);
  resume_suspended_jobs(world);
  tend_workstations(world);

  dispatch(world);
  const bool changed_late = bring_board_up_to_date(world);
  world.edit_singleton<JobTally>().changed_after_matching = changed_late;
  count_busy_workers(world);
  settled_index(world).workers_stand_still = false;
}

}  // namespace isotick::jobs
