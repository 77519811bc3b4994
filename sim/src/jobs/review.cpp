#include "jobs/review.hpp"

#include <unordered_set>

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
      : world_{&world}, index_{&index}, reasoner_{world, index} {}

  std::vector<Verdict> verdicts() {
    for (const Entity job : index_->listings.take_refiled()) suspect(job);
    for (const Listing& listing : index_->listings.take_disturbances()) suspect_around(listing);
    suspect_changed_lines();
    suspect_batches();

    std::vector<Verdict> changed;
    while (!suspects_.empty()) {
      const Entity job = suspects_.back();
      suspects_.pop_back();
      judge(job, changed);
    }

    std::sort(changed.begin(), changed.end(),
              [](const Verdict& a, const Verdict& b) { return a.job.id() < b.job.id(); });
    return changed;
  }

 private:
  void suspect(Entity job) {
    if (seen_.insert(job.id()).second) suspects_.push_back(job);
  }

  /// The jobs that may be waiting for this one to open their way.
  void suspect_around(const Listing& listing) {
    index_->listings.out_of_reach().each_in(TileBox::around(listing.at, 1, 1),
                                            [&](const Spot& spot) { suspect(spot.entity); });

    for (const path::Region region : listing.regions) {
      const Turf turf{listing.owner, region};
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
    const Listing* listing = index_->listings.find(job);
    if (listing == nullptr || listing->standing == Standing::Claimed) return;

    const Job& posted = world_->get<Job>(job);
    const BlockReason reason = reasoner_.reason_for(job);
    if (reason == posted.block_reason && posted.state == state_under(reason)) return;

    changed.push_back({job, reason});
    if (listing->clears && !listing->is_reached) suspect_around(*listing);
  }

  const World* world_;
  Index* index_;
  Reasoner reasoner_;
  std::vector<Entity> suspects_;
  std::unordered_set<std::uint64_t> seen_;
  std::set<Turf> seen_turfs_;
};

void store(World& world, const Verdict& verdict) {
  // An observer of an earlier verdict may have ended it.
  if (!world.has<Job>(verdict.job)) return;

  Job& job = change<Job>(world, verdict.job);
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
