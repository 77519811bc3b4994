#include "jobs/review.hpp"

#include "jobs/reasons.hpp"

namespace isotick::jobs {
namespace {

struct Verdict {
  Entity job;
  BlockReason reason{};
};

JobState state_under(BlockReason reason) {
  if (reason == BlockReason::Suspended) return JobState::Suspended;
  return reason == BlockReason::None ? JobState::Calculating : JobState::Unclaimed;
}

/// Finds the jobs whose stored reason is out of date, and writes no state.
class Review {
 public:
  Review(const World& world, Index& index)
      : world_{&world},
        index_{&index},
        reasoner_{world, index},
        stamp_{index.listings.new_stamp()} {}

  std::vector<Verdict> verdicts() {
    for (const Entity job : index_->listings.take_refiled()) suspect(job);
    suspect_around(index_->listings.take_disturbances());
    suspect_changed_lines();
    suspect_batches();

    std::vector<Verdict> changed;
    for (std::size_t next = 0; next < suspects_.size();) judge(suspects_[next++], changed);

    std::sort(changed.begin(), changed.end(),
              [](const Verdict& a, const Verdict& b) { return a.job.id() < b.job.id(); });
    return changed;
  }

 private:
  void suspect(Entity job) {
    const Listing* listing = index_->listings.find(job);
    if (listing == nullptr || listing->standing == Standing::Claimed) return;
    if (std::exchange(listing->marks.suspected_in, stamp_) != stamp_) suspects_.push_back(job);
  }

  void suspect_out_of_reach_in(const TileBox& box) {
    index_->listings.out_of_reach().each_in(box, [&](const Spot& spot) { suspect(spot.entity); });
  }

  void suspect_around(const std::vector<Disturbance>& disturbances) {
    // After a large order it is cheaper to look at them all than to find each one's neighbours.
    if (!disturbances.empty() &&
        disturbances.size() * 2 >= index_->listings.out_of_reach().size()) {
      suspect_out_of_reach_in(TileBox::everywhere());
      suspects_all_out_of_reach_ = true;
    }
    for (const Disturbance& each : disturbances) suspect_around(each.owner, each.at, each.regions);
  }

  /// The jobs that may be waiting for one at this place to open their way.
  void suspect_around(Owner owner, Tile at, const Regions& regions) {
    if (suspects_all_out_of_reach_) return;
    suspect_out_of_reach_in(TileBox::around(at, 1, 1));

    for (const path::Region region : regions) {
      const Turf turf{owner, region};
      if (index_->crews.find(turf) != nullptr || !seen_turfs_.insert(turf).second) continue;
      for (const Entity job : index_->listings.in(turf)) suspect(job);
    }
  }

  void suspect_changed_lines() {
    for (auto& [key, hauls] : index_->listings.waiting()) {
      const BlockReason reason = reasoner_.reason_for(key);
      if (std::exchange(hauls.reviewed_as, reason) == reason) continue;
      for (const Ticket& ticket : hauls.line) suspect(Entity::from_id(ticket.job));
    }
  }

  /// A batch also depends on how full its output is, which no listing records.
  void suspect_batches() {
    if (world_->count<Workstation>() == 0) return;

    for (const auto row : world_->each<Workstation>()) {
      const Job* job = world_->find<Job>(row.value.job);
      if (job == nullptr || job->worker) continue;

      const bool waits_for_room = job->block_reason == BlockReason::NoFreeStorage;
      if (waits_for_room || row.value.output) suspect(row.value.job);
    }
  }

  void judge(Entity job, std::vector<Verdict>& changed) {
    const Job& posted = world_->get<Job>(job);
    const BlockReason reason = reasoner_.reason_for(job);
    if (reason == posted.block_reason && posted.state == state_under(reason)) return;

    changed.push_back({job, reason});
    const Listing& listing = *index_->listings.find(job);
    if (listing.clears && !listing.is_reached)
      suspect_around(listing.owner, listing.at, listing.regions);
  }

  const World* world_;
  Index* index_;
  Reasoner reasoner_;
  std::uint64_t stamp_;
  bool suspects_all_out_of_reach_ = false;
  std::vector<Entity> suspects_;
  std::set<Turf> seen_turfs_;
};

void store(World& world, const Verdict& verdict) {
  // An observer of an earlier verdict may have ended it.
  if (!world.has<Job>(verdict.job)) return;

  // No listing depends on the stored reason.
  Job& job = world.edit<Job>(verdict.job);
  if (job.state != state_under(verdict.reason)) touch(world, verdict.job);

  const BlockReason before = std::exchange(job.block_reason, verdict.reason);
  const bool was_suspended = job.state == JobState::Suspended;
  job.state = state_under(verdict.reason);
  if (was_suspended && job.state != JobState::Suspended) job.retries = 0;
  if (before == verdict.reason) return;

  if (verdict.reason == BlockReason::None) {
    world.emit(JobUnblocked{verdict.job, job.kind, job.at, job.owner});
  } else {
    const bool alert = is_alert(world, verdict.reason);
    world.emit(JobBlocked{verdict.job, job.kind, job.at, job.owner, verdict.reason, alert});
  }
}

}  // namespace

bool review_jobs(World& world) {
  const std::vector<Verdict> verdicts = Review{world, settled_index(world)}.verdicts();
  for (const Verdict& verdict : verdicts) store(world, verdict);
  return !verdicts.empty();
}

}  // namespace isotick::jobs
