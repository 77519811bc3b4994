#include "jobs/evacuee.hpp"

#include "jobs/agenda.hpp"
#include "jobs/claims.hpp"

namespace isotick::jobs {
namespace {

bool keep_out_of_the_way(World& world, Entity worker) {
  const Evacuation* evacuation = world.find<Evacuation>(worker);
  const Job* job = evacuation != nullptr ? world.find<Job>(evacuation->job) : nullptr;
  if (job != nullptr && job->step == JobStep::Finishing) {
    hold(world, worker);
    return false;
  }

  world.remove<Evacuation>(worker);
  path::stop(world, worker);
  return true;
}

}  // namespace

void evacuate(World& world, Entity worker, Entity job, Tile refuge) {
  const Worker* found = find_placed<Worker>(world, worker);
  if (found == nullptr || found->carrying) return;
  if (found->role == Role::Evacuee && world.has<path::Trip>(worker)) return;

  release(world, found->job);
  if (find_placed<Worker>(world, worker) == nullptr) return;

  assign_role(world, worker, Role::Evacuee, world.time() + 1);
  world.add(worker, Evacuation{job});
  ensure_legs(world, worker);
  path::walk_to(world, worker, refuge);
}

RoleRules evacuee_role() {
  return {.manage = keep_out_of_the_way};
}

}  // namespace isotick::jobs
