// A game that extends the colony: a well, a mill and an oven turn wheat into bread for hungry
// workers. It has a component, a command, a job kind and a role of its own.
//
//   bakery run bakery.toml --events

#include <isotick/cli/main.hpp>
#include <isotick/colony/colony.hpp>

using namespace isotick;
using terrain::Tile;

struct Hunger {
  Fixed level;  ///< At 1, it is time to eat.
  std::uint32_t meals = 0;
};
ISOTICK_FIELDS(Hunger, level, meals);

/// Grows wheat on a tile.
struct Sow {
  Tile at;
};
ISOTICK_FIELDS(Sow, at);

void add_hunger(Rules& rules) {
  rules.component<Hunger>("hunger");
  rules.on_add<jobs::Worker>([](World& world, Entity worker) { world.add(worker, Hunger{}); });

  rules.system("get_hungry", [](World& world) {
    for (auto [worker, hunger] : world.edit<Hunger>()) {
      hunger.level += Fixed::ratio(1, 2000);
      if (hunger.level >= 1 && world.time() % 100 == 0) jobs::wake(world, worker);
    }
  });

  rules.figure("meals", [](const World& world) {
    std::uint64_t meals = 0;
    for (const auto [worker, hunger] : world.each<Hunger>()) meals += hunger.meals;
    return integer_value(meals);
  });
}

void add_farming(Rules& rules, const jobs::ItemKind& wheat) {
  const auto harvest = [wheat](const World&, Entity) {
    return std::vector{jobs::Amount{wheat, 4}};
  };
  const jobs::JobKind farm = colony::add_to(rules).job(
      "farm", {.work_ticks = 200, .stance = jobs::Stance::OnSite, .yields = harvest});

  const auto sow = [farm](World& world, const Sender& sender, const Sow& order) -> Result<> {
    if (!path::ground(world).standable(order.at)) return Error{"nothing can grow there"};
    if (jobs::mark_at(world, sender.owner, order.at)) return Error{"that tile is marked already"};

    jobs::post(world, {.kind = farm, .owner = sender.owner, .at = order.at});
    return {};
  };
  rules.command<Sow>("sow", sow);
}

/// A loaf of the worker's owner that nobody has claimed, and that the worker can get to.
Entity spare_loaf(const World& world, Entity worker, const jobs::ItemKind& bread) {
  const Tile from = world.get<path::Position>(worker).tile;
  const Owner owner = world.get<Owned>(worker).owner;

  for (const auto [loaf, item] : world.each<jobs::Item>()) {
    if (item.kind != bread || item.reserved_by || !world.owns(owner, loaf)) continue;

    const auto* position = world.find<path::Position>(loaf);
    if (position != nullptr && path::reachable(world, from, position->tile)) return loaf;
  }
  return {};
}

/// The diner's role: walks a hungry worker to some bread, and says whether it has eaten.
bool dine(World& world, Entity worker, const jobs::ItemKind& bread) {
  if (world.get<Hunger>(worker).level < 1) return false;

  const Entity loaf = spare_loaf(world, worker, bread);
  if (!loaf) return false;

  const Tile table = world.get<path::Position>(loaf).tile;
  if (world.get<path::Position>(worker).tile != table) {
    path::walk_to(world, worker, table);
    jobs::hold(world, worker, 1000);  // The end of the trip wakes it sooner.
    return false;
  }

  world.destroy(loaf);
  Hunger& hunger = world.edit<Hunger>(worker);
  hunger = {.level = 0, .meals = hunger.meals + 1};
  return true;
}

Rules bakery_rules() {
  Rules rules{"bakery", 1};
  auto colony = colony::add_to(rules);

  const auto wheat = colony.item("wheat");
  const auto water = colony.item("water");
  const auto flour = colony.item("flour");
  const auto bread = colony.item("bread");
  colony.recipe("draw", {.outputs = {{water, 1}}, .work_ticks = 40});
  colony.recipe("grind", {.inputs = {{wheat, 2}}, .outputs = {{flour, 2}}, .work_ticks = 80});
  colony.recipe("bake", {.inputs = {{flour, 2}, {water, 1}}, .outputs = {{bread, 3}}});

  add_hunger(rules);
  add_farming(rules, wheat);
  colony.role("diner", {.manage = [bread](World& world, Entity worker) {
                return dine(world, worker, bread);
              }});
  return rules;
}

int main(int argc, char** argv) {
  return cli::main(bakery_rules(), argc, argv);
}
