#pragma once

// The job board: what is to be done, who does it, and why the rest is not being done.

#include <cstdint>
#include <optional>
#include <vector>

#include <isotick/jobs/goods.hpp>
#include <isotick/path/queries.hpp>

namespace isotick::jobs {

/// A game adds kinds after these with `Registrar::job`.
enum class JobKind : std::uint8_t { Haul, Craft };
ISOTICK_ENUM(JobKind);

inline constexpr std::size_t max_job_kinds = 64;

enum class JobState : std::uint8_t {
  Unclaimed,    ///< Just posted, or blocked.
  Calculating,  ///< It can start, and is in line for the search that finds its worker.
  Claimed,
  Suspended,  ///< It failed too often, and waits for a change or a `retry`.
  Complete,   ///< Seen only by observers of `JobCompleted`: the job is then destroyed.
};
ISOTICK_ENUM(JobState, Unclaimed, Calculating, Claimed, Suspended, Complete);

/// Why a job cannot start. Where several hold, the one listed first is reported.
enum class BlockReason : std::uint8_t {
  None,
  WaitingOnParent,    ///< A delivery to a job that is out of reach, and says so itself.
  WaitingItsTurn,     ///< Out of reach, but other open jobs will lay it bare.
  Unreachable,        ///< None of its owner's workers, busy or idle, can get there.
  WaitingOnChildren,  ///< Its materials are not all there, or its child jobs are not done.
  NotReady,           ///< Its kind's start condition says no.
  NoQualifiedWorker,  ///< Of the workers that can get there.
  NoMaterial,
  NoFreeStorage,
  WouldStrand,      ///< Finishing it would shut a worker in a pocket.
  WouldCutOffJobs,  ///< Finishing it would put other open jobs out of reach, so they go first.
  Suspended,        ///< `Job::failure` says why.
};
ISOTICK_ENUM(BlockReason, None, WaitingOnParent, WaitingItsTurn, Unreachable, WaitingOnChildren,
             NotReady, NoQualifiedWorker, NoMaterial, NoFreeStorage, WouldStrand, WouldCutOffJobs,
             Suspended);

/// Why an attempt at a job failed.
enum class Failure : std::uint8_t {
  None,
  NoRoute,       ///< The worker could not walk there, or the game's distance function found nobody.
  Refused,       ///< Its kind's `finish` returned an error.
  TooManyItems,  ///< It makes items, and there are `JobAssignment::most_items` already.
};
ISOTICK_ENUM(Failure, None, NoRoute, Refused, TooManyItems);

/// What the worker on a claimed job is doing.
enum class JobStep : std::uint8_t { Approaching, Working, Finishing, Carrying };
ISOTICK_ENUM(JobStep, Approaching, Working, Finishing, Carrying);

/// A component, which only the board writes. Destroying its entity is as safe as `cancel`.
struct Job {
  JobKind kind{};
  Owner owner{};
  Tile at;        ///< Its site. A haul's is its item's tile, once it has an item.
  Entity target;  ///< What it is about, if anything. The job follows it, and ends with it.
  std::int8_t priority = 0;  ///< Higher goes first.
  Tick posted_at = 0;
  std::uint32_t work_ticks = 0;  ///< Still to do, at the usual speed.
  Entity parent;
  std::vector<Entity> children;

  JobState state = JobState::Unclaimed;
  BlockReason block_reason = BlockReason::None;
  std::optional<bool> ready = true;  ///< The last answer of its kind's start condition, once asked.
  std::uint8_t retries = 0;
  Failure failure = Failure::None;

