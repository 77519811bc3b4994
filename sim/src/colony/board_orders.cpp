#include "colony/board_orders.hpp"

#include "colony/marking.hpp"

namespace isotick::colony {
namespace {

/// The sender's jobs in an order's box. It is an error if there are none.
template <class Order>
Result<std::vector<Entity>> jobs_under(const World& world, const Sender& sender, const Order& order,
                                       bool with_hauls) {
  const Result<OrderArea> area = area_of(world, order.at, order.to);
  if (!area) return area.error();

  std::vector<Entity> found = jobs::jobs_in(world, area->low, area->high);
  std::erase_if(found, [&](Entity entity) {
    const jobs::Job& job = world.get<jobs::Job>(entity);
    return job.owner != sender.owner || (!with_hauls && job.kind == jobs::JobKind::Haul);
  });

  if (found.empty()) return Error{"there is no job of yours " + in_words(*area)};
  return found;
}

Result<> cancel_jobs(World& world, const Sender& sender, const Cancel& order) {
  const Result<std::vector<Entity>> found = jobs_under(world, sender, order, false);
  if (!found) return found.error();

  for (const Entity job : *found) jobs::cancel(world, job);
  return {};
}

Result<> retry_jobs(World& world, const Sender& sender, const Retry& order) {
  const Result<std::vector<Entity>> found = jobs_under(world, sender, order, true);
  if (!found) return found.error();

  for (const Entity job : *found) jobs::retry(world, job);
  return {};
}

Result<> prioritise_jobs(World& world, const Sender& sender, const SetPriority& order) {
  const Result<std::vector<Entity>> found = jobs_under(world, sender, order, true);
  if (!found) return found.error();

  for (const Entity job : *found) jobs::set_priority(world, job, order.priority);
  return {};
}

/// The sender's entity on a tile that has this component, or none.
template <class T>
Entity own_thing_at(const World& world, const Sender& sender, Tile tile) {
  for (const Entity thing : path::things_at(world, tile)) {
    if (world.has<T>(thing) && world.owns(sender.owner, thing)) return thing;
  }
  return {};
}

Result<> place_storage(World& world, const Sender& sender, const PlaceStorage& order) {
  ISOTICK_TRY(area_of(world, order.at, std::nullopt));

  const std::string place = to_string(order.at);
  if (!terrain::of(world).ground().standable(order.at)) {
    return Error{"a storage needs a tile that can be stood on, and " + place + " is not one"};
  }
  if (own_thing_at<jobs::Storage>(world, sender, order.at)) {
    return Error{"there is a storage of yours at " + place + " already"};
  }
  if (order.capacity == 0) return Error{"a storage needs a capacity of at least 1"};

  jobs::Storage storage{.capacity = order.capacity};
  for (const jobs::ItemKind& asked : order.accepts) {
    const Result<jobs::ItemKind> kind = jobs::item_named(world, asked.text);
    if (!kind) return kind.error();
    storage.accepts.push_back(*kind);
  }

  jobs::spawn_storage(world, sender.owner, order.at, std::move(storage));
  return {};
}

Result<> order_batches(World& world, const Sender& sender, const Craft& order) {
  ISOTICK_TRY(area_of(world, order.at, std::nullopt));

  const Entity station = own_thing_at<jobs::Workstation>(world, sender, order.at);
  if (!station) return Error{"there is no workstation of yours at " + to_string(order.at)};

  world.edit<jobs::Workstation>(station).batches = order.batches;
  return {};
}

}  // namespace

void add_board_orders_to(Rules& rules) {
  rules.command<Cancel>("cancel", cancel_jobs);
  rules.command<Retry>("retry", retry_jobs);
  rules.command<SetPriority>("set_priority", prioritise_jobs);
  rules.command<PlaceStorage>("place_storage", place_storage);
  rules.command<Craft>("craft", order_batches);
}

}  // namespace isotick::colony
