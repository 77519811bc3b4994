#include "jobs/checks.hpp"
#include "jobs/reasons.hpp"

namespace isotick::jobs {
namespace {

Error fault(Entity entity, const std::string& words) {
  return {"entity " + to_string(entity) + " " + words};
}

/// The links checked on load put each item in at most one place. This adds that those in storage
/// fit there, together with those on their way.
Result<> check_storage(const World& world) {
  std::map<Entity, std::uint32_t> taken;
  for (const auto [entity, item] : world.each<Item>()) {
    if (!item.holder || !world.has<path::Position>(entity)) continue;

    const Storage* storage = world.find<Storage>(item.holder);
    if (storage == nullptr) return fault(entity, "is held by what is neither worker nor storage");
    if (!admits(storage->accepts, item.kind)) return fault(entity, "is in the wrong storage");
    ++taken[item.holder];
  }

  for (const auto [entity, haul] : world.each<Haul>()) {
    if (!haul.is_delivery() && world.has<Storage>(haul.storage)) ++taken[haul.storage];
  }

  for (const auto& [storage, count] : taken) {
    if (count > world.get<Storage>(storage).capacity) return fault(storage, "is overbooked");
  }
  return {};
}

bool has_chores(const Index& index) {
  return !index.listings.chores().empty() || !index.stores.chores().empty() ||
         !index.stores.untidy().empty();
}

/// Whether the board has had its turn since anything changed. It has not in a paused tick, or where
/// a game's system ran after it.
bool board_is_up_to_date(const World& world, const Index& index) {
  const auto& lines = index.listings.waiting();
  const auto is_reviewed = [&](const auto& line) {
    return line.second.reviewed_as == Reasoner{world, index}.reason_for(line.first);
  };
  return !index.listings.has_news() && !has_chores(index) &&
         std::all_of(lines.begin(), lines.end(), is_reviewed);
}

/// Compares the stored reasons with those of an index built afresh, which a missed waking cannot
/// have misled.
Result<> check_reasons(const World& world) {
  const Index& kept = look_up(world);
  Index fresh{world};
  fresh.catch_up(world, true);

  Reasoner by_kept{world, kept};
  Reasoner by_fresh{world, fresh};
  const bool is_up_to_date = board_is_up_to_date(world, kept);

  for (const auto [entity, job] : world.each<Job>()) {
    const BlockReason reason = by_fresh.reason_for(entity);
    if (reason != by_kept.reason_for(entity)) {
      return fault(entity,
                   "has a reason that the board has not heard of; was a component edited "
                   "in place, where it should have been added again?");
    }
    if (is_up_to_date && job.kind != JobKind::Craft && reason != job.block_reason) {
      return fault(entity, "has a stored block reason that is out of date");
    }
  }
  if (kept.listings.chores().values() != fresh.listings.chores().values() ||
      kept.stores.chores().values() != fresh.stores.chores().values() ||
      kept.stores.untidy().values() != fresh.stores.untidy().values()) {
    return Error{"the board has missed a lapsed claim or plan, or a loose item"};
  }
  return {};
}

/// So a colony that is left alone does all that can be done.
Result<> check_nobody_idles(const World& world) {
  const Index& index = look_up(world);
  const JobTally& tally = world.singleton<JobTally>();
  const bool is_spent =
      tally.spent_on_planning + tally.spent_on_matching >= settings_of(world).search_budget;
  if (is_spent || tally.changed_after_matching || !board_is_up_to_date(world, index)) return {};

  for (const auto& [turf, tiers] : index.listings.open()) {
    for (const auto& [qualifications, squad] : *index.crews.find(turf)) {
      for (const auto& [tier, open] : tiers) {
        if ((qualifications & bit_of(tier.kind)) == 0) continue;

        for (const Entity worker : squad.idle_by_id) {
          if (world.get<Worker>(worker).due_at <= world.time()) continue;
          return fault(worker, "is idle beside a job that it could do");
        }
      }
    }
  }
  return {};
}

}  // namespace

void add_invariants_to(Rules& rules) {
  rules.invariant("nothing is stored or reserved beyond what fits", check_storage);
  rules.invariant("every open job says why it is not being done", check_reasons);
  rules.invariant("all that can be done is being done", check_nobody_idles);
}

}  // namespace isotick::jobs
