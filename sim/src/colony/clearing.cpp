#include "colony/clearing.hpp"

#include "colony/building.hpp"
#include "colony/marking.hpp"

namespace isotick::colony {
namespace {

using terrain::TileKind;
using Suits = bool (*)(const World&, Tile);

bool is_tree(const World& world, Tile tile) {
  return terrain::of(world).at(tile) == TileKind::Tree;
}

bool can_take_stairs(const World& world, Tile tile) {
  const terrain::Form form = terrain::of(world).ground().traits(tile).form;
  return form == terrain::Form::Solid || form == terrain::Form::Open;
}

std::vector<jobs::Amount> spoil_of(const World& world, Entity job) {
  const Tile site = world.get<jobs::Job>(job).at;
  if (is_tree(world, site)) return {{stock(world).log}};
  if (terrain::of(world).ground().open(site)) return {};
  return {{stock(world).stone}};
}

jobs::JobRules clearing_job(Suits suits, TileKind leaves) {
  return {.applies = [suits](const World& world,
                             Entity job) { return suits(world, world.get<jobs::Job>(job).at); },
          .leaves = [leaves](const World& /*world*/, Entity /*job*/) { return leaves; },
          .clears = true,
          .yields = spoil_of};
}

template <class Order>
void add_clearing_order(Rules& rules, std::string name, jobs::JobKind kind, Suits suits,
                        std::string_view wanted) {
  rules.command<Order>(
      std::move(name), [=](World& world, const Sender& sender, const Order& order) -> Result<> {
        const Marking marking{.wanted = wanted,
                              .suits = [&](Tile tile) { return suits(world, tile); },
                              .goes_by_kind = true};
        const auto tiles = tiles_to_mark(world, sender.owner, order.at, order.to, marking);
        if (!tiles) return tiles.error();

        for (const Tile tile : *tiles) {
          jobs::post(world,
                     {.kind = kind, .owner = sender.owner, .at = tile, .priority = order.priority});
        }
        return {};
      });
}

/// The log of a tree that lost its footing is for whoever dug that away.
void leave_fallen_log(World& world, const path::TileFell& fall) {
  Owner digger{};
  for (const Entity entity : jobs::jobs_at(world, fall.from.below())) {
    const jobs::Job& job = world.get<jobs::Job>(entity);
    if (job.state == jobs::JobState::Complete) digger = job.owner;
  }
  jobs::produce(world, digger, fall.to, stock(world).log);
}

}  // namespace

bool can_be_dug(const World& world, Tile tile) {
  return terrain::of(world).ground().solid(tile) || is_built_tile(world, tile);
}

void add_clearing_to(Rules& rules) {
  Registrar colony{rules};
  StockContent& content = rules.content<StockContent>();

  content.fell = colony.job("fell", clearing_job(is_tree, TileKind::Open));
  content.dig = colony.job("dig", clearing_job(can_be_dug, TileKind::Open));
  content.stairs = colony.job("stairs", clearing_job(can_take_stairs, TileKind::Stairs));

  add_clearing_order<Fell>(rules, "fell", content.fell, is_tree, "tree");
  add_clearing_order<Dig>(rules, "dig", content.dig, can_be_dug, "rock or wall");
  add_clearing_order<Stairs>(rules, "stairs", content.stairs, can_take_stairs, "rock or open tile");

  rules.on_event<path::TileFell>(leave_fallen_log);
}

}  // namespace isotick::colony
