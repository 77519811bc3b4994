#pragma once

// Workers, and the roles that decide what they do.

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <vector>

#include <isotick/jobs/board.hpp>

namespace isotick::jobs {

/// A game adds roles after these with `Registrar::role`.
enum class Role : std::uint8_t {
  Idle,
  Interrupted,  ///< The game has it, from `interrupt` until `resume`.
  Labourer,     ///< It holds a job from the board.
  Evacuee,      ///< It is leaving a place that is about to be shut off.
};
ISOTICK_ENUM(Role);

inline constexpr Tick never = std::numeric_limits<Tick>::max();

/// Add `Worker{}` to an entity with a `path::Position`. It is given a `path::Walker` if it has
/// none. Only the job system writes these fields.
struct Worker {
  Role role = Role::Idle;
  Entity job;
  Entity carrying;
  Tick due_at = 0;                   ///< When a role is next asked about it.
  std::uint64_t qualifications = 0;  ///< A bit for each job kind that it may do.
};
ISOTICK_FIELDS(Worker, role, job, carrying, due_at, qualifications);

/// Spawns an entity with `Worker`, a `path::Position` and `Owned`.
Entity spawn_worker(World& world, Owner owner, Tile at);

// Each of these does nothing for an entity that is not a worker.

/// Takes a worker for the game's own ends. It stops, drops what it carries and gives up its job,
/// which is offered again. No role is offered it until `resume`.
void interrupt(World& world, Entity worker);

/// Frees a worker that was interrupted.
void resume(World& world, Entity worker);

/// Has the dispatcher look at a worker on its next turn: an idle one is offered to every role, and
/// a held one to its own. The end of a trip, or a fall, wakes a worker by itself.
void wake(World& world, Entity worker);

/// From a role's `manage`: keeps the worker, and is asked again after `ticks` or when it is woken.
void hold(World& world, Entity worker, Tick ticks = 1);

/// An owner's workers that any job may claim, by ascending id.
[[nodiscard]] std::vector<Entity> idle_workers(const World& world, Owner owner);

using BuildableName = Name<struct BuildableTag>;

/// What a role would like built, and how much. The strongest wins, and then the earlier role.
struct Want {
  BuildableName what;
  std::int32_t strength = 0;
};

/// Roles are offered workers in this order, and within it as they were registered.
enum class Precedence : std::uint8_t { BeforeJobs, Jobs, AfterJobs };

/// Each function is optional.
struct RoleRules {
  /// Does something useful with a worker, and says whether a task finished. If one did, the worker
  /// is free again. If not, the role keeps it by calling `hold`, and otherwise has declined it.
  std::function<bool(World&, Entity worker)> manage;

  std::function<std::optional<Want>(const World&, Owner, Tile site)> choose;

  /// Called before the role is offered the free workers, for what it decides about all at once.
  std::function<void(World&)> prepare;

  Precedence precedence = Precedence::BeforeJobs;
};

/// A role that finishes this many tasks with one worker in one tick is stopped for that tick.
inline constexpr std::uint32_t max_tasks_per_tick = 64;

/// What the roles most want built at a site, if anything.
[[nodiscard]] std::optional<Want> most_wanted(const World& world, Owner owner, Tile site);

}  // namespace isotick::jobs
