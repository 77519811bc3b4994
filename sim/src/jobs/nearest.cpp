#include "jobs/nearest.hpp"

#include <cstdlib>

namespace isotick::jobs {
namespace {

constexpr Cost first_look = 4 * terrain::straight_cost;
constexpr Cost first_margin = terrain::diagonal_cost;
constexpr Cost whole_map = terrain::max_side * terrain::diagonal_cost;
constexpr Cost unit_of_charge = 12 * terrain::straight_cost;
constexpr std::size_t tiles_per_charge = 64;
constexpr std::size_t many_candidates = 24;

/// By how many tiles two stands may be nearer than their sites.
int slack_between(Stance a, Stance b) {
  return (a == Stance::Beside ? 1 : 0) + (b == Stance::Beside ? 1 : 0);
}

/// No way between a tile to work one site from and a tile to work the other from is shorter.
Cost least_distance(Site a, Site b) {
  const int slack = slack_between(a.stance, b.stance);
  const Tile apart{std::max(std::abs(a.tile.x - b.tile.x) - slack, 0),
                   std::max(std::abs(a.tile.y - b.tile.y) - slack, 0)};
  return terrain::octile_distance({}, apart);
}

/// Visits the candidates that may be within `cost` of the origin. Of those on one tile only the
/// first can win, so the others are left out.
template <class Visit>
void each_within(Site origin, const Pools& pools, Cost cost, Visit visit) {
  for (const Pool& pool : pools) {
    const Cost tiles = cost / terrain::straight_cost + slack_between(origin.stance, pool.stance);
    const auto reach = static_cast<std::int32_t>(std::min<Cost>(tiles, terrain::max_side));

    pool.spots->first_on_each_tile(TileBox::around(origin.tile, reach), [&](const Spot& spot) {
      const Site site{spot.tile, pool.stance};
      const Cost at_least = least_distance(origin, site);
      if (at_least <= cost) visit(Candidate{at_least, spot.entity, site});
    });
  }
}

/// A search covers an area, until it is long enough to go by tables.
std::uint32_t charge_for(Cost distance) {
  const Cost counted = std::min(distance, unit_of_charge * far_charge);
  const Cost area = counted * counted / (unit_of_charge * unit_of_charge);
  return static_cast<std::uint32_t>(std::min<Cost>(area, far_charge));
}

/// The candidates met so far. Those that could win have the tiles that they are used from.
class Field {
 public:
  Field(const World& world, Site origin, const Pools& pools)
      : world_{&world},
        ground_{ground_of(world)},
        origin_{origin},
        pools_{&pools},
        sources_{stands_for(ground_, origin)} {
    ahead_.reserve(usual_count);
    targets_.reserve(usual_count);
    entities_.reserve(usual_count);
  }

  /// No candidate is nearer than this. Nothing if there is none within the limit.
  [[nodiscard]] std::optional<Cost> least_distance_to_any(Cost limit) {
    look(first_look);
    if (!ahead_.empty()) return std::min_element(ahead_.begin(), ahead_.end())->at_least;

    // A wider look may take in a whole forest, so it keeps nothing.
    std::optional<Cost> least;
    for (Cost cost = first_look; !least && cost < limit;) {
      cost += std::max(cost / 2, 2 * first_look);
      each_within(origin_, *pools_, cost, [&](const Candidate& candidate) {
        least = std::min(least.value_or(cost), candidate.at_least);
      });
    }
    return least;
  }

  /// The nearest, if it is within the bound, which is greater than the last.
  [[nodiscard]] Pick search(Cost bound) {
    admit(bound);
    const path::Options options{.movement = settings_of(*world_).movement_class, .cutoff = bound};
    const path::Nearest nearest = path::nearest(*world_, sources_, targets_, options);

    Pick best;
    for (const path::Match& match : nearest.matches) {
      for (std::size_t number = 0; number < targets_.size(); ++number) {
        if (targets_[number] == match.target && entities_[number].id() < best.entity.id()) {
          best = {entities_[number], match.source, match.target};
        }
      }
    }
    charge_ += static_cast<std::uint32_t>(admitted_ / candidates_per_charge);
    best.charge += charge_ + charge_for(nearest.cost);
    return best;
  }

  /// How many candidates may be within a bound that is greater than the last.
  [[nodiscard]] std::size_t count_within(Cost bound) {
    if (bound > seen_within_) look(bound);
    return admitted_ + std::count_if(ahead_.begin(), ahead_.end(),
                                     [&](const Candidate& each) { return each.at_least <= bound; });
  }

