#include "jobs/planning.hpp"

#include "jobs/claims.hpp"
#include "jobs/hauling.hpp"
#include "jobs/reasons.hpp"
#include "jobs/searches.hpp"

namespace isotick::jobs {
namespace {

Pools on_offer(const Index& index, const NeedKey& key) {
  return key.need.is_ready ? pools_for_need(index, key) : Pools{};
}

Pools pools_for_haul(const Index& index, Entity job) {
  Pools pools;
  const Listing* listing = index.listings.find(job);
  if (listing == nullptr || !listing->need) return pools;

  for (const path::Region region : listing->regions) {
    for (const Pool& pool : on_offer(index, {{listing->owner, region}, *listing->need})) {
      pools.push_back(pool);
    }
  }
  return pools;
}

/// The first few of every line that has anything on offer, so that no line holds up another.
std::vector<Entity> next_to_plan(const Index& index, bool deliveries) {
  std::vector<Ticket> tickets;
  for (const auto& [key, hauls] : index.listings.waiting()) {
    if (key.need.is_for_item != deliveries) continue;

    std::size_t offers = 0;
    for (const Pool& pool : on_offer(index, key)) offers += pool.spots->size();

    const std::size_t count = std::min({offers, batch_size, hauls.line.size()});
    std::copy_n(hauls.line.begin(), count, std::back_inserter(tickets));
  }
  std::sort(tickets.begin(), tickets.end());
  tickets.erase(std::unique(tickets.begin(), tickets.end()), tickets.end());

  std::vector<Entity> jobs;
  jobs.reserve(tickets.size());
  for (const Ticket& ticket : tickets) jobs.push_back(Entity::from_id(ticket.job));
  return jobs;
}

bool has_offers(const World& /*world*/, const Index& index, Entity job) {
  return !pools_for_haul(index, job).empty();
}

Pick search_for_haul(const World& world, const Index& index, Entity job, Cost cutoff) {
  const Pools pools = pools_for_haul(index, job);

  // All that is on offer is in reach, so with one thing on offer there is nothing to search for.
  if (pools.size() == 1 && pools.front().spots->size() == 1) {
    Pick only;
    pools.front().spots->each_in(TileBox::everywhere(), [&](const Spot& spot) {
      only = {.entity = spot.entity, .to = spot.tile};
    });
    return only;
  }
  return pick_nearest(world, index.listings.find(job)->site, pools, cutoff);
}

bool is_still_on_offer(const World& /*world*/, const Index& index, Entity job, const Pick& pick) {
  const Pools pools = pools_for_haul(index, job);
  return std::any_of(pools.begin(), pools.end(), [&](const Pool& pool) {
    return pool.spots->contains({pick.to, pick.entity});
  });
}

void take_offer(World& world, Entity job, const Pick& pick) {
  if (pick.entity) {
    adopt_plan(world, job, pick.entity);
  } else {
    fail(world, job, Failure::NoRoute);
  }
}

bool plan(World& world, bool deliveries) {
  const auto next = [deliveries](const World& /*world*/, const Index& index) {
    return next_to_plan(index, deliveries);
  };
  const std::uint32_t budget = settings_of(world).search_budget;
  const std::uint32_t matched = world.singleton<JobTally>().spent_on_matching;
  const std::uint32_t allowance = std::min((budget + 1) / 2, budget - std::min(matched, budget));

  return run_searches(world, {.spent = &JobTally::spent_on_planning,
                              .allowance = allowance,
                              .next = next,
                              .is_seeking = has_offers,
                              .search = search_for_haul,
                              .is_to_be_had = is_still_on_offer,
                              .take = take_offer});
}

bool post_put_aways(World& world) {
  const std::vector<Entity> untidy = settled_index(world).stores.untidy().values();
  for (const Entity entity : untidy) {
    const Item* item = find_placed<Item>(world, entity);
    if (item != nullptr && !item->reserved_by) post_put_away(world, entity);
  }
  return !untidy.empty();
}

}  // namespace

bool plan_hauls(World& world) {
  const bool planned_deliveries = plan(world, true);
  const bool posted = post_put_aways(world);
  const bool planned_put_aways = plan(world, false);
  return planned_deliveries || posted || planned_put_aways;
}

}  // namespace isotick::jobs
