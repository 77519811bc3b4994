#pragma once

// The materials that a job uses up, from their ordering to their use.

#include "jobs/state.hpp"

namespace isotick::jobs {

/// Notes what a new job needs. The board orders it on its next turn.
void require_materials(World& world, Entity job, const std::vector<Material>& materials);

/// Takes what is lacking from the workstation's input, or else posts deliveries for it.
void order_missing_materials(World& world, Entity job);

/// The haul has brought its item, which is now the job's.
void accept_delivery(World& world, Entity job, Entity haul, Entity item);

/// The haul, or the delivered item, is no more. Another will be ordered.
void forget_delivery(World& world, Entity job, Entity haul_or_item);

/// Lets go of what was delivered, and returns it.
std::vector<Entity> free_materials(World& world, Entity job);

}  // namespace isotick::jobs
