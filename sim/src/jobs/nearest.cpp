#include "jobs/nearest.hpp"

#include <tuple>

namespace isotick::jobs {
namespace {

constexpr std::size_t first_look = 4;
constexpr Cost cost_per_charge = 32 * terrain::straight_cost;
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

/// A few that are nearest in a straight line.
std::vector<Candidate> likeliest(Site origin, std::span<const Pool> pools) {
  std::vector<Candidate> candidates;
  for (Cost cost = 4 * terrain::straight_cost;
       candidates.empty() && cost < 4 * terrain::diagonal_cost * terrain::max_side; cost *= 2) {
    candidates = candidates_within(origin, pools, cost);
  }

  const auto last =
      candidates.begin() + static_cast<std::ptrdiff_t>(std::min(first_look, candidates.size()));
  std::partial_sort(candidates.begin(), last, candidates.end());
  candidates.erase(last, candidates.end());
  return candidates;
}

/// The best candidate so far.
class Contest {
 public:
  Contest(const World& world, Site origin)
      : world_{&world}, ground_{ground_of(world)}, sources_{stands_for(ground_, origin)} {}

  void enter(const std::vector<Candidate>& candidates) {
    entered_ += candidates.size();

    std::vector<Spot> stands;
    std::vector<Tile> targets;
    for (const Candidate& candidate : candidates) {
      for (const Tile stand : stands_for(ground_, candidate.site)) {
        stands.push_back({stand, candidate.entity});
        targets.push_back(stand);
      }
    }
    if (targets.empty()) return;

    const path::Options options{.movement = settings_of(*world_).movement_class, .cutoff = cost_};
    const path::Nearest nearest = path::nearest(*world_, sources_, targets, options);
    if (nearest.found()) take_best(nearest, stands);
  }

  [[nodiscard]] Cost cost() const { return cost_; }

  [[nodiscard]] Pick result() const {
    Pick pick = best_;
    pick.charge += static_cast<std::uint32_t>(entered_ / candidates_per_charge);
    if (pick.entity) pick.charge += static_cast<std::uint32_t>(cost_ / cost_per_charge);
    return pick;
  }

 private:
  void take_best(const path::Nearest& nearest, const std::vector<Spot>& stands) {
    if (nearest.cost < cost_) best_ = {};
    cost_ = nearest.cost;

    for (const path::Match& match : nearest.matches) {
      for (const Spot& stand : stands) {
        if (stand.tile == match.target && stand.entity.id() < best_.entity.id()) {
          best_ = {stand.entity, match.source, match.target};
        }
      }
    }
  }

  const World* world_;
  terrain::Ground ground_;
  std::vector<Tile> sources_;
  Pick best_;
  Cost cost_ = path::no_cutoff;
  std::size_t entered_ = 0;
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
  Contest contest{world, origin};
  const std::vector<Candidate> first = likeliest(origin, pools);
  contest.enter(first);
  if (first.empty()) return contest.result();

  // The way to the best of those bounds how far off a better one can be.
  std::vector<Candidate> others = candidates_within(origin, pools, contest.cost());
  std::erase_if(others, [&](const Candidate& other) { return !(first.back() < other); });
  contest.enter(others);
  return contest.result();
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
