// Picking by a game's own distance function.

#include "jobs/nearest.hpp"

namespace isotick::jobs {
namespace {

Cost squared_distance(Tile a, Tile b) {
  const Cost dx = a.x - b.x;
  const Cost dy = a.y - b.y;
  const Cost dz = a.z - b.z;
  return dx * dx + dy * dy + dz * dz;
}

/// Every candidate, nearest in a straight line first.
std::vector<Candidate> by_straight_line(Tile origin, const Pools& pools) {
  std::vector<Candidate> candidates;
  for (const Pool& pool : pools) {
    pool.spots->each_in(TileBox::everywhere(), [&](const Spot& spot) {
      candidates.push_back(
          {squared_distance(origin, spot.tile), spot.entity, {spot.tile, pool.stance}});
    });
  }
  std::sort(candidates.begin(), candidates.end());
  return candidates;
}

}  // namespace

Pick pick_by_game_distance(const World& world, Site origin, const Pools& pools,
                           Entity origin_worker) {
  const std::vector<Candidate> candidates = by_straight_line(origin.tile, pools);
  const std::size_t few = settings_of(world).nearest_workers;

  Pick best;
  Cost best_cost = path::no_cutoff;
  std::size_t asked = 0;
  for (const Candidate& candidate : candidates) {
    if (best.entity && (asked == few || asked == 4 * few)) break;
    ++asked;

    const Entity worker = origin_worker ? origin_worker : candidate.entity;
    const Tile worker_at = tile_of(world, worker);
    for (const Tile stand : stands_for(ground_of(world), origin_worker ? candidate.site : origin)) {
      if (!can_walk(world, worker_at, stand)) continue;

      const std::optional<Cost> cost = content_of(world).distance(world, worker, stand);
      if (!cost ||
          std::pair{*cost, candidate.entity.id()} >= std::pair{best_cost, best.entity.id()}) {
        continue;
      }
      best_cost = *cost;
      best = origin_worker ? Pick{candidate.entity, worker_at, stand}
                           : Pick{candidate.entity, stand, worker_at};
    }
  }

  best.charge += static_cast<std::uint32_t>(asked / candidates_per_charge);
  return best;
}

}  // namespace isotick::jobs
