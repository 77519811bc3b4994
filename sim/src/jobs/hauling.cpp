#include "jobs/hauling.hpp"

#include "jobs/claims.hpp"
#include "jobs/index.hpp"
#include "jobs/posting.hpp"
#include "jobs/storage.hpp"
#include "jobs/supplies.hpp"

namespace isotick::jobs {
namespace {

/// Moves the item from a worker's hands to its tile, in the keeping of `storage` if there is one.
void put_down(World& world, Entity worker, Entity storage) {
  const Entity item = std::exchange(world.edit<Worker>(worker).carrying, {});
  change<Item>(world, item).holder = storage;
  world.add(item, path::Position{tile_of(world, worker)});
}

/// Takes a haul's item off the map and into its worker's hands, unless the game's observers of that
/// end the claim.
bool lift(World& world, Entity job, Entity worker, Entity item) {
  const Tile here = tile_of(world, item);
  change<Job>(world, job).step = JobStep::Carrying;
  change<Item>(world, item).holder = {};
  world.remove<path::Position>(item);

  const Job* claimed = world.find<Job>(job);
  if (claimed == nullptr || claimed->step != JobStep::Carrying) {
    if (world.has<Item>(item)) world.add(item, path::Position{here});
    return false;
  }

  world.edit<Worker>(worker).carrying = item;
  change<Item>(world, item).holder = worker;
  return true;
}

std::optional<Tile> nearest_stand(World& world, Tile from, Site site) {
  const std::vector<Tile> stands = stands_for(ground_of(world), site);
  if (stands.size() == 1) return stands.front();

  path::count_searches(world);
  const path::Nearest nearest =
      path::nearest(world, {&from, 1}, stands, {.movement = settings_of(world).movement_class});
  if (!nearest.found()) return std::nullopt;
  return nearest.matches.front().target;
}

}  // namespace

void post_put_away(World& world, Entity item) {
  post_job(world,
           {.kind = JobKind::Haul,
            .owner = owner_of(world, item),
            .at = tile_of(world, item),
            .posted_at = world.time()},
           Haul{.item = item});
}

void adopt_plan(World& world, Entity job, Entity item_or_storage) {
  Haul& haul = change<Haul>(world, job);
  if (!haul.is_delivery()) {
    haul.storage = item_or_storage;
    return;
  }

  haul.item = item_or_storage;
  const Entity put_away = std::exchange(change<Item>(world, haul.item).reserved_by, job);
  move_job(world, job, tile_of(world, haul.item));
  if (!put_away) return;

  world.edit<Haul>(put_away).item = {};
  world.destroy(put_away);
}

void drop_plan(World& world, Entity job) {
  if (!world.has<Haul>(job)) return;

  if (!world.get<Haul>(job).is_delivery()) {
    change<Haul>(world, job).storage = {};
    return;
  }
  free_hauled_item(world, job);
  if (const Job* parent = world.find<Job>(world.get<Job>(job).parent)) {
    move_job(world, job, parent->at);
  }
}

void free_hauled_item(World& world, Entity job) {
  if (!world.has<Haul>(job)) return;

  const Entity item = std::exchange(change<Haul>(world, job).item, {});
  if (item) change<Item>(world, item).reserved_by = {};
}

void detach_item(World& world, Entity item) {
  if (!world.has<Item>(item)) return;

  Item& detached = change<Item>(world, item);
  const Entity holder = std::exchange(detached.holder, {});
  const Worker* carrier = world.find<Worker>(holder);
  if (carrier != nullptr && carrier->carrying == item) world.edit<Worker>(holder).carrying = {};

  const Entity job = detached.reserved_by;
  const Haul* haul = world.find<Haul>(job);
  if (haul == nullptr) {
    detached.reserved_by = {};
    forget_delivery(world, job, item);
    release(world, job);
  } else if (haul->is_delivery()) {
    drop_plan(world, job);
    release(world, job);
  } else {
    free_hauled_item(world, job);
    world.destroy(job);
  }
}

void pick_up(World& world, Entity job) {
  const Entity worker = world.get<Job>(job).worker;
  const Entity item = world.get<Haul>(job).item;
  const Tile here = tile_of(world, worker);

  const std::optional<Site> destination = destination_of(world, job);
  const std::optional<Tile> stand =
      destination ? nearest_stand(world, here, *destination) : std::nullopt;
  if (!stand || !can_walk(world, here, *stand)) {
    release(world, job);
    return;
  }

  const ItemPickedUp picked_up{world.get<Item>(item).kind, item, here, worker};
  if (!lift(world, job, worker, item)) return;

  change<Job>(world, job).approach = *stand;
  send_to(world, worker, *stand);
  world.emit(picked_up);
}

void deliver(World& world, Entity job) {
  const Job& claimed = world.get<Job>(job);
  const Haul& haul = world.get<Haul>(job);

  // A put-away has room reserved. What does not fit in a workstation's input is laid beside it.
  const bool fits =
      !haul.is_delivery() || has_room_for(world, haul.storage, world.get<Item>(haul.item).kind);
  const Entity storage = fits ? haul.storage : Entity{};

  const JobCompleted completed{job, claimed.kind, claimed.at, claimed.owner, claimed.worker};
  const ItemDelivered delivered{.item = world.get<Item>(haul.item).kind,
                                .entity = haul.item,
                                .at = site_of(world, job).tile,
                                .worker = claimed.worker,
                                .to = haul.is_delivery() ? claimed.parent : storage};

  change<Job>(world, job).state = JobState::Complete;
  free_hauled_item(world, job);
  accept_delivery(world, claimed.parent, job, delivered.entity);
  put_down(world, delivered.worker, storage);

  world.emit(delivered);
  conclude(world, job, completed);
}

void drop_load(World& world, Entity worker) {
  const Worker* carrier = world.find<Worker>(worker);
  if (carrier == nullptr || !carrier->carrying) return;

  const Item& item = world.get<Item>(carrier->carrying);
  const ItemDropped dropped{item.kind, carrier->carrying, tile_of(world, worker), worker};
  if (item.reserved_by) move_job(world, item.reserved_by, dropped.at);

  put_down(world, worker, {});
  world.emit(dropped);
}

}  // namespace isotick::jobs
