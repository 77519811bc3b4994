#include "jobs/dispatcher.hpp"

#include "jobs/agenda.hpp"
#include "jobs/claims.hpp"
#include "jobs/index.hpp"

namespace isotick::jobs {
namespace {

/// One tick's dealings between roles and workers.
class Dispatcher {
 public:
  explicit Dispatcher(World& world) : world_{&world}, content_{&content_of(world)} {}

  void run() {
    attend_to_due();

    // Whatever one role sets in motion, the earlier ones hear of before the later ones go on.
    const std::vector<Role>& order = content_->role_order;
    for (std::size_t next = 0; next < order.size();) {
      offer_free_workers(order[next]);
      next = attend_to_due() ? 0 : next + 1;
    }

    for (const Entity worker : free_) leave_to_fallback(worker);
  }

 private:
  struct Dealings {
    std::uint32_t asked = 0;
    bool has_declined = false;
  };

  [[nodiscard]] const RoleRules& rules_of(Role role) const {
    return content_->roles[static_cast<std::size_t>(role)];
  }

  /// Has held workers go on with what they hold. Says whether that, or a waking, is news to roles.
  bool attend_to_due() {
    bool is_news = false;
    for (std::vector<Entity> due = take_due(); !due.empty(); due = take_due()) {
      for (const Entity worker : due) is_news |= attend_to(worker);
    }

    for (const Entity worker : std::exchange(put_off_, {})) hold(*world_, worker);
    return is_news;
  }

  std::vector<Entity> take_due() { return world_->cache<Agenda>().take_due(*world_); }

  bool attend_to(Entity entity) {
    const Worker* worker = find_placed<Worker>(*world_, entity);
    if (worker == nullptr || worker->due_at > world_->time()) return false;

    const Role role = worker->role;
    assign_role(*world_, entity, role, never);
    requalify(*world_, entity);

    if (role == Role::Interrupted) return false;
    if (is_free(*world_, role)) return free_.insert(entity);

    free_.erase(entity);
    if (has_turned_down(role, entity)) {
      put_off_.push_back(entity);
      return false;
    }
    ask(role, entity);
    return true;
  }

  void offer_free_workers(Role role) {
    const RoleRules& rules = rules_of(role);
    if (rules.prepare) rules.prepare(*world_);
    if (!rules.manage || role == Role::Labourer) return;  // The board picks its own.

    for (const Entity worker : free_.values()) {
      if (is_still_free(worker) && !has_turned_down(role, worker)) ask(role, worker);
    }
  }

  [[nodiscard]] bool has_turned_down(Role role, Entity worker) const {
    const auto dealings = dealings_.find({worker.id(), role});
    return dealings != dealings_.end() && dealings->second.has_declined;
  }

  [[nodiscard]] bool is_still_free(Entity entity) const {
    const Worker* worker = find_placed<Worker>(*world_, entity);
    return worker != nullptr && is_free(*world_, worker->role);
  }

  void ask(Role role, Entity worker) {
    const Role role_before = world_->get<Worker>(worker).role;
    Agenda& agenda = world_->cache<Agenda>();
    agenda.in_question = worker;
    agenda.is_held = false;

    const auto& manage = rules_of(role).manage;
    const bool has_finished = manage && manage(*world_, worker);
    const bool is_held = agenda.is_held && !has_finished;
    agenda.in_question = {};

    const bool has_declined = !has_finished && !is_held;
    if (!has_declined) free_.erase(worker);
    settle(role, worker, role_before, is_held, has_declined);
    keep_count(role, worker, has_declined);
  }

  void settle(Role role, Entity entity, Role role_before, bool is_held, bool has_declined) {
    // The role may have destroyed the worker, interrupted it or let it go itself.
    const Worker* worker = world_->find<Worker>(entity);
    if (worker == nullptr || worker->role != role_before) return;

    if (is_held) {
      assign_role(*world_, entity, role, worker->due_at);
    } else if (!has_declined || !is_free(*world_, role_before)) {
      set_free(*world_, entity);
    }
  }

  void keep_count(Role role, Entity worker, bool has_declined) {
    // The search budget bounds what the board's own roles do in a tick.
    if (role == Role::Labourer || role == Role::Evacuee) return;

    Dealings& dealings = dealings_[{worker.id(), role}];
    dealings.has_declined = has_declined;
    if (++dealings.asked < max_tasks_per_tick || has_declined) return;

    dealings.has_declined = true;
    world_->emit(RoleStopped{role, worker});
  }

  void leave_to_fallback(Entity worker) {
    if (!is_still_free(worker)) return;

    const Role fallback = content_->fallback;
    assign_role(*world_, worker, fallback, world_->get<Worker>(worker).due_at);

    // One that finishes a task is free again on the next tick, so it cannot run away.
    const auto& manage = rules_of(fallback).manage;
    if (manage && manage(*world_, worker)) hold(*world_, worker);
  }

  World* world_;
  const JobContent* content_;
  EntitySet free_;
  std::vector<Entity> put_off_;
  std::map<std::pair<std::uint64_t, Role>, Dealings> dealings_;
};

}  // namespace

void dispatch(World& world) {
  if (content_of(world).polls_qualification) {
    for (const auto row : world.each<Worker>()) requalify(world, row.entity);
  }
  Dispatcher{world}.run();
}

void requalify(World& world, Entity worker) {
  const JobContent& content = content_of(world);
  if (!content.qualified || !world.has<path::Position>(worker)) return;

  std::uint64_t qualifications = 0;
  for (std::size_t number = 0; number < content.kinds.size(); ++number) {
    const auto kind = static_cast<JobKind>(number);
    if (content.qualified(world, worker, kind)) qualifications |= bit_of(kind);
  }
  if (qualifications == world.get<Worker>(worker).qualifications) return;

  change<Worker>(world, worker).qualifications = qualifications;
  note_change(world, Change::Workforce);
}

std::optional<Want> most_wanted(const World& world, Owner owner, Tile site) {
  std::optional<Want> strongest;
  for (const RoleRules& role : content_of(world).roles) {
    std::optional<Want> want = role.choose ? role.choose(world, owner, site) : std::nullopt;
    if (want && (!strongest || want->strength > strongest->strength)) strongest = std::move(want);
  }
  return strongest;
}

}  // namespace isotick::jobs
