#include "jobs/sites.hpp"

namespace isotick::jobs {

Sites::Sites(const World& world) {
  for (const auto [entity, job] : world.each<Job>()) {
    add(entity, job);
    if (world.has<HeldBack>(entity)) held_back.insert({job.at, entity});
  }
}

void Sites::add(Entity entity, const Job& job) {
  (job.kind == JobKind::Haul ? hauls : marks).insert({job.at, entity});
}

void Sites::remove(Entity entity, const Job& job) {
  (job.kind == JobKind::Haul ? hauls : marks).erase({job.at, entity});
}

terrain::Ground ground_of(const World& world) {
  return path::ground(world, settings_of(world).movement_class);
}

path::Region region_at(const World& world, Tile tile) {
  return path::region_of(world, tile, settings_of(world).movement_class);
}

bool can_walk(const World& world, Tile from, Tile to) {
  return path::reachable(world, from, to, settings_of(world).movement_class);
}

std::vector<Tile> stands_for(const terrain::Ground& ground, Site site) {
  if (site.stance == Stance::Beside) return ground.approaches(site.tile);
  if (ground.standable(site.tile)) return {site.tile};
  return {};
}

bool is_stand_for(const terrain::Ground& ground, Tile tile, Site site) {
  if (site.stance == Stance::Beside) return ground.is_approach(tile, site.tile);
  return tile == site.tile && ground.standable(tile);
}

std::optional<Site> destination_of(const World& world, Entity job) {
  const Haul* haul = world.find<Haul>(job);
  if (haul == nullptr) return std::nullopt;
  if (find_placed<Storage>(world, haul->storage)) return Site{tile_of(world, haul->storage)};

  const Job* parent = world.find<Job>(world.get<Job>(job).parent);
  if (parent == nullptr) return std::nullopt;
  return Site{parent->at, rules_for(world, parent->kind).stance};
}

Site site_of(const World& world, Entity job) {
  const Haul* haul = world.find<Haul>(job);
  if (haul != nullptr && !world.has<path::Position>(haul->item)) {
    if (const std::optional<Site> destination = destination_of(world, job)) return *destination;
  }

  const Job& posted = world.get<Job>(job);
  return {posted.at, rules_for(world, posted.kind).stance};
}

std::vector<Entity> jobs_in(const World& world, Tile low, Tile high) {
  std::vector<Entity> jobs;
  world.cache<Sites>().each_job_in({low, high},
                                   [&](const Spot& spot) { jobs.push_back(spot.entity); });
  sort_by_id(jobs);
  return jobs;
}

Entity mark_at(const World& world, Owner owner, Tile tile) {
  Entity mark;
  world.cache<Sites>().marks.each_in({tile, tile}, [&](const Spot& spot) {
    if (!mark && world.get<Job>(spot.entity).owner == owner) mark = spot.entity;
  });
  return mark;
}

}  // namespace isotick::jobs
