#include "jobs/posting.hpp"

#include "jobs/claims.hpp"
#include "jobs/hauling.hpp"
#include "jobs/index.hpp"
#include "jobs/supplies.hpp"

namespace isotick::jobs {
namespace {

int depth_of(const World& world, Entity job) {
  int depth = 0;
  for (const Job* above = world.find<Job>(job); above; above = world.find<Job>(above->parent)) {
    ++depth;
  }
  return depth;
}

void leave_parent(World& world, Entity job) {
  const Entity parent = std::exchange(world.edit<Job>(job).parent, {});
  if (!world.has<Job>(parent)) return;

  std::erase(change<Job>(world, parent).children, job);
  forget_delivery(world, parent, job);
}

template <class Visit>
void for_job_and_children(World& world, Entity job, Visit visit) {
  if (!world.has<Job>(job)) return;

  visit(job);
  for (const Entity child : world.get<Job>(job).children) for_job_and_children(world, child, visit);
}

}  // namespace

Entity post(World& world, const Posting& posting) {
  ISOTICK_ASSERT(static_cast<std::size_t>(posting.kind) < content_of(world).kinds.size(),
                 "this kind of job was not registered");
  ISOTICK_ASSERT(posting.kind != JobKind::Haul, "hauls are the board's own to post");

  const auto* position = world.find<path::Position>(posting.target);
  const Tile at = position != nullptr ? position->tile : posting.at;
  ISOTICK_ASSERT(terrain::of(world).contains(at), "job at " + to_string(at) + " is off the map");

  const Entity job = post_job(
      world, {.kind = posting.kind,
              .owner = posting.owner,
              .at = at,
              .target = posting.target,
              .priority = posting.priority,
              .posted_at = world.time(),
              .work_ticks = posting.work_ticks.value_or(rules_for(world, posting.kind).work_ticks),
              .parent = posting.parent});

  if (world.has<Job>(job)) require_materials(world, job, posting.materials);
  return job;
}

Entity post_job(World& world, Job job, std::optional<Haul> haul) {
  const Entity entity = world.spawn();
  if (haul) {
    if (haul->item) change<Item>(world, haul->item).reserved_by = entity;
    world.add(entity, std::move(*haul));
  }
  world.add(entity, std::move(job));
  return entity;
}

void join_board(World& world, Entity job) {
  // Whatever else a game may have filled in is the board's to say.
  Job& posted = change<Job>(world, job);
  posted = {.kind = posted.kind,
            .owner = posted.owner,
            .at = terrain::of(world).size().clamp(posted.at),
            .target = posted.target,
            .priority = posted.priority,
            .posted_at = posted.posted_at,
            .work_ticks = posted.work_ticks,
            .parent = posted.parent != job ? posted.parent : Entity{}};
  world.cache<Sites>().add(job, posted);

  // Its start condition can wait for the board's turn, when the game has added its own components.
  if (rules_for(world, posted.kind).ready) posted.ready.reset();

  const Job* parent = world.find<Job>(posted.parent);
  if (parent == nullptr || parent->state == JobState::Complete) {
    posted.parent = {};
    return;
  }
  ISOTICK_ASSERT(depth_of(world, job) + (world.has<Haul>(job) ? 0 : 1) <= max_job_depth,
                 "jobs are nested more than 15 deep");
  ISOTICK_ASSERT(parent->kind != JobKind::Haul, "a haul cannot wait for another job");
  ISOTICK_ASSERT(parent->children.size() < max_children, "a job may have at most 4096 children");
  change<Job>(world, posted.parent).children.push_back(job);
}

void leave_board(World& world, Entity job) {
  touch_leaving<Job>(world, job);

  // From here on it counts as gone, whatever the game's observers go on to do.
  Job& leaving = world.edit<Job>(job);
  const bool is_done = std::exchange(leaving.state, JobState::Complete) == JobState::Complete;
  const JobCancelled cancelled{job, leaving.kind, leaving.at, leaving.owner};
  world.remove<HeldBack>(job);
  world.cache<Sites>().remove(job, leaving);

  leave_parent(world, job);
  free_hauled_item(world, job);
  free_materials(world, job);
  dismiss_worker(world, job);

  while (world.has<Job>(job) && !world.get<Job>(job).children.empty()) {
    const Entity child = world.get<Job>(job).children.front();
    leave_parent(world, child);
    world.destroy(child);
  }
  world.remove<Haul>(job);
  if (!is_done) world.emit(cancelled);
}

void move_job(World& world, Entity job, Tile to) {
  const Job& moving = world.get<Job>(job);
  if (moving.at == to || moving.state == JobState::Complete) return;

  world.remove<HeldBack>(job);
  Sites& sites = world.cache<Sites>();
  sites.remove(job, moving);
  change<Job>(world, job).at = to;
  sites.add(job, moving);

  for (const Entity child : moving.children) {
    const Haul* haul = world.find<Haul>(child);
    if (haul != nullptr && !haul->item) move_job(world, child, to);
    touch(world, child);
  }
}

void conclude(World& world, Entity job, const JobCompleted& completed) {
  if (world.has<Job>(job)) {
    change<Job>(world, job).state = JobState::Complete;
    dismiss_worker(world, job);
  }

  ++world.edit_singleton<JobTally>().completed;
  if (content_of(world).distance) note_change(world, Change::Workforce);

  world.emit(completed);
  world.destroy(job);
}

bool still_applies(const World& world, Entity job) {
  const Job& posted = world.get<Job>(job);
  if (posted.target && !world.alive(posted.target)) return false;

  const auto& applies = rules_for(world, posted.kind).applies;
  return !applies || applies(world, job);
}

void cancel(World& world, Entity job) {
  const Job* posted = world.find<Job>(job);
  if (posted == nullptr) return;

  if (posted->kind == JobKind::Craft && world.has<Workstation>(posted->target)) {
    world.edit<Workstation>(posted->target).batches = 0;
  }
  world.destroy(job);
}

void retry(World& world, Entity job) {
  for_job_and_children(world, job, [&](Entity each) {
    if (world.get<Job>(each).retries == 0 && !world.has<HeldBack>(each)) return;

    Job& retried = change<Job>(world, each);
    retried.retries = 0;
    if (retried.state == JobState::Suspended) retried.state = JobState::Unclaimed;
    if (world.has<HeldBack>(each)) world.edit<HeldBack>(each).is_stale = true;
  });
}

void set_priority(World& world, Entity job, std::int8_t priority) {
  for_job_and_children(world, job,
                       [&](Entity each) { change<Job>(world, each).priority = priority; });
}

void reconsider(World& world, Entity job) {
  for_job_and_children(world, job, [&](Entity each) {
    const Job& posted = world.get<Job>(each);
    const auto& ready = rules_for(world, posted.kind).ready;
    const bool is_ready = !ready || ready(world, each);
    if (posted.ready != is_ready) change<Job>(world, each).ready = is_ready;
  });
}

std::uint64_t jobs_completed(const World& world) {
  return world.singleton<JobTally>().completed;
}

}  // namespace isotick::jobs
