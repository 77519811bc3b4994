#include "jobs/agenda.hpp"

#include "jobs/index.hpp"

namespace isotick::jobs {
namespace {

void set_due(World& world, Entity worker, Tick due_at) {
  if (world.get<Worker>(worker).due_at != due_at) world.edit<Worker>(worker).due_at = due_at;
  world.cache<Agenda>().note(worker, due_at);
}

}  // namespace

Agenda::Agenda(const World& world) {
  for (const auto [entity, worker] : world.each<Worker>()) note(entity, worker.due_at);
}

void Agenda::note(Entity worker, Tick due_at) {
  if (due_at != never) due_[due_at].push_back(worker);
}

std::vector<Entity> Agenda::take_due(const World& world) {
  std::vector<Entity> workers;
  for (auto due = due_.begin(); due != due_.end() && due->first <= world.time();
       due = due_.erase(due)) {
    for (const Entity entity : due->second) {
      const Worker* worker = find_placed<Worker>(world, entity);
      if (worker != nullptr && worker->due_at <= world.time()) workers.push_back(entity);
    }
  }

  sort_by_id(workers);
  return workers;
}

void assign_role(World& world, Entity worker, Role role, Tick due_at) {
  if (world.get<Worker>(worker).role != role) change<Worker>(world, worker).role = role;
  set_due(world, worker, due_at);
}

void set_free(World& world, Entity worker) {
  assign_role(world, worker, Role::Idle, world.time());
}

void wake(World& world, Entity worker) {
  if (world.has<Worker>(worker)) set_due(world, worker, world.time());
}

void hold(World& world, Entity worker, Tick ticks) {
  if (!world.has<Worker>(worker)) return;

  const Tick now = world.time();
  set_due(world, worker, now + std::min(std::max<Tick>(ticks, 1), never - now));

  Agenda& agenda = world.cache<Agenda>();
  if (agenda.in_question == worker) agenda.is_held = true;
}

}  // namespace isotick::jobs
