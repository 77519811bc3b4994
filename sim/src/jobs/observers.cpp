#include "jobs/observers.hpp"

#include "jobs/agenda.hpp"
#include "jobs/claims.hpp"
#include "jobs/hauling.hpp"
#include "jobs/index.hpp"
#include "jobs/posting.hpp"
#include "jobs/storage.hpp"
#include "jobs/stranding.hpp"

namespace isotick::jobs {
namespace {

bool is_ours(const World& world, Entity entity) {
  return world.has<Worker>(entity) || world.has<Item>(entity) || world.has<Storage>(entity);
}

bool is_being_carried(const World& world, Entity entity) {
  const Item* item = world.find<Item>(entity);
  const Job* job = item != nullptr ? world.find<Job>(item->reserved_by) : nullptr;
  return job != nullptr && job->step == JobStep::Carrying;
}

void give_up_job(World& world, Entity entity) {
  if (const Worker* worker = world.find<Worker>(entity)) release(world, worker->job);
  drop_load(world, entity);
}

std::vector<Entity> jobs_about(const World& world, Entity target, Tile tile) {
  std::vector<Entity> jobs = world.cache<Sites>().marks.entities_at(tile);
  std::erase_if(jobs, [&](Entity job) {
    const Job& posted = world.get<Job>(job);
    return posted.target != target || posted.state == JobState::Complete;
  });
  return jobs;
}

void hire(World& world, Entity worker) {
  change<Worker>(world, worker) = {.qualifications = content_of(world).qualified ? 0 : UINT64_MAX};
  note_change(world, Change::Workforce);
  wake(world, worker);
  ensure_legs(world, worker);
}

void lay_off(World& world, Entity worker) {
  touch_leaving<Worker>(world, worker);
  give_up_job(world, worker);
  world.remove<Evacuation>(worker);
}

void take_in_item(World& world, Entity entity) {
  Item& item = change<Item>(world, entity);
  item.holder = {};
  item.reserved_by = {};
}

void let_item_go(World& world, Entity item) {
  touch_leaving<Item>(world, item);
  detach_item(world, item);
}

void close_storage(World& world, Entity storage) {
  touch_leaving<Storage>(world, storage);
  shut_storage(world, storage);
}

void close_workstation(World& world, Entity station) {
  const Entity job = world.get<Workstation>(station).job;
  if (world.has<Job>(job) && world.get<Job>(job).state != JobState::Complete) world.destroy(job);
}

void enter_the_map(World& world, Entity entity) {
  if (!is_ours(world, entity)) return;

  touch(world, entity);
  wake(world, entity);
  if (const Item* item = world.find<Item>(entity)) touch(world, item->reserved_by);
  if (is_being_carried(world, entity)) detach_item(world, entity);
}

void leave_the_map(World& world, Entity entity) {
  if (is_ours(world, entity)) touch_leaving<path::Position>(world, entity);

  const Tile tile = tile_of(world, entity);
  if (!is_being_carried(world, entity)) detach_item(world, entity);
  shut_storage(world, entity);
  give_up_job(world, entity);
  for (const Entity job : jobs_about(world, entity, tile)) world.destroy(job);
}

void change_hands(World& world, Entity entity) {
  if (!is_ours(world, entity)) return;

  touch_leaving<Owned>(world, entity);
  give_up_job(world, entity);
  wake(world, entity);
  call_off_hauls_to(world, entity);

  const Item* item = world.find<Item>(entity);
  if (item == nullptr || !item->reserved_by) return;

  if (is_being_carried(world, entity)) give_up_job(world, item->holder);
  detach_item(world, entity);
}

void follow_displaced(World& world, const path::Displaced& move) {
  const Entity entity = move.entity;
  if (!world.has<path::Position>(entity)) return;

  const Tile now_at = tile_of(world, entity);
  for (const Entity job : jobs_about(world, entity, move.from)) move_job(world, job, now_at);
  touch(world, entity);

  if (const Worker* worker = world.find<Worker>(entity)) {
    touch(world, worker->job);
    wake(world, entity);
  }
  if (const Item* item = world.find<Item>(entity); item && world.has<Haul>(item->reserved_by)) {
    move_job(world, item->reserved_by, now_at);
  }
  if (world.has<Storage>(entity)) follow_storage(world, move);
}

void follow_edit(World& world, const terrain::TileChanged& edit) {
  note_change(world, Change::Terrain);
  doubt_held_back_jobs(world, edit.at);

  world.cache<Sites>().each_job_in(sites_near(edit.at), [&](const Spot& spot) {
    if (world.get<Job>(spot.entity).state == JobState::Suspended) retry(world, spot.entity);
  });

  for (const Entity job : world.cache<Sites>().marks.entities_at(edit.at)) {
    const Job* posted = world.find<Job>(job);
    if (posted != nullptr && posted->state != JobState::Complete && !still_applies(world, job)) {
      world.destroy(job);
    }
  }
}

void start_trip(World& world, Entity entity) {
  const Worker* worker = world.find<Worker>(entity);
  if (worker == nullptr) return;

  // A labourer is busy whether it walks or not, and the board's own class keeps it in its region.
  if (worker->role != Role::Labourer || walks_otherwise(world, entity)) touch(world, entity);
}

void end_trip(World& world, Entity entity) {
  const Worker* worker = world.find<Worker>(entity);
  if (worker == nullptr) return;

  touch_leaving<path::Trip>(world, entity);
  if (worker->role != Role::Interrupted) wake(world, entity);
}

void note_held_back(World& world, Entity job) {
  if (!world.has<Job>(job)) return;

  world.cache<Sites>().held_back.insert({world.get<Job>(job).at, job});
  touch(world, job);
}

void forget_held_back(World& world, Entity job) {
  if (!world.has<Job>(job)) return;

  world.cache<Sites>().held_back.erase({world.get<Job>(job).at, job});
  touch_leaving<HeldBack>(world, job);
}

}  // namespace

void add_observers_to(Rules& rules) {
  rules.on_add<Job>(join_board);
  rules.on_remove<Job>(leave_board);
  rules.on_add<HeldBack>(note_held_back);
  rules.on_remove<HeldBack>(forget_held_back);

  rules.on_add<Worker>(hire);
  rules.on_remove<Worker>(lay_off);
  rules.on_add<Item>(take_in_item);
  rules.on_remove<Item>(let_item_go);
  rules.on_add<Storage>(touch);
  rules.on_remove<Storage>(close_storage);
  rules.on_add<Workstation>(
      [](World& world, Entity station) { world.edit<Workstation>(station).job = {}; });
  rules.on_remove<Workstation>(close_workstation);

  rules.on_add<Owned>(change_hands);
  rules.on_remove<Owned>(change_hands);
  rules.on_add<path::Position>(enter_the_map);
  rules.on_remove<path::Position>(leave_the_map);
  rules.on_add<path::Trip>(start_trip);
  rules.on_remove<path::Trip>(end_trip);

  rules.on_event<path::Displaced>(follow_displaced);
  rules.on_event<terrain::TileChanged>(follow_edit);
}

}  // namespace isotick::jobs
