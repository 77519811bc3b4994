#include <isotick/core/rng.hpp>
#include <isotick/core/text.hpp>
#include <isotick/jobs/jobs.hpp>

#include "jobs/catalogue.hpp"
#include "jobs/checks.hpp"
#include "jobs/evacuee.hpp"
#include "jobs/labourer.hpp"
#include "jobs/observers.hpp"
#include "jobs/upkeep.hpp"
#include "jobs/workstations.hpp"

namespace isotick::jobs {
namespace {

constexpr std::uint32_t jobs_version = 2;

template <class T>
std::uint64_t fingerprint(const T& value) {
  return static_cast<std::uint64_t>(hash_bytes(encode(value)));
}

void require(const Result<>& result) {
  ISOTICK_ASSERT(result, result.error().message);
}

void add_state_to(Rules& rules) {
  rules.singleton<JobAssignment>("job_assignment");
  rules.singleton<JobTally>("job_tally");
  rules.singleton<Catalogue>("catalogue");

  rules.component<Worker, Edits::Few>("worker");
  rules.component<Evacuation>("evacuation", AddedBy::RulesOnly);
  rules.component<Item>("item");
  rules.component<Storage>("storage");
  rules.component<Workstation>("workstation");
  rules.component<Haul>("haul", AddedBy::RulesOnly);
  rules.component<Supplies>("supplies", AddedBy::RulesOnly);
  rules.component<HeldBack>("held_back", AddedBy::RulesOnly);
  rules.component<Job>("job", AddedBy::RulesOnly);
}

void add_events_to(Rules& rules) {
  rules.event<JobAssigned>("job_assigned");
  rules.event<JobBlocked>("job_blocked");
  rules.event<JobUnblocked>("job_unblocked");
  rules.event<WorkStarted>("work_started");
  rules.event<JobReleased>("job_released");
  rules.event<JobSuspended>("job_suspended", LogLevel::Warning);
  rules.event<JobCompleted>("job_completed");
  rules.event<JobCancelled>("job_cancelled");

  rules.event<PickupStarted>("pickup_started");
  rules.event<ItemPickedUp>("item_picked_up");
  rules.event<ItemDropped>("item_dropped");
  rules.event<ItemDelivered>("item_delivered");
  rules.event<ItemProduced>("item_produced");
  rules.event<ItemUsed>("item_used");
  rules.event<ProcessCompleted>("process_completed");
  rules.event<RoleStopped>("role_stopped", LogLevel::Warning);
}

void add_figures_to(Rules& rules) {
  rules.figure("jobs_completed",
               [](const World& world) { return integer_value(jobs_completed(world)); });

  rules.figure("busy_share", [](const World& world) {
    const JobTally& tally = world.singleton<JobTally>();
    return Value{tally.ticks > 0 ? tally.busy_shares / tally.ticks : Fixed{}};
  });

  rules.figure("items", [](const World& world) {
    Value::Record counts;
    for (const auto& [kind, count] : count_items(world)) {
      counts.push_back({kind.text, integer_value(count)});
    }
    return Value{std::move(counts)};
  });
}

void ask_sample_questions(const World& world, Rng& chance) {
  // A job deep in the rock traces its way out, so a few are enough.
  const std::uint32_t one_in = 8 + world.count<Job>() / 16;
  for (const auto [entity, job] : world.each<Job>()) {
    if (chance.below(one_in) != 0) continue;

    static_cast<void>(evaluate_block(world, entity));
    static_cast<void>(most_wanted(world, job.owner, job.at));
    static_cast<void>(stock_near(world, job.owner, job.at));
  }
  static_cast<void>(idle_workers(world, Owner{}));
}

}  // namespace

ItemKind Registrar::item(std::string name) {
  require(check_content_name(name));
  rules_.part("item " + name, 1);
  return *rules_.content<JobContent>().catalogue.items.insert({std::move(name)}).first;
}

RecipeName Registrar::recipe(std::string name, Recipe recipe) {
  require(check_content_name(name));
  require(check_recipe(recipe));
  rules_.part("recipe " + name, fingerprint(recipe));

  auto& recipes = rules_.content<JobContent>().catalogue.recipes;
  return recipes.emplace(RecipeName{std::move(name)}, std::move(recipe)).first->first;
}

JobKind Registrar::job(std::string name, JobRules job) {
  std::vector<JobRules>& kinds = rules_.content<JobContent>().kinds;
  ISOTICK_ASSERT(kinds.size() < max_job_kinds, "a game may have at most 64 kinds of job");

  const std::array<std::uint32_t, 4> traits{job.work_ticks, static_cast<std::uint32_t>(job.stance),
                                            job.clears, job.polled};
  rules_.part("job " + name, fingerprint(traits));
  kinds.push_back(std::move(job));
  return rules_.kind<JobKind>(std::move(name));
}

Role Registrar::role(std::string name, RoleRules role) {
  JobContent& content = rules_.content<JobContent>();
  rules_.part("role " + name, static_cast<std::uint64_t>(role.precedence));
  const Role added = rules_.kind<Role>(std::move(name));

  if ((role.manage || role.prepare) && added != Role::Evacuee) {
    const auto later =
        std::find_if(content.role_order.begin(), content.role_order.end(), [&](Role other) {
          return content.roles[static_cast<std::size_t>(other)].precedence > role.precedence;
        });
    content.role_order.insert(later, added);
  }
  content.roles.push_back(std::move(role));
  return added;
}

void Registrar::start_condition(JobKind kind, std::function<bool(const World&, Entity job)> ready,
                                bool polled) {
  JobRules& job = rules_.content<JobContent>().kinds.at(static_cast<std::size_t>(kind));
  job.ready = std::move(ready);
  job.polled = polled;
}

void Registrar::qualification(Qualification qualified, bool polled) {
  JobContent& content = rules_.content<JobContent>();
  content.qualified = std::move(qualified);
  content.polls_qualification = polled;
}

void Registrar::work_speed(WorkSpeed speed) {
  rules_.content<JobContent>().speed = std::move(speed);
}

void Registrar::distance(DistanceFunction distance) {
  rules_.content<JobContent>().distance = std::move(distance);
}

void Registrar::fallback(Role role) {
  ISOTICK_ASSERT(role == Role::Idle || role > Role::Evacuee, "the fallback must be a game's role");

  JobContent& content = rules_.content<JobContent>();
  content.fallback = role;
  std::erase(content.role_order, role);
}

void Registrar::alert_on(BlockReason reason, bool alert) {
  std::set<BlockReason>& alerts = rules_.content<JobContent>().alerts;
  if (alert && reason != BlockReason::None) {
    alerts.insert(reason);
  } else {
    alerts.erase(reason);
  }
}

Result<> configure(World& world, const JobAssignment& settings) {
  ISOTICK_TRY(check_settings(world, settings));
  world.edit_singleton<JobAssignment>() = settings;
  return {};
}

Registrar add_to(Rules& rules) {
  Registrar jobs{rules};
  path::add_to(rules);
  if (!rules.add_area("jobs", jobs_version)) return jobs;

  add_state_to(rules);
  add_events_to(rules);
  add_observers_to(rules);
  add_checks_to(rules);
  add_invariants_to(rules);
  add_figures_to(rules);
  rules.system("jobs", run_jobs, Phase::Late);
  rules.sample_queries(ask_sample_questions);

  // In the order of their enumerators.
  jobs.job("haul", {.work_ticks = 0, .stance = Stance::OnSite});
  jobs.job("craft", craft_rules());
  jobs.role("idle", {});
  jobs.role("interrupted", {});
  jobs.role("labourer", labourer_role());
  jobs.role("evacuee", evacuee_role());
  return jobs;
}

}  // namespace isotick::jobs
