#include "colony/storekeeper.hpp"

#include <algorithm>

namespace isotick::colony {
namespace {

constexpr std::uint32_t greatest_want_of_storage = 1000;

std::optional<jobs::Want> want_storage(const World& world, Owner owner, Tile site) {
  const std::uint32_t homeless = jobs::stock_near(world, owner, site).homeless_items;
  if (homeless == 0) return std::nullopt;

  const std::uint32_t strength = 1 + std::min(homeless, greatest_want_of_storage);
  return jobs::Want{stock(world).storage, static_cast<std::int32_t>(strength)};
}

void furnish_storage(World& world, Entity built) {
  world.add(built, jobs::Storage{});
}

}  // namespace

void add_storekeeper_to(Rules& rules) {
  Registrar colony{rules};
  rules.content<StockContent>().storage = colony.buildable("storage", {.furnish = furnish_storage});
  colony.role("storekeeper", {.choose = want_storage});
}

}  // namespace isotick::colony