  Entity worker;  ///< This and the rest mean something only while it is claimed.
  Tile approach;
  JobStep step = JobStep::Approaching;
  Tick started_at = 0;
  Tick done_at = 0;
};
ISOTICK_FIELDS(Job, kind, owner, at, target, priority, posted_at, work_ticks, parent, children,
               state, block_reason, ready, retries, failure, worker, approach, step, started_at,
               done_at);

/// So that work never comes near `max_entities`, with a haul for each item.
inline constexpr std::uint32_t max_items = 1U << 22;

/// A singleton, and a scenario's `[job_assignment]`. Change it with `configure`.
struct JobAssignment {
  /// For each tick. A search is charged 1 if it is short, and more if it is long.
  std::uint32_t search_budget = 400;
  std::uint32_t retries = 3;          ///< The failures after which a job is suspended.
  std::uint32_t nearest_workers = 5;  ///< How many a game's distance function is first asked about.
  std::uint32_t pocket_tiles = 64;    ///< A worker cut off in fewer than this is stranded.
  std::uint32_t patience_ticks = 1200;  ///< Each wait this long adds a tenth to a job's priority.
  std::uint32_t most_items =
      max_items;  ///< With this many in the world, work that makes more fails.
  path::MovementClass movement_class{};  ///< By which workers are taken to walk.
};
ISOTICK_FIELDS(JobAssignment, search_budget, retries, nearest_workers, pocket_tiles, patience_ticks,
               most_items, movement_class);

/// The error names the setting that is out of range.
Result<> configure(World& world, const JobAssignment& settings);

/// Some items that a job uses up, each of any of the given kinds.
struct Material {
  std::vector<ItemKind> any_of;
  std::uint32_t count = 1;
};
ISOTICK_FIELDS(Material, any_of, count);

struct Posting {
  JobKind kind{};
  Owner owner{};
  Tile at;  ///< Inside the map. With a target that has a position, that is used instead.
  Entity target;
  std::int8_t priority = 0;
  std::optional<std::uint32_t> work_ticks;  ///< In place of its kind's.
  std::vector<Material> materials;          ///< Child hauls deliver them.
  Entity parent;                            ///< A job that is to wait for this one.
};

/// Puts a job on the board, and returns its entity. Hauls and crafts are the board's own to post.
Entity post(World& world, const Posting& posting);

// Each of these does nothing for an entity that is not a job, and includes the job's children.

/// What was delivered or on its way stays in the world. A workstation's order ends with its job.
void cancel(World& world, Entity job);

/// Forgets its failures, and offers it again if it was suspended.
void retry(World& world, Entity job);

void set_priority(World& world, Entity job, std::int8_t priority);

/// Asks its kind's start condition again. Needed only for a kind that is not polled.
void reconsider(World& world, Entity job);

/// Why a job cannot start now. It changes nothing. `Job::block_reason` holds the answer as of the
/// board's last turn. A claimed job has started, so its answer is `None`.
[[nodiscard]] BlockReason evaluate_block(const World& world, Entity job);

[[nodiscard]] inline bool can_start(const World& world, Entity job) {
  return evaluate_block(world, job) == BlockReason::None;
}

/// Whether the player is to be told, and the site shown as blocked.
[[nodiscard]] bool is_alert(const World& world, BlockReason reason);

/// Every owner's jobs in a box of the map, by ascending id. Both corners are inside it.
[[nodiscard]] std::vector<Entity> jobs_in(const World& world, Tile low, Tile high);

[[nodiscard]] inline std::vector<Entity> jobs_at(const World& world, Tile tile) {
  return jobs_in(world, tile, tile);
}

/// The owner's job on a tile, other than a haul, or none.
[[nodiscard]] Entity mark_at(const World& world, Owner owner, Tile tile);

/// The items that have been brought for a job to use up.
[[nodiscard]] std::vector<Entity> delivered_materials(const World& world, Entity job);

/// How many of an owner's jobs are claimed, in line, and neither.
struct Workload {
  std::uint32_t claimed = 0;
  std::uint32_t in_line = 0;
  std::uint32_t blocked = 0;
};

[[nodiscard]] Workload workload(const World& world, Owner owner);

/// Since the match began, hauls included.
[[nodiscard]] std::uint64_t jobs_completed(const World& world);

}  // namespace isotick::jobs
