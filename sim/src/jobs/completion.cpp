#include "jobs/completion.hpp"

#include "jobs/claims.hpp"
#include "jobs/index.hpp"
#include "jobs/posting.hpp"
#include "jobs/stranding.hpp"
#include "jobs/supplies.hpp"

namespace isotick::jobs {
namespace {

void use_up_materials(World& world, Entity job) {
  for (const Entity entity : free_materials(world, job)) {
    const Item* item = world.find<Item>(entity);
    if (item == nullptr) continue;

    const ItemUsed used{item->kind, entity, job};
    world.destroy(entity);
    world.emit(used);
  }
}

/// The nearest tile may be one that is about to be shut off, and the worker's own is known not to
/// be.
void move_things_aside(World& world, Tile site, terrain::TileKind becomes, Tile worker_at) {
  if (ground_of(world).imagining(site, becomes).open(site)) return;

  for (const Entity thing : path::things_at(world, site)) {
    if (world.has<path::Position>(thing) && can_walk(world, site, worker_at)) {
      path::place(world, thing, worker_at);
    }
  }
}

void cancel_other_marks(World& world, Entity job, Tile site) {
  for (const Entity other : world.cache<Sites>().marks.entities_at(site)) {
    const Job* mark = world.find<Job>(other);
    if (other != job && mark != nullptr && rules_for(world, mark->kind).leaves)
      world.destroy(other);
  }
}

/// Where the yield lands, unless the worker could not fetch it from there.
Tile place_for_yield(const World& world, Tile site, Tile worker_at) {
  const Tile landing = path::landing(world, site);
  const Tile feet = path::landing(world, worker_at);
  const bool is_at_hand = ground_of(world).move_cost(feet, landing).has_value();
  return is_at_hand || can_walk(world, feet, landing) ? landing : feet;
}

}  // namespace

void try_to_complete(World& world, Entity job) {
  Job& claimed = world.edit<Job>(job);
  claimed.step = JobStep::Finishing;

  const JobCompleted completed{job, claimed.kind, claimed.at, claimed.owner, claimed.worker};
  const Tile worker_at = claimed.approach;
  const JobRules& rules = rules_for(world, claimed.kind);

  const auto becomes = rules.leaves ? rules.leaves(world, job) : std::nullopt;
  if (becomes && !clear_the_site(world, job, *becomes)) return;
  const std::vector<Amount> yields =
      rules.yields ? rules.yields(world, job) : std::vector<Amount>{};

  const bool makes_items = !yields.empty() || claimed.kind == JobKind::Craft;
  if (makes_items && world.count<Item>() >= settings_of(world).most_items) {
    fail(world, job, Failure::TooManyItems);
    return;
  }

  // Complete already, so that it is not cancelled by its own effects.
  change<Job>(world, job).state = JobState::Complete;
  if (rules.finish && !rules.finish(world, job, completed.worker)) {
    if (!world.has<Job>(job)) return;

    Job& refused = change<Job>(world, job);
    refused.state = refused.worker ? JobState::Claimed : JobState::Unclaimed;
    fail(world, job, Failure::Refused);
    return;
  }

  use_up_materials(world, job);
  if (becomes) {
    move_things_aside(world, completed.at, *becomes, worker_at);
    cancel_other_marks(world, job, completed.at);
    terrain::set_tile(world, completed.at, *becomes);
  }

  for (const Amount& amount : yields) {
    const Tile at = place_for_yield(world, completed.at, worker_at);
    for (std::uint32_t made = 0; made < amount.count; ++made) {
      produce(world, completed.owner, at, amount.kind);
    }
  }
  conclude(world, job, completed);
}

}  // namespace isotick::jobs
