#include "jobs/reasons.hpp"

#include <cstdlib>

#include "jobs/workstations.hpp"

namespace isotick::jobs {
namespace {

/// Whether clearing one of two neighbouring tiles may give an approach to the other. Tiles that
/// meet at a corner on one level are left out: an open tile between them is a passage itself.
bool lays_bare(const terrain::Ground& ground, Tile a, Tile b) {
  const int across = std::abs(a.x - b.x) + std::abs(a.y - b.y);
  if (across + std::abs(a.z - b.z) == 1) return true;
  return across == 1 && (ground.open({a.x, a.y, b.z}) || ground.open({b.x, b.y, a.z}));
}

bool waits_on_children(const World& world, Entity job) {
  if (!world.get<Job>(job).children.empty()) return true;

  const Supplies* supplies = world.find<Supplies>(job);
  return supplies != nullptr && std::any_of(supplies->each.begin(), supplies->each.end(),
                                            [](const Supply& supply) { return !supply.item; });
}

}  // namespace

BlockReason Reasoner::reason_for(Entity job) {
  const Listing* listing = index_->listings.find(job);
  if (listing == nullptr || listing->standing == Standing::Claimed) return BlockReason::None;
  if (!listing->is_reached) return reason_out_of_reach(job, *listing);

  const Job& posted = world_->get<Job>(job);
  const BlockReason shortage = shortage_for(*listing);
  if (shortage == BlockReason::Unreachable) return shortage;

  if (waits_on_children(*world_, job)) return BlockReason::WaitingOnChildren;
  if (posted.ready != true) return BlockReason::NotReady;
  if (!listing->is_manned) return BlockReason::NoQualifiedWorker;
  if (shortage != BlockReason::None) return shortage;
  if (lacks_output_room(*world_, index_->stores, posted)) return BlockReason::NoFreeStorage;
  if (const HeldBack* held = world_->find<HeldBack>(job)) return held->reason;
  return posted.state == JobState::Suspended ? BlockReason::Suspended : BlockReason::None;
}

Pools pools_for_need(const Index& index, const NeedKey& key) {
  if ((index.crews.qualifications(key.turf) & bit_of(JobKind::Haul)) == 0) return {};
  return key.need.is_for_item ? index.stores.spare(key.turf, key.need.kinds)
                              : index.stores.room(key.turf, key.need.kinds);
}

BlockReason Reasoner::reason_for(const NeedKey& key) const {
  if (!pools_for_need(*index_, key).empty()) return BlockReason::None;
  if (key.need.is_for_item) return BlockReason::NoMaterial;

  const bool is_cut_off = index_->stores.is_stored_only_elsewhere(key.turf, key.need.kinds);
  return is_cut_off ? BlockReason::Unreachable : BlockReason::NoFreeStorage;
}

BlockReason Reasoner::shortage_for(const Listing& listing) const {
  if (!listing.need) return BlockReason::None;

  BlockReason shortage = BlockReason::None;
  for (const path::Region region : listing.regions) {
    shortage = reason_for(NeedKey{{listing.owner, region}, *listing.need});
    if (shortage == BlockReason::None) break;
  }
  return shortage;
}

BlockReason Reasoner::reason_out_of_reach(Entity job, const Listing& listing) {
  const Haul* haul = world_->find<Haul>(job);
  if (haul != nullptr && haul->is_delivery() && !haul->storage) return BlockReason::WaitingOnParent;
  if (listing.clears)
    return will_open(&listing) ? BlockReason::WaitingItsTurn : BlockReason::Unreachable;

  std::vector<Passage> passages;
  add_passages_beside(listing, passages);
  const bool is_in_line = std::any_of(passages.begin(), passages.end(),
                                      [&](Passage passage) { return will_open(passage); });
  return is_in_line ? BlockReason::WaitingItsTurn : BlockReason::Unreachable;
}

/// Whether a chain of passages leads from this one to a job that is going to be done. Passages join
/// both ways, so the answer holds for every one met on the way.
bool Reasoner::will_open(Passage start) {
  ahead_.assign(1, start);
  met_.clear();
  bool opens = false;

  for (std::size_t next = 0; next < ahead_.size() && !opens; ++next) {
    const Passage passage = ahead_[next];
    const Listing* const* job = std::get_if<const Listing*>(&passage);
    if (job != nullptr && (*job)->is_reached) {
      opens = (*job)->is_front;
      continue;
    }

    const auto [answer, is_new] = answer_for(passage);
    opens = *answer;
    if (!is_new) continue;

    met_.push_back(answer);
    if (job != nullptr) {
      add_passages_beside(**job, ahead_);
    } else {
      add_passages_beside(std::get<Turf>(passage), ahead_);
    }
  }

  for (bool* answer : met_) *answer = opens;
  return opens;
}

std::pair<bool*, bool> Reasoner::answer_for(Passage passage) {
  if (const Turf* turf = std::get_if<Turf>(&passage)) {
    const auto [entry, is_new] = turf_opens_.try_emplace(*turf, false);
    return {&entry->second, is_new};
  }

  if (stamp_ == 0) stamp_ = index_->listings.new_stamp();
  Listing::Marks& marks = std::get<const Listing*>(passage)->marks;
  const bool is_new = std::exchange(marks.traced_in, stamp_) != stamp_;
  if (is_new) marks.opens = false;
  return {&marks.opens, is_new};
}

void Reasoner::add_passages_beside(const Listing& listing, std::vector<Passage>& passages) const {
  const terrain::Ground ground = ground_of(*world_);
  world_->cache<Sites>().marks.each_in(TileBox::around(listing.at, 1, 1), [&](const Spot& spot) {
    if (!lays_bare(ground, spot.tile, listing.at)) return;

    const Listing* other = index_->listings.find(spot.entity);
    if (other != nullptr && other->clears && other->owner == listing.owner) {
      passages.emplace_back(other);
    }
  });

  for (const path::Region region : listing.regions) {
    passages.emplace_back(Turf{listing.owner, region});
  }
}

void Reasoner::add_passages_beside(Turf turf, std::vector<Passage>& passages) const {
  for (const Entity job : index_->listings.in(turf)) {
    const Listing* listing = index_->listings.find(job);
    if (listing->clears) passages.emplace_back(listing);
  }
}

BlockReason evaluate_block(const World& world, Entity job) {
  return Reasoner{world, look_up(world)}.reason_for(job);
}

bool is_alert(const World& world, BlockReason reason) {
  return content_of(world).alerts.contains(reason);
}

}  // namespace isotick::jobs
