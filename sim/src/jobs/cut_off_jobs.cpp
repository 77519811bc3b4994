#include "jobs/cut_off_jobs.hpp"

#include "jobs/index.hpp"

namespace isotick::jobs {
namespace {

/// Which places one owner's workers could still get to after an edit, once they had left any
/// pocket.
class Reach {
 public:
  Reach(const World& world, const Aftermath& aftermath, Owner owner)
      : world_{&world}, aftermath_{&aftermath}, index_{&look_up(world)}, owner_{owner} {
    if (const std::optional<Tile> refuge = aftermath.refuge()) {
      divided_ = region_at(world, *refuge);
    } else if (!aftermath.lost().empty()) {
      divided_ = region_at(world, aftermath.lost().front());
    }
    std::size_t in_the_rest = index_->crews.head_count({owner, divided_});

    for (const Aftermath::Part& part : aftermath.parts()) {
      std::size_t staying = 0;
      if (!part.is_pocket) {
        for (const Tile tile : part.tiles) staying += workers_on(world, owner, tile).size();
      }
      part_has_workers_.push_back(staying > 0);
      in_the_rest -= std::min(staying, in_the_rest);
    }
    rest_has_workers_ = in_the_rest > 0;
  }

  /// The jobs that the edit might bear on. Some may be named twice.
  [[nodiscard]] std::vector<Entity> jobs_in_doubt(Tile site) const {
    std::vector<Entity> jobs;
    const auto add_those_in = [&](const TileBox& box) {
      const auto add = [&](const Spot& spot) { jobs.push_back(spot.entity); };
      world_->cache<Sites>().each_job_in(box, add);
      index_->listings.destinations().each_in(box, add);
    };

    add_those_in(sites_near(site));

    std::size_t tiles = 0;
    for (const Aftermath::Part& part : aftermath_->parts()) tiles += part.tiles.size();

    // For a large part, it is quicker to doubt them all than to look round each tile.
    const EntitySet& all = index_->listings.in({owner_, divided_});
    if (!rest_has_workers_ || tiles > all.size()) {
      jobs.insert(jobs.end(), all.begin(), all.end());
      return jobs;
    }

    for (const Aftermath::Part& part : aftermath_->parts()) {
      for (const Tile tile : part.tiles) add_those_in(TileBox::around(tile, 1, 1));
    }
    return jobs;
  }

  [[nodiscard]] bool loses(Entity job) const {
    const Listing* listing = index_->listings.find(job);
    if (listing == nullptr || listing->owner != owner_ || !listing->is_reached) return false;

    const Job& posted = world_->get<Job>(job);
    const std::optional<Site> destination = destination_of(*world_, job);
    if (!destination) {
      const bool keeps_its_approach =
          posted.worker && is_stand_for(aftermath_->ground(), posted.approach, listing->site) &&
          side_with_workers(posted.approach);
      return !keeps_its_approach && !serves(listing->site, std::nullopt);
    }

    // Whatever is on the site itself moves aside, to where the job is finished from.
    const bool is_carried = posted.step == JobStep::Carrying;
    const Tile item_at = is_carried ? tile_of(*world_, posted.worker) : posted.at;
    if (!aftermath_->ground().standable(item_at)) return !serves(*destination, std::nullopt);

    const std::optional<Side> side = side_with_workers(item_at);
    return !side || !serves(*destination, side);
  }

 private:
  /// A region as it is now, and a part of it or its rest.
  using Side = std::pair<path::Region, std::optional<std::size_t>>;

  [[nodiscard]] bool serves(Site site, const std::optional<Side>& from) const {
    const terrain::Ground& after = aftermath_->ground();
    if (site.stance == Stance::OnSite && !after.standable(site.tile)) return true;

    const std::vector<Tile> stands = stands_for(after, site);
    return std::any_of(stands.begin(), stands.end(), [&](Tile stand) {
      const std::optional<Side> side = side_with_workers(stand);
      return side && (!from || side == from);
    });
  }

  [[nodiscard]] std::optional<Side> side_with_workers(Tile tile) const {
    if (const std::optional<std::size_t> part = aftermath_->part_of(tile)) {
      if (!part_has_workers_[*part]) return std::nullopt;
      return Side{divided_, part};
    }
    if (const path::Region region = region_at(*world_, tile); region != path::Region::None) {
      return side_in(region);
    }

    // The edit makes this tile standable, so it belongs with its neighbours.
    for (const terrain::Move& move : aftermath_->ground().moves(tile)) {
      if (const std::optional<Side> side = side_in(region_at(*world_, move.to))) return side;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Side> side_in(path::Region region) const {
    const bool has_workers =
        region == divided_ ? rest_has_workers_ : index_->crews.find({owner_, region}) != nullptr;
    if (!has_workers || region == path::Region::None) return std::nullopt;
    return Side{region, std::nullopt};
  }

  const World* world_;
  const Aftermath* aftermath_;
  const Index* index_;
  Owner owner_;
  path::Region divided_ = path::Region::None;  ///< Stays so for an edit that takes only air.
  std::vector<bool> part_has_workers_;
  bool rest_has_workers_ = false;
};

}  // namespace

Entity find_cut_off_job(const World& world, const Aftermath& aftermath, Entity job) {
  const Job& posted = world.get<Job>(job);
  const Reach reach{world, aftermath, posted.owner};

  std::vector<Entity> in_doubt = reach.jobs_in_doubt(posted.at);
  sort_by_id(in_doubt);

  Entity farthest;
  Cost greatest_distance = -1;
  for (const Entity other : in_doubt) {
    if (other == job || world.get<Job>(other).owner != posted.owner) continue;
    if (!is_worth_waiting_for(world, other)) continue;

    const Cost distance = terrain::octile_distance(posted.at, world.get<Job>(other).at);
    if (distance <= greatest_distance || !reach.loses(other)) continue;

    // To wait for a job that waits for this one would be for ever.
    if (with_all_it_awaits(world, other).contains(job)) continue;

    farthest = other;
    greatest_distance = distance;
  }
  return farthest;
}

EntitySet with_all_it_awaits(const World& world, Entity job) {
  std::vector<Entity> ahead{job};
  EntitySet met;
  while (!ahead.empty()) {
    const Entity next = ahead.back();
    ahead.pop_back();
    if (!world.has<Job>(next) || !met.insert(next)) continue;

    const std::vector<Entity>& children = world.get<Job>(next).children;
    ahead.insert(ahead.end(), children.begin(), children.end());
    if (const HeldBack* held = world.find<HeldBack>(next)) ahead.push_back(held->waits_for);
  }
  return met;
}

bool is_worth_waiting_for(const World& world, Entity job) {
  const Listing* listing = look_up(world).listings.find(job);
  if (listing == nullptr || !listing->is_reached) return false;
  if (listing->standing == Standing::Suspended) return false;

  const Haul* haul = world.find<Haul>(job);
  const HeldBack* held = world.find<HeldBack>(job);
  return (haul == nullptr || haul->is_planned()) &&
         (held == nullptr || held->reason != BlockReason::WouldStrand);
}

std::vector<Entity> workers_on(const World& world, Owner owner, Tile tile) {
  std::vector<Entity> things = path::things_at(world, tile);
  std::erase_if(things, [&](Entity thing) {
    return !world.has<Worker>(thing) || owner_of(world, thing) != owner;
  });
  return things;
}

}  // namespace isotick::jobs
