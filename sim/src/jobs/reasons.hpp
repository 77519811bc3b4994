#pragma once

#include <cstdint>
#include <map>
#include <variant>

#include "jobs/index.hpp"

namespace isotick::jobs {

/// What the hauls of a line may be given: spare items, or storages with room.
[[nodiscard]] Pools pools_for_need(const Index& index, const NeedKey& key);

/// Works out block reasons on one frozen state, and remembers what it has traced.
class Reasoner {
 public:
  Reasoner(const World& world, const Index& index) : world_{&world}, index_{&index} {}

  [[nodiscard]] BlockReason reason_for(Entity job);

  /// Why the hauls in a line cannot be planned, or `None` if the first of them can.
  [[nodiscard]] BlockReason reason_for(const NeedKey& key) const;

 private:
  /// What the way to a job may lead through: a job that clears, or a region with no worker.
  using Passage = std::variant<const Listing*, Turf>;

  [[nodiscard]] BlockReason reason_out_of_reach(Entity job, const Listing& listing);
  [[nodiscard]] BlockReason shortage_for(const Listing& listing) const;
  [[nodiscard]] bool will_open(Passage start);

  /// Where a passage's answer is kept, and whether it is met for the first time.
  [[nodiscard]] std::pair<bool*, bool> answer_for(Passage passage);
  void add_passages_beside(const Listing& listing, std::vector<Passage>& passages) const;
  void add_passages_beside(Turf turf, std::vector<Passage>& passages) const;

  const World* world_;
  const Index* index_;
  std::uint64_t stamp_ = 0;  ///< Taken by the first trace.
  std::map<Turf, bool> turf_opens_;
  std::vector<Passage> ahead_;
  std::vector<bool*> met_;
};

}  // namespace isotick::jobs
