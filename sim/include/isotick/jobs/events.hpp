#pragma once

// What the job system tells a game. Each is registered under its name in snake case.

#include <isotick/jobs/workers.hpp>

namespace isotick::jobs {

struct JobAssigned {
  Entity job;
  JobKind kind{};
  Tile at;
  Entity worker;
  Tile worker_at;
  Tile approach;
};
ISOTICK_FIELDS(JobAssigned, job, kind, at, worker, worker_at, approach);

/// On becoming blocked, and on each change of reason.
struct JobBlocked {
  Entity job;
  JobKind kind{};
  Tile at;
  Owner owner{};
  BlockReason reason{};
  bool alert = false;
};
ISOTICK_FIELDS(JobBlocked, job, kind, at, owner, reason, alert);

/// Only for a job that was blocked.
struct JobUnblocked {
  Entity job;
  JobKind kind{};
  Tile at;
  Owner owner{};
};
ISOTICK_FIELDS(JobUnblocked, job, kind, at, owner);

struct WorkStarted {
  Entity job;
  JobKind kind{};
  Tile at;
  Entity worker;
};
ISOTICK_FIELDS(WorkStarted, job, kind, at, worker);

/// A worker gave up a job that is still to be done.
struct JobReleased {
  Entity job;
  JobKind kind{};
  Tile at;
  Entity worker;
  Failure failure{};  ///< `None` if it was no fault of the job's, as with an interruption.
};
ISOTICK_FIELDS(JobReleased, job, kind, at, worker, failure);

struct JobSuspended {
  Entity job;
  JobKind kind{};
  Tile at;
  Owner owner{};
  Failure reason{};
};
ISOTICK_FIELDS(JobSuspended, job, kind, at, owner, reason);

struct JobCompleted {
  Entity job;
  JobKind kind{};
  Tile at;
  Owner owner{};
  Entity worker;
};
ISOTICK_FIELDS(JobCompleted, job, kind, at, owner, worker);

/// A job ended without being done, for whatever cause.
struct JobCancelled {
  Entity job;
  JobKind kind{};
  Tile at;
  Owner owner{};
};
ISOTICK_FIELDS(JobCancelled, job, kind, at, owner);

/// A worker set off for an item.
struct PickupStarted {
  ItemKind item;
  Entity entity;
  Tile at;
  Entity worker;
};
ISOTICK_FIELDS(PickupStarted, item, entity, at, worker);

struct ItemPickedUp {
  ItemKind item;
  Entity entity;
  Tile at;
  Entity worker;
};
ISOTICK_FIELDS(ItemPickedUp, item, entity, at, worker);

/// A worker let go of an item before it got there.
struct ItemDropped {
  ItemKind item;
  Entity entity;
  Tile at;
  Entity worker;
};
ISOTICK_FIELDS(ItemDropped, item, entity, at, worker);

struct ItemDelivered {
  ItemKind item;
  Entity entity;
  Tile at;  ///< The storage's tile, or the site.
  Entity worker;
  Entity to;  ///< The storage, or the job that needs it.
};
ISOTICK_FIELDS(ItemDelivered, item, entity, at, worker, to);

struct ItemProduced {
  ItemKind item;
  Entity entity;
  Tile at;
};
ISOTICK_FIELDS(ItemProduced, item, entity, at);

/// A job used an item up. The entity is gone.
struct ItemUsed {
  ItemKind item;
  Entity entity;
  Entity job;
};
ISOTICK_FIELDS(ItemUsed, item, entity, job);

/// A workstation finished a batch.
struct ProcessCompleted {
  Entity workstation;
  RecipeName recipe;
  Tile at;
  Owner owner{};
  Entity worker;
};
ISOTICK_FIELDS(ProcessCompleted, workstation, recipe, at, owner, worker);

/// A role claimed `max_tasks_per_tick` successes with one worker.
struct RoleStopped {
  Role role{};
  Entity worker;
};
ISOTICK_FIELDS(RoleStopped, role, worker);

}  // namespace isotick::jobs
