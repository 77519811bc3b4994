#include "jobs/handover.hpp"

#include "jobs/cut_off_jobs.hpp"
#include "jobs/hauling.hpp"
#include "jobs/reasons.hpp"
#include "jobs/supplies.hpp"

namespace isotick::jobs {
namespace {

bool is_any_material_wanted(const Index& index) {
  const auto& lines = index.listings.waiting();
  return std::any_of(lines.begin(), lines.end(),
                     [](const auto& line) { return line.first.need.is_for_item; });
}

/// Whether the job is a delivery that can find no item, and could fetch this one.
bool is_starved_of(const World& world, Entity job, Entity item) {
  const Index& index = look_up(world);
  const Listing* listing = index.listings.find(job);
  const Item* found = find_placed<Item>(world, item);
  if (listing == nullptr || found == nullptr || !listing->need) return false;

  const Turf turf{owner_of(world, item), region_at(world, tile_of(world, item))};
  const bool can_fetch = turf.owner == listing->owner &&
                         (index.crews.qualifications(turf) & bit_of(JobKind::Haul)) != 0 &&
                         listing->regions.contains(turf.region);

  return can_fetch && admits(index.stores.kinds[listing->need->kinds], found->kind) &&
         Reasoner{world, index}.reason_for(job) == BlockReason::NoMaterial;
}

bool hand_over(World& world, Entity job, Entity awaited) {
  const std::vector<Entity> items = delivered_materials(world, job);
  if (items.empty()) return false;

  bool has_given = false;
  const EntitySet ahead = with_all_it_awaits(world, awaited);
  for (const Entity item : items) {
    const auto delivery = std::find_if(
        ahead.begin(), ahead.end(), [&](Entity each) { return is_starved_of(world, each, item); });
    if (delivery == ahead.end()) continue;

    detach_item(world, item);
    adopt_plan(world, *delivery, item);
    has_given = true;
  }
  return has_given;
}

}  // namespace

bool hand_over_materials(World& world) {
  if (world.count<HeldBack>() == 0 || !is_any_material_wanted(settled_index(world))) return false;

  bool has_given = false;
  for (const auto [job, held] : world.each<HeldBack>()) {
    if (held.reason != BlockReason::WouldCutOffJobs) continue;
    if (hand_over(world, job, held.waits_for)) has_given = true;
  }
  return has_given;
}

}  // namespace isotick::jobs
