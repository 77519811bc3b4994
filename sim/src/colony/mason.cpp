#include "colony/mason.hpp"

namespace isotick::colony {
namespace {

std::optional<jobs::Want> want_wall(const World& world, Owner owner, Tile site) {
  const jobs::Stock goods = jobs::stock_near(world, owner, site);
  if (goods.spare_items <= goods.missing_items) return std::nullopt;
  return jobs::Want{stock(world).wall, 1};
}

}  // namespace

void add_mason_to(Rules& rules) {
  Registrar colony{rules};
  StockContent& content = rules.content<StockContent>();

  const jobs::Material block{.any_of = {content.stone, content.log}};
  content.wall = colony.buildable("wall", {.materials = {block}, .tile = terrain::TileKind::Wall});
  colony.role("mason", {.choose = want_wall});
}

}  // namespace isotick::colony
