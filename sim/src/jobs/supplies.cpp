#include "jobs/supplies.hpp"

#include "jobs/index.hpp"
#include "jobs/posting.hpp"

namespace isotick::jobs {
namespace {

Entity input_storage_for(const World& world, const Job& job) {
  const Workstation* station = world.find<Workstation>(job.target);
  const bool has_input = job.kind == JobKind::Craft && station != nullptr &&
                         find_placed<Storage>(world, station->input) != nullptr;
  return has_input ? station->input : Entity{};
}

Entity find_in_stock(const World& world, const std::vector<Entity>& stock, Owner owner,
                     const Supply& supply) {
  for (const Entity entity : stock) {
    const Item* item = find_placed<Item>(world, entity);
    if (item != nullptr && !item->reserved_by && admits(supply.any_of, item->kind) &&
        owner_of(world, entity) == owner) {
      return entity;
    }
  }
  return {};
}

}  // namespace

void require_materials(World& world, Entity job, const std::vector<Material>& materials) {
  Supplies supplies;
  for (const Material& material : materials) {
    ISOTICK_ASSERT(!material.any_of.empty(), "a material must name a kind of item");
    ISOTICK_ASSERT(material.count <= max_items_per_job - supplies.each.size(),
                   "a job may use at most 1024 items");
    supplies.each.insert(supplies.each.end(), material.count, Supply{material.any_of});
  }
  if (supplies.each.empty()) return;

  world.add(job, std::move(supplies));
  touch(world, job);
}

void order_missing_materials(World& world, Entity job) {
  if (!world.has<Supplies>(job)) return;

  const Entity input = input_storage_for(world, world.get<Job>(job));
  const std::vector<Entity> stock = contents(world, input);

  // Posting calls the game's observers, which may end the job.
  for (std::size_t slot = 0; world.has<Supplies>(job); ++slot) {
    const std::vector<Supply>& supplies = world.get<Supplies>(job).each;
    if (slot == supplies.size()) break;
    if (supplies[slot].haul || supplies[slot].item) continue;

    const Job& parent = world.get<Job>(job);
    if (const Entity item = find_in_stock(world, stock, parent.owner, supplies[slot])) {
      change<Item>(world, item).reserved_by = job;
      change<Supplies>(world, job).each[slot].item = item;
      continue;
    }

    const Entity haul = post_job(world,
                                 {.kind = JobKind::Haul,
                                  .owner = parent.owner,
                                  .at = parent.at,
                                  .priority = parent.priority,
                                  .posted_at = parent.posted_at,
                                  .parent = job},
                                 Haul{.wanted = supplies[slot].any_of, .storage = input});
    if (world.has<Job>(haul)) change<Supplies>(world, job).each[slot].haul = haul;
  }
}

void accept_delivery(World& world, Entity job, Entity haul, Entity item) {
  if (!world.has<Supplies>(job)) return;

  for (Supply& supply : change<Supplies>(world, job).each) {
    if (supply.haul != haul) continue;

    supply.haul = {};
    supply.item = item;
    change<Item>(world, item).reserved_by = job;
  }
}

void forget_delivery(World& world, Entity job, Entity haul_or_item) {
  if (!world.has<Supplies>(job)) return;

  for (Supply& supply : change<Supplies>(world, job).each) {
    if (supply.haul == haul_or_item) supply.haul = {};
    if (supply.item == haul_or_item) supply.item = {};
  }
}

std::vector<Entity> free_materials(World& world, Entity job) {
  std::vector<Entity> items = delivered_materials(world, job);
  for (const Entity item : items) change<Item>(world, item).reserved_by = {};

  world.remove<Supplies>(job);
  return items;
}

std::vector<Entity> delivered_materials(const World& world, Entity job) {
  std::vector<Entity> items;
  if (const Supplies* supplies = world.find<Supplies>(job)) {
    for (const Supply& supply : supplies->each) {
      if (supply.item) items.push_back(supply.item);
    }
  }
  return items;
}

}  // namespace isotick::jobs
