#pragma once

#include <isotick/core/rng.hpp>
#include <isotick/world/rules.hpp>

#include "support/everything.hpp"

namespace isotick::test {

struct Age {
  std::uint8_t years = 0;
  std::optional<Fixed> weight;
};
ISOTICK_FIELDS(Age, years, weight);

struct Census {
  std::uint32_t births = 0;
};
ISOTICK_FIELDS(Census, births);

struct Breed {
  std::uint8_t count = 0;
};
ISOTICK_FIELDS(Breed, count);

struct Died {
  Entity animal;
};
ISOTICK_FIELDS(Died, animal);

/// Animals are born, grow old and die, by chance and in the middle of a loop over them.
inline Rules herd_rules() {
  Rules rules{"herd", 1};
  rules.component<Age>("age");
  rules.component<Everything>("everything");
  rules.singleton<Census>("census");
  rules.event<Died>("died");
  rules.on_add<Age>([](World& world, Entity) { ++world.edit_singleton<Census>().births; });

  rules.command<Breed>("breed", [](World& world, const Sender& sender, const Breed& order) {
    if (order.count == 0) return Result<>{Error{"breed at least one"}};
    for (int i = 0; i < order.count; ++i) world.spawn(Age{}, Owned{sender.owner});
    return Result<>{};
  });

  rules.system("live", [](World& world) {
    for (auto [animal, age] : world.edit<Age>()) {
      ++age.years;
      if (world.random("births").below(8) == 0) world.spawn(Age{}, everything_changed());
      if (world.random("deaths").below(8) != 0) continue;
      world.emit(Died{animal});
      world.destroy(animal);
    }
  });
  return rules;
}

inline void step_with(World& world, const std::vector<Order>& orders = {}, bool paused = false) {
  std::vector<Command> commands;
  commands.reserve(orders.size());
  for (const Order& order : orders) commands.push_back({.owner = Owner{3}, .action = order});
  world.step({world.tick(), commands, paused});
}

}  // namespace isotick::test
