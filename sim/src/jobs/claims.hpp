#pragma once

// How a job gets its worker, and loses it.

#include "jobs/state.hpp"

namespace isotick::jobs {

/// Gives a worker a `path::Walker` if it lacks one.
void ensure_legs(World& world, Entity worker);

/// Has a labourer walk to a tile, and be woken there. If it is there already, that is at once.
void send_to(World& world, Entity worker, Tile tile);

/// Sends an idle worker to a job that is in line.
void claim(World& world, Entity job, Entity worker, Tile approach);

/// Parts a job from its worker, if it has one, and puts down what that was carrying. No event
/// tells of the parting.
void dismiss_worker(World& world, Entity job);

/// Offers a claimed job again, through no fault of its own. The work done so far counts.
void release(World& world, Entity job);

/// Counts a failure, frees all that the job had reserved, and suspends it if that was one too many.
void fail(World& world, Entity job, Failure failure);

/// What suspended jobs may depend on.
enum class Change : std::uint8_t { Terrain, Workforce };

void note_change(World& world, Change change);

/// Offers again the suspended jobs that the changes noted since the last call may have helped.
void resume_suspended_jobs(World& world);

}  // namespace isotick::jobs
