#pragma once

#include "jobs/aftermath.hpp"

namespace isotick::jobs {

/// One of the owner's other jobs that is worth waiting for, and that `job`'s edit would put out of
/// reach. Of several, the farthest from the site, as that is likely to be done last.
[[nodiscard]] Entity find_cut_off_job(const World& world, const Aftermath& aftermath, Entity job);

/// A job, and every job that has to be done before it can be.
[[nodiscard]] EntitySet with_all_it_awaits(const World& world, Entity job);

/// Whether a job is in reach, and could be done if it were left to.
[[nodiscard]] bool is_worth_waiting_for(const World& world, Entity job);

[[nodiscard]] std::vector<Entity> workers_on(const World& world, Owner owner, Tile tile);

}  // namespace isotick::jobs
