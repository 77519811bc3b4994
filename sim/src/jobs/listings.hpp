#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "jobs/listing.hpp"

namespace isotick::jobs {

/// The jobs of one tier in one turf that wait for a worker.
struct OpenJobs {
  Spots spots;
  SortedSet<Ticket> line;
};

struct NeedKey {
  Turf turf;
  Need need;

  auto operator<=>(const NeedKey&) const = default;
};

/// The hauls of one turf that wait for the same thing.
struct WaitingHauls {
  SortedSet<Ticket> line;
  std::optional<BlockReason> reviewed_as;
};

/// A place where a job that clears has come, gone or changed, as its neighbours may feel.
struct Disturbance {
  Owner owner{};
  Tile at;
  Regions regions;
};

/// The part of the `Index` that knows the jobs.
class Listings {
 public:
  /// Brings one entity up to date.
  void refile(const World& world, const Crews& crews, Stores& stores, Entity entity);

  /// Has the job's next `refile` look at the terrain again.
  void forget_regions(Entity job);

  /// Null for a job that is over.
  [[nodiscard]] const Listing* find(Entity job) const { return listings_.find(job); }

  /// A number that no `Listing::Marks` holds yet.
  [[nodiscard]] std::uint64_t new_stamp() const { return ++stamps_; }

  /// The jobs that can be worked from a region.
  [[nodiscard]] const EntitySet& in(Turf turf) const;

  /// Jobs that were refiled since the last call. Any other's reason depends only on its neighbours
  /// and its line.
  std::vector<Entity> take_refiled() { return std::exchange(refiled_, {}); }

  std::vector<Disturbance> take_disturbances() { return std::exchange(disturbances_, {}); }

  [[nodiscard]] bool has_news() const { return !refiled_.empty() || !disturbances_.empty(); }

  [[nodiscard]] const std::map<Turf, std::map<Tier, OpenJobs>>& open() const { return open_; }
  [[nodiscard]] const std::map<NeedKey, WaitingHauls>& waiting() const { return waiting_; }
  [[nodiscard]] std::map<NeedKey, WaitingHauls>& waiting() { return waiting_; }

  /// Hauls, by where they are bound.
  [[nodiscard]] const Spots& destinations() const { return destinations_; }
  [[nodiscard]] const Spots& out_of_reach() const { return out_of_reach_; }
  [[nodiscard]] const EntitySet& chores() const { return chores_; }
  [[nodiscard]] const EntitySet& polled() const { return polled_; }
  [[nodiscard]] const EntitySet& suspended() const { return suspended_; }
  [[nodiscard]] Workload workload(Owner owner) const;

 private:
  void refile_place(Entity job, const Listing& before, const Listing& after);
  void file_standing(Entity job, const Listing& listing, const Crews& crews, Stores& stores);
  void withdraw_standing(Entity job, const Listing& listing, Stores& stores);
  void disturb(const Listing& listing);
  std::uint32_t& count_of(const Listing& listing);

  Cards<Listing> listings_;
  std::map<Turf, EntitySet> by_turf_;
  std::map<Turf, std::map<Tier, OpenJobs>> open_;
  std::map<NeedKey, WaitingHauls> waiting_;
  std::map<Owner, Workload> workloads_;
  Spots destinations_;
  Spots out_of_reach_;
  EntitySet chores_;
  EntitySet polled_;
  EntitySet suspended_;
  std::vector<Entity> refiled_;
  std::vector<Disturbance> disturbances_;
  mutable std::uint64_t stamps_ = 0;
};

}  // namespace isotick::jobs
