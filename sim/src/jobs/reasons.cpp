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

BlockReason Reasoner::reason_for(const NeedKey& key) const {
  const bool can_haul = (index_->crews.qualifications(key.turf) & bit_of(JobKind::Haul)) != 0;
  const Stores& stores = index_->stores;

  if (key.need.is_for_item) {
    const bool is_there = can_haul && !stores.spare(key.turf, key.need.kinds).empty();
    return is_there ? BlockReason::None : BlockReason::NoMaterial;
  }

  const ItemKind& kind = key.need.kinds.front();
  if (can_haul && !stores.room(key.turf, kind).empty()) return BlockReason::None;
  return stores.is_stored_only_elsewhere(key.turf, kind) ? BlockReason::Unreachable
                                                         : BlockReason::NoFreeStorage;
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
    return will_open(job) ? BlockReason::WaitingItsTurn : BlockReason::Unreachable;

  std::vector<Passage> passages;
  add_passages_beside(listing, passages);
  const bool is_in_line = std::any_of(passages.begin(), passages.end(),
                                      [&](Passage passage) { return will_open(passage); });
  return is_in_line ? BlockReason::WaitingItsTurn : BlockReason::Unreachable;
}

/// Whether a chain of passages leads from this one to a job that is going to be done. Passages join
/// both ways, so the answer holds for every one met on the way.
bool Reasoner::will_open(Passage start) {
  if (const auto known = opens_.find(start); known != opens_.end()) return known->second;

  std::vector<Passage> ahead{start};
  std::vector<bool*> met;
  bool opens = false;

  for (std::size_t next = 0; next < ahead.size() && !opens; ++next) {
    const Passage passage = ahead[next];
    const Entity* job = std::get_if<Entity>(&passage);
    const Listing* listing = job != nullptr ? index_->listings.find(*job) : nullptr;
    if (listing != nullptr && listing->is_reached) {
      opens = listing->is_front;
      continue;
    }

    const auto [answer, is_new] = opens_.try_emplace(passage, false);
    opens = answer->second;
    if (!is_new) continue;

    met.push_back(&answer->second);
    if (listing != nullptr) {
      add_passages_beside(*listing, ahead);
    } else {
      add_passages_beside(std::get<Turf>(passage), ahead);
    }
  }

  for (bool* answer : met) *answer = opens;
  return opens;
}

void Reasoner::add_passages_beside(const Listing& listing, std::vector<Passage>& passages) const {
  const terrain::Ground ground = ground_of(*world_);
  world_->cache<Sites>().marks.each_in(TileBox::around(listing.at, 1, 1), [&](const Spot& spot) {
    if (!lays_bare(ground, spot.tile, listing.at)) return;

    const Listing* other = index_->listings.find(spot.entity);
    if (other != nullptr && other->clears && other->owner == listing.owner) {
      passages.emplace_back(spot.entity);
    }
  });

  for (const path::Region region : listing.regions) {
    passages.emplace_back(Turf{listing.owner, region});
  }
}

void Reasoner::add_passages_beside(Turf turf, std::vector<Passage>& passages) const {
  for (const Entity job : index_->listings.in(turf)) {
    if (index_->listings.find(job)->clears) passages.emplace_back(job);
  }
}

BlockReason evaluate_block(const World& world, Entity job) {
  return Reasoner{world, look_up(world)}.reason_for(job);
}

bool is_alert(const World& world, BlockReason reason) {
  return content_of(world).alerts.contains(reason);
}

}  // namespace isotick::jobs
