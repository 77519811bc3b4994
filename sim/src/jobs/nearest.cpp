#include "jobs/nearest.hpp"

#include <cstdlib>

namespace isotick::jobs {
namespace {

constexpr std::size_t few_candidates = 16;
constexpr Cost first_margin = 4 * terrain::straight_cost;
constexpr Cost whole_map = terrain::max_side * terrain::diagonal_cost;
constexpr Cost unit_of_charge = 24 * terrain::straight_cost;
constexpr std::size_t candidates_per_charge = 64;

struct Candidate {
  Cost at_least = 0;
  Entity entity;
  Site site;

  bool operator<(const Candidate& other) const {
    return std::pair{at_least, entity.id()} < std::pair{other.at_least, other.entity.id()};
  }
};

/// No way between a tile to work one site from and a tile to work the other from is shorter.
Cost least_distance(Site a, Site b) {
  const int slack = (a.stance == Stance::Beside ? 1 : 0) + (b.stance == Stance::Beside ? 1 : 0);
  const Tile apart{std::max(std::abs(a.tile.x - b.tile.x) - slack, 0),
                   std::max(std::abs(a.tile.y - b.tile.y) - slack, 0)};
  return terrain::octile_distance({}, apart);
}

/// The candidates that may be within `cost` of the origin. Of those on one tile only the first can
/// win, so the others are left out.
std::vector<Candidate> candidates_within(Site origin, std::span<const Pool> pools, Cost cost) {
  const Cost tiles = std::min<Cost>(cost / terrain::straight_cost + 2, terrain::max_side);
  const TileBox box = TileBox::around(origin.tile, static_cast<std::int32_t>(tiles));

  std::vector<Candidate> candidates;
  for (const Pool& pool : pools) {
    pool.spots->first_on_each_tile(box, [&](const Spot& spot) {
      const Site site{spot.tile, pool.stance};
      const Cost at_least = least_distance(origin, site);
      if (at_least <= cost) candidates.push_back({at_least, spot.entity, site});
    });
  }
  return candidates;
}

/// A search covers an area, until it is long enough to go by tables.
std::uint32_t charge_for(Cost distance) {
  const Cost counted = std::min(distance, unit_of_charge * far_charge);
  const Cost area = counted * counted / (unit_of_charge * unit_of_charge);
  return static_cast<std::uint32_t>(std::min<Cost>(area, far_charge));
}

/// No candidate is nearer than this.
Cost least_distance_to_any(Site origin, std::span<const Pool> pools) {
  for (Cost cost = first_margin; cost < whole_map; cost *= 2) {
    const std::vector<Candidate> candidates = candidates_within(origin, pools, cost);
    if (!candidates.empty())
      return std::min_element(candidates.begin(), candidates.end())->at_least;
  }
  return whole_map;
}

/// The candidates met so far, each with the tiles that it can be used from.
class Field {
 public:
  Field(const World& world, Site origin)
      : world_{&world}, ground_{ground_of(world)}, sources_{stands_for(ground_, origin)} {}

  /// Adds those that no earlier call, with a smaller bound, has.
  void widen(const std::vector<Candidate>& candidates, Cost bound) {
    for (const Candidate& candidate : candidates) {
      if (candidate.at_least <= bound_) continue;

      ++size_;
      for (const Tile stand : stands_for(ground_, candidate.site)) {
        targets_.push_back(stand);
        entities_.push_back(candidate.entity);
      }
    }
    bound_ = bound;
  }

  [[nodiscard]] std::size_t size() const { return size_; }

  /// The nearest, if it is within the bound.
  [[nodiscard]] Pick search() const {
    const path::Options options{.movement = settings_of(*world_).movement_class, .cutoff = bound_};
    const path::Nearest nearest = path::nearest(*world_, sources_, targets_, options);

    Pick best;
    for (const path::Match& match : nearest.matches) {
      for (std::size_t number = 0; number < targets_.size(); ++number) {
        if (targets_[number] == match.target && entities_[number].id() < best.entity.id()) {
          best = {entities_[number], match.source, match.target};
        }
      }
    }

    best.charge += static_cast<std::uint32_t>(size_ / candidates_per_charge);
    best.charge += charge_for(nearest.cost);
    return best;
  }

 private:
  const World* world_;
  terrain::Ground ground_;
  std::vector<Tile> sources_;
  std::vector<Tile> targets_;
  std::vector<Entity> entities_;  ///< One for each target.
  std::size_t size_ = 0;
  Cost bound_ = -1;
};

Cost squared_distance(Tile a, Tile b) {
  const Cost dx = a.x - b.x;
  const Cost dy = a.y - b.y;
  const Cost dz = a.z - b.z;
  return dx * dx + dy * dy + dz * dz;
}

/// Every candidate, nearest in a straight line first.
std::vector<Candidate> by_straight_line(Tile origin, std::span<const Pool> pools) {
  std::vector<Candidate> candidates;
  for (const Pool& pool : pools) {
    pool.spots->each_in(TileBox::around(origin, terrain::max_side), [&](const Spot& spot) {
      candidates.push_back(
          {squared_distance(origin, spot.tile), spot.entity, {spot.tile, pool.stance}});
    });
  }
  std::sort(candidates.begin(), candidates.end());
  return candidates;
}

}  // namespace

Pick pick_nearest(const World& world, Site origin, std::span<const Pool> pools) {
  std::size_t count = 0;
  for (const Pool& pool : pools) count += pool.spots->size();

  // What is near in a straight line may be far on foot, so each search is cut off where candidates
  // that it was not given could start to win.
  Field field{world, origin};
  const Cost least = count > few_candidates ? least_distance_to_any(origin, pools) : whole_map;
  for (Cost margin = first_margin + least / 4; least + margin < whole_map; margin *= 3) {
    field.widen(candidates_within(origin, pools, least + margin), least + margin);
    if (const Pick pick = field.search(); pick.entity) return pick;
    if (field.size() == count) break;
  }

  field.widen(candidates_within(origin, pools, path::no_cutoff), path::no_cutoff);
  return field.search();
}

Pick pick_by_game_distance(const World& world, Site origin, std::span<const Pool> pools,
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
