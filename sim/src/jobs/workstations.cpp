#include "jobs/workstations.hpp"

#include "jobs/index.hpp"
#include "jobs/storage.hpp"

namespace isotick::jobs {
namespace {

/// The recipe that a workstation is to make another batch of, if any.
const Recipe* recipe_in_order(const World& world, Entity entity) {
  const Workstation* station = find_placed<Workstation>(world, entity);
  if (station == nullptr || station->batches == 0U) return nullptr;
  return find_recipe(world, station->recipe);
}

void post_batch(World& world, Entity station) {
  const Recipe* recipe = recipe_in_order(world, station);
  if (recipe == nullptr) return;

  Posting posting{.kind = JobKind::Craft,
                  .owner = owner_of(world, station),
                  .target = station,
                  .work_ticks = recipe->work_ticks};
  for (const Amount& input : recipe->inputs)
    posting.materials.push_back({{input.kind}, input.count});

  const Entity job = post(world, posting);
  if (world.has<Workstation>(station)) world.edit<Workstation>(station).job = job;
}

bool batch_is_wanted(const World& world, Entity job) {
  const Job& posted = world.get<Job>(job);
  return recipe_in_order(world, posted.target) != nullptr &&
         owner_of(world, posted.target) == posted.owner;
}

Result<> finish_batch(World& world, Entity job, Entity worker) {
  const Job& posted = world.get<Job>(job);
  const Recipe& recipe = *recipe_in_order(world, posted.target);

  Workstation& station = world.edit<Workstation>(posted.target);
  if (station.batches) --*station.batches;

  const Entity output = station.output;
  const ProcessCompleted done{posted.target, station.recipe, posted.at, posted.owner, worker};

  for (const Amount& amount : recipe.outputs) {
    for (std::uint32_t made = 0; made < amount.count && !recipe.game_spawns_outputs; ++made) {
      if (find_placed<Storage>(world, output)) {
        produce_into(world, output, done.owner, amount.kind);
      } else {
        produce(world, done.owner, done.at, amount.kind);
      }
    }
  }
  world.emit(done);
  return {};
}

}  // namespace

void tend_workstations(World& world) {
  if (world.count<Workstation>() == 0) return;

  for (const auto [entity, station] : world.each<Workstation>()) {
    const Job* job = world.find<Job>(station.job);
    if (job == nullptr) {
      post_batch(world, entity);
    } else if (station.batches == 0U || job->owner != owner_of(world, entity)) {
      world.destroy(station.job);
    }
  }
}

bool lacks_output_room(const World& world, const Stores& stores, const Job& job) {
  const Recipe* recipe = job.kind == JobKind::Craft ? recipe_in_order(world, job.target) : nullptr;
  if (recipe == nullptr || recipe->game_spawns_outputs) return false;

  const Entity output = world.get<Workstation>(job.target).output;
  const Storage* storage = find_placed<Storage>(world, output);
  if (storage == nullptr) return false;

  // An empty storage always counts as room, or a small one would stop the work for ever.
  const std::uint64_t held = stores.taken(output);
  std::uint64_t made = 0;
  for (const Amount& amount : recipe->outputs) made += amount.count;
  return held > 0 && held + made > storage->capacity;
}

JobRules craft_rules() {
  return {.stance = Stance::OnSite, .applies = batch_is_wanted, .finish = finish_batch};
}

Entity spawn_workstation(World& world, Owner owner, Tile at, Workstation workstation) {
  return world.spawn(Owned{owner}, path::Position{at}, std::move(workstation));
}

}  // namespace isotick::jobs
