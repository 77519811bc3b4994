#include "jobs/listings.hpp"

namespace isotick::jobs {
namespace {

bool same_place(const Listing& a, const Listing& b) {
  return a.owner == b.owner && a.at == b.at && a.destination == b.destination &&
         a.regions == b.regions && a.is_reached == b.is_reached;
}

}  // namespace

void Listings::refile(const World& world, const Crews& crews, Stores& stores, Entity entity) {
  const auto filed = listings_.find(entity.id());
  const Listing* before = filed != listings_.end() ? &filed->second : nullptr;

  const Job* job = world.find<Job>(entity);
  std::optional<Listing> after;
  if (job != nullptr && job->state != JobState::Complete) {
    after = list_job(world, crews, entity, before);
  }

  const bool stays = before != nullptr && after && same_place(*before, *after);
  const bool looks_the_same =
      stays && before->clears == after->clears && before->is_front == after->is_front;

  if (before != nullptr) {
    withdraw_standing(entity, *before);
    if (!stays) withdraw_place(entity, *before);
    if (before->storage) stores.unbook(before->storage);
    if (before->clears && !looks_the_same) disturbances_.push_back(*before);
    if (!after) listings_.erase(filed);
  }
  if (!after) return;

  file_standing(entity, *after, crews);
  if (!stays) file_place(entity, *after);
  if (after->storage) stores.book(after->storage);
  if (after->clears && !looks_the_same) disturbances_.push_back(*after);

  refiled_.push_back(entity);
  listings_.insert_or_assign(entity.id(), std::move(*after));
}

void Listings::file_place(Entity job, const Listing& listing) {
  for (const path::Region region : listing.regions) by_turf_[{listing.owner, region}].insert(job);
  if (listing.destination) destinations_.insert({*listing.destination, job});
  if (!listing.is_reached) out_of_reach_.insert({listing.at, job});
}

void Listings::withdraw_place(Entity job, const Listing& listing) {
  for (const path::Region region : listing.regions) {
    const auto jobs = by_turf_.find({listing.owner, region});
    jobs->second.erase(job);
    if (jobs->second.empty()) by_turf_.erase(jobs);
  }
  if (listing.destination) destinations_.erase({*listing.destination, job});
  if (!listing.is_reached) out_of_reach_.erase({listing.at, job});
}

void Listings::file_standing(Entity job, const Listing& listing, const Crews& crews) {
  ++count_of(listing);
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

void Listings::withdraw_standing(Entity job, const Listing& listing) {
  --count_of(listing);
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
  const auto filed = listings_.find(job.id());
  if (filed != listings_.end()) filed->second.is_surveyed = false;
}

const Listing* Listings::find(Entity job) const {
  const auto filed = listings_.find(job.id());
  return filed != listings_.end() ? &filed->second : nullptr;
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