  /// Whether most of the candidates that are yet to be admitted lie lower than the origin.
  [[nodiscard]] bool lies_below() const {
    const auto is_lower = [&](const Candidate& each) { return each.site.tile.z < origin_.tile.z; };
    return 2 * std::count_if(ahead_.begin(), ahead_.end(), is_lower) > std::ssize(ahead_);
  }

  /// The nearest, if it is among the first `most_tiles` that a walk from the origin comes to.
  [[nodiscard]] Pick feel_around(std::size_t most_tiles) {
    const path::Options options{.movement = settings_of(*world_).movement_class};
    Pick best;
    Cost best_cost = path::no_cutoff;
    std::size_t tiles = 0;

    const auto look_from = [&](Tile tile, Cost cost) {
      if (cost > best_cost) return false;
      if (const Entity found = first_used_from(tile); found.id() < best.entity.id()) {
        best = {.entity = found, .from = sources_.front(), .to = tile};
        best_cost = cost;
      }
      return ++tiles < most_tiles || best.entity;
    };
    path::flood(*world_, sources_, look_from, options);
    charge_ += static_cast<std::uint32_t>(tiles / tiles_per_charge);
    if (!best.entity) return {};

    if (sources_.size() > 1) {
      best.from = path::route_to_any(*world_, best.to, sources_, options).tiles.back();
    }
    best.charge += charge_;
    return best;
  }

 private:
  /// The lowest id of the candidates that can be used from a tile, or none.
  [[nodiscard]] Entity first_used_from(Tile tile) const {
    Entity first;
    for (const Pool& pool : *pools_) {
      const std::int32_t reach = slack_between(Stance::OnSite, pool.stance);
      pool.spots->first_on_each_tile(TileBox::around(tile, reach, reach), [&](const Spot& spot) {
        const bool is_first = spot.entity.id() < first.id();
        if (is_first && is_stand_for(ground_, tile, {spot.tile, pool.stance})) first = spot.entity;
      });
    }
    return first;
  }

  void look(Cost cost) {
    each_within(origin_, *pools_, cost, [this](const Candidate& candidate) {
      if (candidate.at_least > seen_within_) ahead_.push_back(candidate);
    });
    seen_within_ = cost;
  }

  void admit(Cost bound) {
    if (bound > seen_within_) look(bound);

    const auto first = std::partition(ahead_.begin(), ahead_.end(),
                                      [&](const Candidate& each) { return each.at_least > bound; });
    for (auto candidate = first; candidate != ahead_.end(); ++candidate) {
      ++admitted_;
      each_likely_stand(ground_, candidate->site,
                        [this](Tile stand) { targets_.push_back(stand); });
      entities_.resize(targets_.size(), candidate->entity);
    }
    ahead_.erase(first, ahead_.end());
  }

  static constexpr std::size_t usual_count = 24;

  const World* world_;
  terrain::Ground ground_;
  Site origin_;
  const Pools* pools_;
  std::vector<Tile> sources_;

  std::uint32_t charge_ = 0;  ///< For the work of every round so far.
  Cost seen_within_ = -1;
  std::vector<Candidate> ahead_;  ///< Seen, and not yet admitted.
  std::size_t admitted_ = 0;
  std::vector<Tile> targets_;
  std::vector<Entity> entities_;  ///< One for each target.
};

}  // namespace

Pick pick_nearest(const World& world, Site origin, const Pools& pools, Cost cutoff) {
  std::size_t count = 0;
  for (const Pool& pool : pools) count += pool.spots->size();

  Field field{world, origin, pools};
  const Cost limit = std::min(cutoff, whole_map);
  const Cost least = field.least_distance_to_any(limit).value_or(limit);

  // What is near in a straight line may be far on foot, so each search is cut off where candidates
  // that it was not given could start to win.
  for (Cost margin = first_margin + least / 8; least + margin < limit; margin *= 3) {
    const std::size_t candidates = field.count_within(least + margin);
    if (candidates == count) break;

    // From a cave under a forest, there are fewer tiles on the way out than trees overhead.
    if (candidates > many_candidates && margin > least && !field.lies_below()) {
      if (const Pick pick = field.feel_around(8 * candidates); pick.entity) return pick;
    }
    if (const Pick pick = field.search(least + margin); pick.entity) return pick;
  }
  return field.search(cutoff);
}

}  // namespace isotick::jobs
