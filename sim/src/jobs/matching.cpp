#include "jobs/matching.hpp"

#include "jobs/claims.hpp"
#include "jobs/reasons.hpp"
#include "jobs/searches.hpp"

namespace isotick::jobs {
namespace {

constexpr std::int64_t waits_per_priority = 10;

/// A tier's priority with its waiting counted in. The epoch that a job was posted in counts for
/// nothing, so that it gains no lead on one posted a moment later.
std::int64_t rank_of(const World& world, const Tier& tier) {
  const Tick epoch = world.time() / settings_of(world).patience_ticks;
  const Tick waits = epoch > tier.epoch ? epoch - tier.epoch - 1 : 0;
  return tier.priority * waits_per_priority +
         static_cast<std::int64_t>(std::min<Tick>(waits, INT32_MAX));
}

/// The idle workers and the jobs in line, of one turf, that have any use for one another.
struct Market {
  std::vector<std::pair<Tier, const OpenJobs*>> tiers;
  std::vector<const Squad*> squads;
  std::size_t jobs = 0;
  std::size_t urgent_jobs = 0;  ///< Of the highest rank.
  std::size_t workers = 0;
  std::uint64_t first_worker = UINT64_MAX;  ///< Orders markets, as regions cannot.

  /// How many jobs are to choose their worker now. A few urgent ones do so among many others, or
  /// each would go to whichever worker chose first, however far away.
  [[nodiscard]] std::size_t choosing_jobs() const {
    if (jobs <= workers) return jobs;
    return urgent_jobs < workers ? urgent_jobs : 0;
  }
};

Market market_of(const World& world, const Crew& crew, const std::map<Tier, OpenJobs>& tiers) {
  std::uint64_t wanted = 0;
  for (const auto& [tier, open] : tiers) wanted |= bit_of(tier.kind);

  Market market;
  std::uint64_t offered = 0;
  for (const auto& [qualifications, squad] : crew) {
    if (squad.idle.empty() || (qualifications & wanted) == 0) continue;

    offered |= qualifications;
    market.squads.push_back(&squad);
    market.workers += squad.idle.size();
    market.first_worker = std::min(market.first_worker, squad.idle_by_id.begin()->id());
  }

  std::int64_t highest = INT64_MIN;
  for (const auto& [tier, open] : tiers) {
    if ((offered & bit_of(tier.kind)) == 0) continue;

    market.tiers.emplace_back(tier, &open);
    market.jobs += open.line.size();

    const std::int64_t rank = rank_of(world, tier);
    if (rank > highest) market.urgent_jobs = 0;
    if (rank >= highest) market.urgent_jobs += open.line.size();
    highest = std::max(highest, rank);
  }
  return market;
}

std::vector<Entity> first_workers(const Market& market, std::size_t count) {
  std::vector<Entity> workers;
  for (const Squad* squad : market.squads) {
    std::copy_n(squad->idle_by_id.begin(), std::min(count, squad->idle.size()),
                std::back_inserter(workers));
  }

  sort_by_id(workers);
  workers.resize(std::min(count, workers.size()));
  return workers;
}

std::vector<Entity> first_jobs(const World& world, const Market& market, std::size_t count) {
  std::vector<Ticket> tickets;
  for (const auto& [tier, open] : market.tiers) {
    auto ticket = open->line.begin();
    for (std::size_t left = std::min(count, open->line.size()); left > 0; --left, ++ticket) {
      tickets.push_back({-rank_of(world, tier), ticket->posted_at, ticket->job});
    }
  }
  std::sort(tickets.begin(), tickets.end());
  tickets.resize(std::min(count, tickets.size()));

  std::vector<Entity> jobs;
  jobs.reserve(tickets.size());
  for (const Ticket& ticket : tickets) jobs.push_back(Entity::from_id(ticket.job));
  return jobs;
}

/// Each market gets an equal share of the batch, and they take turns to go first.
std::vector<Entity> next_to_match(const World& world, const Index& index, bool jobs_always_choose) {
  std::vector<Market> markets;
  for (const auto& [turf, tiers] : index.listings.open()) {
    const Crew* crew = index.crews.find(turf);
    Market market = crew != nullptr ? market_of(world, *crew, tiers) : Market{};
    if (market.workers > 0) markets.push_back(std::move(market));
  }
  if (markets.empty()) return {};

  std::sort(markets.begin(), markets.end(),
            [](const Market& a, const Market& b) { return a.first_worker < b.first_worker; });
  const auto turn = static_cast<std::ptrdiff_t>(world.time() % markets.size());
  std::rotate(markets.begin(), markets.begin() + turn, markets.end());

  const std::size_t share = std::max<std::size_t>(batch_size / markets.size(), 1);
  std::vector<Entity> jobs;
  std::vector<Entity> workers;
  for (const Market& market : markets) {
    const std::size_t choosing_jobs = jobs_always_choose ? market.jobs : market.choosing_jobs();
    const bool workers_choose = choosing_jobs == 0;
    const std::vector<Entity> some =
        workers_choose ? first_workers(market, share)
                       : first_jobs(world, market, std::min(share, choosing_jobs));
    std::vector<Entity>& seekers = workers_choose ? workers : jobs;
    seekers.insert(seekers.end(), some.begin(), some.end());
  }

  // Jobs go first, since one on the border of two regions looks at the workers of both.
  jobs.insert(jobs.end(), workers.begin(), workers.end());
  return jobs;
}

/// The idle workers that could take a job.
Pools pools_for_job(const Index& index, const Listing& listing) {
  Pools pools;
  if (listing.standing != Standing::InLine || listing.has_chore) return pools;

  for (const path::Region region : listing.regions) {
    const Crew* crew = index.crews.find({listing.owner, region});
    if (crew == nullptr) continue;

    for (const auto& [qualifications, squad] : *crew) {
      const bool is_qualified = (qualifications & bit_of(listing.tier.kind)) != 0;
      if (is_qualified && !squad.idle.empty()) pools.push_back({&squad.idle});
    }
  }
  return pools;
}

/// The jobs of the highest rank that a worker could take.
Pools pools_for_worker(const World& world, const Index& index, Entity entity) {
  Pools pools;
  const Worker* worker = find_placed<Worker>(world, entity);
  if (worker == nullptr || !is_free(world, worker->role)) return pools;

  const Turf turf{owner_of(world, entity), region_at(world, tile_of(world, entity))};
  const auto tiers = index.listings.open().find(turf);
  if (tiers == index.listings.open().end()) return pools;

  std::int64_t highest = INT64_MIN;
  for (const auto& [tier, open] : tiers->second) {
    const std::int64_t rank = rank_of(world, tier);
    if ((worker->qualifications & bit_of(tier.kind)) == 0 || rank < highest) continue;

    if (rank > highest) pools.clear();
    highest = rank;
    pools.push_back({&open.spots, rules_for(world, tier.kind).stance});
  }
  return pools;
}

Pools pools_for(const World& world, const Index& index, Entity seeker) {
  const Listing* listing = index.listings.find(seeker);
  return listing != nullptr ? pools_for_job(index, *listing)
                            : pools_for_worker(world, index, seeker);
}

bool has_partners(const World& world, const Index& index, Entity seeker) {
  return !pools_for(world, index, seeker).empty();
}

Pick search_for_partner(const World& world, const Index& index, Entity seeker, Cost cutoff) {
  const Pools pools = pools_for(world, index, seeker);
  const Listing* listing = index.listings.find(seeker);
  const Site origin = listing != nullptr ? listing->site : Site{tile_of(world, seeker)};

  if (!content_of(world).distance) return pick_nearest(world, origin, pools, cutoff);
  return pick_by_game_distance(world, origin, pools, listing != nullptr ? Entity{} : seeker);
}

bool is_still_unmatched(const World& world, const Index& index, Entity seeker, const Pick& pick) {
  const Listing* listing = index.listings.find(pick.entity);
  const Spot spot{listing != nullptr ? listing->at : pick.to, pick.entity};

  const Pools pools = pools_for(world, index, seeker);
  return std::any_of(pools.begin(), pools.end(),
                     [&](const Pool& pool) { return pool.spots->contains(spot); });
}

/// Claims the job, unless the game's observers have changed what the board last saw.
void pair_up(World& world, Entity job, Entity worker, Tile approach) {
  const Index& index = settled_index(world);
  const bool can_go = Reasoner{world, index}.reason_for(job) == BlockReason::None &&
                      !index.listings.find(job)->has_chore;
  if (can_go) claim(world, job, worker, approach);
}

}  // namespace

void match_workers(World& world) {
  // A worker that the game's distance function lets reach nothing would choose in vain for ever.
  // Then the jobs choose instead, and one that finds nobody fails, so the line always moves.
  bool jobs_always_choose = false;

  const auto next = [&](const World& seen, const Index& index) {
    return next_to_match(seen, index, jobs_always_choose);
  };
  const auto take = [&](World& changing, Entity seeker, const Pick& pick) {
    const bool is_job = changing.has<Job>(seeker);
    if (pick.entity && is_job) {
      pair_up(changing, seeker, pick.entity, pick.from);
    } else if (pick.entity) {
      pair_up(changing, pick.entity, seeker, pick.to);
    } else if (is_job) {
      fail(changing, seeker, Failure::NoRoute);
    } else {
      jobs_always_choose = true;
    }
  };

  const std::uint32_t budget = settings_of(world).search_budget;
  const std::uint32_t planned = world.singleton<JobTally>().spent_on_planning;
  run_searches(world, {.spent = &JobTally::spent_on_matching,
                       .allowance = std::max(budget - std::min(planned, budget), budget / 2),
                       .is_thread_safe = !content_of(world).distance,
                       .next = next,
                       .is_seeking = has_partners,
                       .search = search_for_partner,
                       .is_to_be_had = is_still_unmatched,
                       .take = take});
}

}  // namespace isotick::jobs
