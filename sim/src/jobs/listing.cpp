#include "jobs/listing.hpp"

namespace isotick::jobs {
namespace {

Regions survey(const World& world, Site site) {
  Regions regions;
  each_likely_stand(ground_of(world), site, [&](Tile stand) {
    const path::Region region = region_at(world, stand);
    if (region != path::Region::None && !regions.contains(region)) regions.push_back(region);
  });
  return regions;
}

Standing standing_of(const Job& job) {
  switch (job.state) {
    case JobState::Claimed:
      return Standing::Claimed;
    case JobState::Calculating:
      return Standing::InLine;
    case JobState::Suspended:
      return Standing::Suspended;
    default:
      return Standing::Blocked;
  }
}

std::optional<Need> need_of(const World& world, KindLists& kinds, const Job& job,
                            const Haul& haul) {
  if (haul.is_planned() || job.state == JobState::Suspended) return std::nullopt;
  if (haul.is_delivery()) return Need{true, job.ready == true, kinds.number(haul.wanted)};

  const Item* item = world.find<Item>(haul.item);
  if (item == nullptr) return std::nullopt;
  return Need{false, job.ready == true, kinds.number(item->kind)};
}

bool lacks_a_delivery(const World& world, Entity job) {
  const Supplies* supplies = world.find<Supplies>(job);
  return supplies != nullptr &&
         std::any_of(supplies->each.begin(), supplies->each.end(),
                     [](const Supply& supply) { return !supply.haul && !supply.item; });
}

}  // namespace

bool claim_holds(const World& world, Entity job) {
  const Job& claimed = world.get<Job>(job);
  if (!claimed.worker) return true;

  return is_stand_for(ground_of(world), claimed.approach, site_of(world, job)) &&
         can_walk(world, tile_of(world, claimed.worker), claimed.approach);
}

bool plan_holds(const World& world, const Crews& crews, Entity job) {
  const Haul* haul = world.find<Haul>(job);
  if (haul == nullptr || !haul->is_planned()) return true;

  if (!world.has<path::Position>(haul->item)) return true;

  const Job& posted = world.get<Job>(job);

  const path::Region region = region_at(world, posted.at);
  const std::optional<Site> destination = destination_of(world, job);
  if (!destination || crews.find({posted.owner, region}) == nullptr) return false;

  return survey(world, *destination).contains(region);
}

Listing list_job(const World& world, const Crews& crews, KindLists& kinds, Entity job,
                 const Listing* before) {
  const Job& posted = world.get<Job>(job);
  const JobRules& rules = rules_for(world, posted.kind);

  Listing listing{
      .owner = posted.owner,
      .at = posted.at,
      .site = site_of(world, job),
      .tier = {posted.kind, posted.priority, posted.posted_at / settings_of(world).patience_ticks},
      .ticket = {-posted.priority, posted.posted_at, job.id()},
      .standing = standing_of(posted)};

  const bool is_known = before != nullptr && before->is_surveyed && before->site == listing.site;
  listing.regions = is_known ? before->regions : survey(world, listing.site);
  for (const path::Region region : listing.regions) {
    const Crew* crew = crews.find({posted.owner, region});
    listing.is_reached |= crew != nullptr;
    listing.is_manned |= (qualifications_of(crew) & bit_of(posted.kind)) != 0;
  }

  if (const Haul* haul = world.find<Haul>(job)) {
    if (const auto destination = destination_of(world, job))
      listing.destination = destination->tile;
    if (listing.is_reached) listing.need = need_of(world, kinds, posted, *haul);
    if (listing.standing == Standing::InLine && !haul->is_planned()) {
      listing.standing = Standing::Blocked;
    }
    if (!haul->is_delivery()) listing.storage = haul->storage;
  }

  const HeldBack* held = world.find<HeldBack>(job);
  const bool would_strand = held != nullptr && held->reason == BlockReason::WouldStrand;
  listing.clears = rules.clears && listing.standing != Standing::Suspended;
  listing.is_front = listing.clears && listing.is_manned && posted.ready == true && !would_strand;
  listing.is_polled = rules.ready && rules.polled && !posted.worker;
  listing.has_chore = !posted.ready.has_value() || !claim_holds(world, job) ||
                      !plan_holds(world, crews, job) || lacks_a_delivery(world, job);
  return listing;
}

}  // namespace isotick::jobs
