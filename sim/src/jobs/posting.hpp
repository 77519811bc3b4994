#pragma once

// How a job comes to the board, and leaves it.

#include "jobs/state.hpp"

namespace isotick::jobs {

/// Adds a job's entity to the board, with `haul` if it is one.
Entity post_job(World& world, Job job, std::optional<Haul> haul = std::nullopt);

/// Observers of the `Job` component.
void join_board(World& world, Entity job);
void leave_board(World& world, Entity job);

void move_job(World& world, Entity job, Tile to);

/// Tells the game that a job is done, frees its worker, and destroys it.
void conclude(World& world, Entity job, const JobCompleted& completed);

/// Whether there is still anything to do: its target is there, and its kind agrees.
[[nodiscard]] bool still_applies(const World& world, Entity job);

}  // namespace isotick::jobs
