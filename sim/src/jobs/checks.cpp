#include "jobs/checks.hpp"

#include <array>

#include "jobs/catalogue.hpp"

namespace isotick::jobs {
namespace {

Result<> within(std::string_view name, std::uint32_t value, std::uint32_t least,
                std::uint32_t most) {
  if (value >= least && value <= most) return {};
  return Error{std::string{name} + " is " + std::to_string(value) + ", and must be from " +
               std::to_string(least) + " to " + std::to_string(most)};
}

/// Runs `fault_in` over a component. That gives what is wrong in words, or null.
template <class T>
Rules::Check for_each_row(const char* (*fault_in)(const World&, Entity, const T&)) {
  return [fault_in](const World& world) -> Result<> {
    for (const auto [entity, component] : world.each<T>()) {
      if (const char* fault = fault_in(world, entity, component)) {
        return Error{"entity " + to_string(entity) + " " + fault};
      }
    }
    return {};
  };
}

const char* fault_in_family(const World& world, Entity entity, const Job& job) {
  if (job.parent) {
    const Job* parent = world.find<Job>(job.parent);
    if (parent == nullptr || parent->children.size() > max_children ||
        std::count(parent->children.begin(), parent->children.end(), entity) != 1) {
      return "is not a child of its parent";
    }
  }
  for (const Entity child : job.children) {
    const Job* found = world.find<Job>(child);
    if (found == nullptr || found->parent != entity) return "is not the parent of its child";
  }

  int depth = world.has<Haul>(entity) ? 0 : 1;
  for (const Job* above = &job; above != nullptr; above = world.find<Job>(above->parent)) {
    if (++depth > max_job_depth) return "is nested too deep";
  }
  return nullptr;
}

const char* fault_in_job(const World& world, Entity entity, const Job& job) {
  const terrain::Terrain& map = terrain::of(world);
  if (!map.contains(job.at) || !map.contains(job.approach)) return "is a job outside the map";
  if (job.state == JobState::Complete) return "is a job that is over";
  if ((job.kind == JobKind::Haul) != world.has<Haul>(entity)) return "is only in part a haul";
  if (world.has<Worker>(entity)) return "is both a job and a worker";

  if ((job.state == JobState::Claimed) != static_cast<bool>(job.worker)) {
    return "is claimed without a worker, or has one without being claimed";
  }
  if (!job.worker && job.step != JobStep::Approaching) return "is under way without a worker";
  if (job.step == JobStep::Carrying && job.kind != JobKind::Haul) return "has nothing to carry";

  const Worker* worker = find_placed<Worker>(world, job.worker);
  if (job.worker && (worker == nullptr || worker->job != entity)) return "is not its worker's job";
  return fault_in_family(world, entity, job);
}

const char* fault_in_worker(const World& world, Entity entity, const Worker& worker) {
  if ((worker.role == Role::Labourer) != static_cast<bool>(worker.job)) {
    return "is a labourer without a job, or has one without being a labourer";
  }

  const Job* job = world.find<Job>(worker.job);
  if (worker.job && (job == nullptr || job->worker != entity)) return "is not its job's worker";

  const bool should_carry = job != nullptr && job->step == JobStep::Carrying;
  if (should_carry != static_cast<bool>(worker.carrying)) return "carries out of turn";
  if (!should_carry) return nullptr;

  const Item* item = world.find<Item>(worker.carrying);
  const bool holds_it = item != nullptr && item->holder == entity &&
                        item->reserved_by == worker.job &&
                        !world.has<path::Position>(worker.carrying);
  return holds_it ? nullptr : "does not hold the item of its haul";
}

const char* fault_in_item(const World& world, Entity entity, const Item& item) {
  const bool is_placed = world.has<path::Position>(entity);
  const Worker* carrier = world.find<Worker>(item.holder);
  const bool is_carried = carrier != nullptr && carrier->carrying == entity;

  if (!is_placed && !is_carried && (item.holder || item.reserved_by)) {
    return "is an item that is held or reserved, and is nowhere";
  }
  if (!item.reserved_by) return nullptr;
  if (!world.has<Job>(item.reserved_by)) return "is reserved by no live job";

  if (const Haul* haul = world.find<Haul>(item.reserved_by)) {
    return haul->item == entity ? nullptr : "is reserved by a haul of something else";
  }
  const std::vector<Entity> delivered = delivered_materials(world, item.reserved_by);
  const bool is_needed = std::count(delivered.begin(), delivered.end(), entity) == 1;
  return is_needed ? nullptr : "is reserved by a job that does not have it";
}

const char* fault_in_haul(const World& world, Entity entity, const Haul& haul) {
  const Job* job = world.find<Job>(entity);
  if (job == nullptr) return "is a haul that is not a job";
  if (!job->children.empty() || world.has<Supplies>(entity)) return "is a haul with needs";
  if (haul.is_delivery() != static_cast<bool>(job->parent)) return "is a haul for the wrong end";
  if (job->worker && !haul.is_planned()) return "is a haul that was claimed without a plan";
  if (job->step == JobStep::Working || job->step == JobStep::Finishing) return "is a haul at work";
  if (!haul.item) return haul.is_delivery() ? nullptr : "puts nothing away";

  const Item* item = world.find<Item>(haul.item);
  if (item == nullptr || item->reserved_by != entity) return "has not reserved its item";

  const auto* position = world.find<path::Position>(haul.item);
  return position == nullptr || position->tile == job->at ? nullptr : "is not where its item is";
}

const char* fault_in_supplies(const World& world, Entity entity, const Supplies& supplies) {
  if (!world.has<Job>(entity)) return "has supplies and is not a job";
  if (supplies.each.size() > max_items_per_job) return "needs too many items";

  EntitySet hauls;
  for (const Supply& supply : supplies.each) {
    if (supply.any_of.empty()) return "needs an item of no kind";

    const Item* item = world.find<Item>(supply.item);
    if (supply.item && (item == nullptr || item->reserved_by != entity || supply.haul)) {
      return "has not reserved what it was brought";
    }
    if (supply.haul && (!world.has<Haul>(supply.haul) || !hauls.insert(supply.haul))) {
      return "waits for a delivery that is not coming";
    }
  }
  return nullptr;
}

const char* fault_in_held_back(const World& world, Entity entity, const HeldBack& held) {
  const Job* job = world.find<Job>(entity);
  if (job == nullptr || job->worker) return "is held back and is not an unclaimed job";
  if (held.watches < 0 || held.watches > 2 * terrain::max_side) return "watches too far";

  const bool has_cause =
      held.reason == BlockReason::WouldStrand || held.reason == BlockReason::WouldCutOffJobs;
  return has_cause ? nullptr : "is held back for no reason";
}

Result<> check_starting_items(const World& world) {
  constexpr std::uint64_t most = max_entities / 4;

  std::uint64_t count = 0;
  for (const auto row : world.each<Storage>()) {
    for (const Amount& amount : row.value.starting_items) count += amount.count;
  }
  if (count <= most) return {};
  return Error{"storages may start with at most " + std::to_string(most) + " items in all"};
}

Result<> check_singletons(const World& world) {
  for (const auto& [name, recipe] : world.singleton<Catalogue>().recipes) {
    ISOTICK_TRY(check_recipe(recipe));
  }
  return check_settings(world, settings_of(world));
}

}  // namespace

Result<> check_settings(const World& world, const JobAssignment& settings) {
  ISOTICK_TRY(within("search_budget", settings.search_budget, 1, 1'000'000));
  ISOTICK_TRY(within("retries", settings.retries, 1, UINT8_MAX));
  ISOTICK_TRY(within("nearest_workers", settings.nearest_workers, 1, 1'000'000));
  ISOTICK_TRY(within("pocket_tiles", settings.pocket_tiles, 0, 4096));
  ISOTICK_TRY(within("patience_ticks", settings.patience_ticks, 1, UINT32_MAX));
  ISOTICK_TRY(within("most_items", settings.most_items, 0, max_items));

  const std::size_t classes = world.rules().kinds<path::MovementClass>().size();
  if (static_cast<std::size_t>(settings.movement_class) < classes) return {};
  return Error{"movement_class is not a registered class"};
}

void add_checks_to(Rules& rules) {
  rules.check_on_load("job settings and recipes", check_singletons);
  rules.check_on_load("starting items", check_starting_items);
  rules.check_on_load("jobs", for_each_row(fault_in_job));
  rules.check_on_load("workers", for_each_row(fault_in_worker));
  rules.check_on_load("items", for_each_row(fault_in_item));
  rules.check_on_load("hauls", for_each_row(fault_in_haul));
  rules.check_on_load("supplies", for_each_row(fault_in_supplies));
  rules.check_on_load("held back jobs", for_each_row(fault_in_held_back));
}

}  // namespace isotick::jobs
