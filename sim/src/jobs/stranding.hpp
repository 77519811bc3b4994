#pragma once

// The check that a job which changes a tile shuts no worker in, and no other job out.

#include "jobs/state.hpp"

namespace isotick::jobs {

/// Whether a claimed job may change its tile now. If not, its worker is on its way to a safer
/// place, or waits for others to get out, or has been released with the job held back.
[[nodiscard]] bool clear_the_site(World& world, Entity job, terrain::TileKind becomes);

/// Has the jobs that were held back near an edit looked at again.
void doubt_held_back_jobs(World& world, Tile edited);

/// Looks again at held back jobs where there is cause, and says whether there was.
bool recheck_held_back_jobs(World& world);

}  // namespace isotick::jobs
