#include "jobs/listings.hpp"

namespace isotick::jobs {
namespace {

/// Is filed under no place.
const Listing nowhere{.is_reached = true};

bool same_place(const Listing& a, const Listing& b) {
  return a.owner == b.owner && a.at == b.at && a.destination == b.destination &&
         a.regions == b.regions && a.is_reached == b.is_reached;
}

/// False wherever several regions are involved, since it is filed only in those that have workers.
bool same_standing(const Listing& a, const Listing& b) {
  return a.regions.size() <= 1 && a.standing == b.standing && a.tier == b.tier &&
         a.ticket == b.ticket && a.need == b.need && a.storage == b.storage &&
         a.has_chore == b.has_chore && a.is_polled == b.is_polled;
}

}  // namespace

void Listings::refile(const World& world, const Crews& crews, Stores& stores, Entity entity) {
  const Listing* before = listings_.find(entity);
  const Job* job = world.find<Job>(entity);
  const bool is_open = job != nullptr && job->state != JobState::Complete;
  if (before == nullptr && !is_open) return;

  std::optional<Listing> after;
  if (is_open) after = list_job(world, crews, stores.kinds, entity, before);

  const bool stays = before != nullptr && after && same_place(*before, *after);
  const bool stands = stays && same_standing(*before, *after);
  const bool looks_the_same =
      stays && before->clears == after->clears && before->is_front == after->is_front;

  if (!stays) refile_place(entity, before != nullptr ? *before : nowhere, after ? *after : nowhere);

  if (before != nullptr) {
    if (!stands) withdraw_standing(entity, *before, stores);
    if (!looks_the_same) disturb(*before);
  }
  if (!after) {
    listings_.erase(entity);
    return;
  }

  if (!stands) file_standing(entity, *after, crews, stores);
  if (!looks_the_same) disturb(*after);
  if (after->standing != Standing::Claimed) refiled_.push_back(entity);
  listings_.put(entity, std::move(*after));
}

void Listings::disturb(const Listing& listing) {
  if (listing.clears) disturbances_.push_back({listing.owner, listing.at, listing.regions});
}

void Listings::refile_place(Entity job, const Listing& before, const Listing& after) {
  if (before.owner != after.owner || before.regions != after.regions) {
    for (const path::Region region : before.regions) {
      const auto jobs = by_turf_.find({before.owner, region});
      jobs->second.erase(job);
      if (jobs->second.empty()) by_turf_.erase(jobs);
    }
    for (const path::Region region : after.regions) by_turf_[{after.owner, region}].insert(job);
  }

  if (before.destination != after.destination) {
    if (before.destination) destinations_.erase({*before.destination, job});
    if (after.destination) destinations_.insert({*after.destination, job});
  }

  if (!before.is_reached) out_of_reach_.erase({before.at, job});
  if (!after.is_reached) out_of_reach_.insert({after.at, job});
}

void Listings::file_standing(Entity job, const Listing& listing, const Crews& crews,
                             Stores& stores) {
  ++count_of(listing);
  if (listing.storage) stores.book(listing.storage);
  if (listing.has_chore) chores_.insert(job);
  if (listing.is_polled) polled_.insert(job);
  if (listing.standing == Standing::Suspended) suspended_.insert(job);

  for (const path::Region region : listing.regions) {
    const Turf turf{listing.owner, region};
    if (crews.find(turf) == nullptr) continue;

    if (listing.need) waiting_[{turf, *listing.need}].line.insert(listing.ticket);
    if (listing.standing == Standing::InLine) {
      OpenJobs& open = open_[turf][listing.tier];
      open.spots.insert({listing.at, job});
      open.line.insert(listing.ticket);
    }
  }
}

void Listings::withdraw_standing(Entity job, const Listing& listing, Stores& stores) {
  --count_of(listing);
  if (listing.storage) stores.unbook(listing.storage);
  if (listing.has_chore) chores_.erase(job);
  if (listing.is_polled) polled_.erase(job);
  if (listing.standing == Standing::Suspended) suspended_.erase(job);

  for (const path::Region region : listing.regions) {
    const Turf turf{listing.owner, region};

    if (listing.need) {
      const auto waiting = waiting_.try_emplace({turf, *listing.need}).first;
      waiting->second.line.erase(listing.ticket);
      if (waiting->second.line.empty()) waiting_.erase(waiting);
    }
    if (listing.standing == Standing::InLine) {
      std::map<Tier, OpenJobs>& tiers = open_[turf];
      OpenJobs& open = tiers[listing.tier];
      open.spots.erase({listing.at, job});
      open.line.erase(listing.ticket);
      if (open.line.empty()) tiers.erase(listing.tier);
      if (tiers.empty()) open_.erase(turf);
    }
  }
}

std::uint32_t& Listings::count_of(const Listing& listing) {
  Workload& counts = workloads_[listing.owner];
  if (listing.standing == Standing::Claimed) return counts.claimed;
  return listing.standing == Standing::InLine ? counts.in_line : counts.blocked;
}

void Listings::forget_regions(Entity job) {
  if (Listing* listing = listings_.find(job)) listing->is_surveyed = false;
}

const EntitySet& Listings::in(Turf turf) const {
  static const EntitySet none;
  const auto jobs = by_turf_.find(turf);
  return jobs != by_turf_.end() ? jobs->second : none;
}

Workload Listings::workload(Owner owner) const {
  const auto counts = workloads_.find(owner);
  return counts != workloads_.end() ? counts->second : Workload{};
}

}  // namespace isotick::jobs
