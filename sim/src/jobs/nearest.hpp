#pragma once

// The search that picks a worker, a job, an item or a storage.

#include <cstdint>
#include <optional>

#include "jobs/few.hpp"
#include "jobs/sites.hpp"

namespace isotick::jobs {

/// The most that a search is charged for its length.
inline constexpr std::uint32_t far_charge = 64;
inline constexpr std::size_t candidates_per_charge = 16;

/// Candidates that are all used in the same way.
struct Pool {
  const Spots* spots = nullptr;
  Stance stance = Stance::OnSite;
};

using Pools = Few<Pool, 8>;

struct Candidate {
  Cost at_least = 0;
  Entity entity;
  Site site;

  bool operator<(const Candidate& other) const {
    return std::pair{at_least, entity.id()} < std::pair{other.at_least, other.entity.id()};
  }
};

struct Pick {
  Entity entity;  ///< None if nothing could be reached.
  Tile from;      ///< Where the way starts, by the origin.
  Tile to;        ///< Where it ends, by the entity.
  std::uint32_t charge = 1;
};

/// The candidate nearest to `origin` by walking distance, and of equals the lowest id. It only
/// reads, so it may run on any thread once `path::prepare` has been called.
[[nodiscard]] Pick pick_nearest(const World& world, Site origin, const Pools& pools, Cost cutoff);

/// As `pick_nearest` by the game's distance function, where either `origin_worker` stands at
/// the origin or the candidates are workers.
[[nodiscard]] Pick pick_by_game_distance(const World& world, Site origin, const Pools& pools,
                                         Entity origin_worker = {});

}  // namespace isotick::jobs
