// Registration, and the queries that need no search.

#include <algorithm>

#include <isotick/path/queries.hpp>

#include "path/navigator.hpp"

namespace isotick::path {

void add_queries_to(Rules& rules) {
  constexpr std::uint32_t version = 1;

  terrain::add_to(rules);
  if (rules.add_area("routes", version)) add_movement_class(rules, "ordinary", {});
}

MovementClass add_movement_class(Rules& rules, std::string name, std::vector<KindWeight> weights) {
  add_queries_to(rules);

  Bytes identity;
  for (const KindWeight& entry : weights) {
    const auto kind = static_cast<std::uint8_t>(entry.kind);
    ISOTICK_ASSERT(kind < rules.kinds<terrain::TileKind>().size() &&
                       terrain::tile_table(rules)[entry.kind].form <= terrain::Form::Stairs,
                   "movement class " + name + " may weigh only open kinds of tile");
    ISOTICK_ASSERT(entry.weight <= terrain::max_weight, "movement class " + name +
                                                            " has a weight over the limit of " +
                                                            std::to_string(terrain::max_weight));
    identity.push_back(kind);
    identity.push_back(entry.weight);
  }

  rules.part("movement class " + name, static_cast<std::uint64_t>(hash_bytes(identity)));
  rules.content<detail::QuerySettings>().classes.push_back(std::move(weights));
  return rules.kind<MovementClass>(std::move(name));
}

terrain::Ground ground(const World& world, MovementClass movement) {
  return world.cache<detail::Navigator>().ground(movement);
}

void prepare(const World& world, MovementClass movement) {
  world.cache<detail::Navigator>().network(movement);
}

Region region_of(const World& world, Tile tile, MovementClass movement) {
  const detail::Network& network = detail::network_of(world, movement);
  return Region{network.region(network.graph.find(tile))};
}

std::uint32_t region_size(const World& world, Region region, MovementClass movement) {
  return detail::network_of(world, movement).regions.size(static_cast<std::uint32_t>(region));
}

bool reachable(const World& world, Tile from, Tile to, MovementClass movement) {
  const detail::Network& network = detail::network_of(world, movement);
  const std::uint32_t region = network.region(network.graph.find(from));
  return region != 0 && region == network.region(network.graph.find(to));
}

std::optional<std::vector<Area>> relabelled_since(const World& world, std::uint64_t& cursor,
                                                  MovementClass movement) {
  const auto relabelled = detail::network_of(world, movement).regions.relabelled_since(cursor);
  if (!relabelled) return std::nullopt;

  std::vector<Area> areas;
  areas.reserve(relabelled->size());
  for (const detail::Bounds& box : *relabelled) {
    areas.push_back({box.left, box.top, box.right, box.bottom});
  }
  return areas;
}

std::vector<Tile> largest_region(const World& world, MovementClass movement) {
  const detail::Network& network = detail::network_of(world, movement);
  const terrain::Size size = network.graph.size();
  const std::uint32_t largest_size = network.regions.largest_size();

  std::vector<std::vector<detail::NodeId>> by_level(size.depth);
  for (std::int32_t y = 0; y < size.height; ++y) {
    for (std::int32_t x = 0; x < size.width; ++x) {
      network.graph.each_in_column(x, y, [&](detail::NodeId id) {
        if (network.regions.size(network.region(id)) != largest_size) return;
        by_level[network.graph[id].z].push_back(id);
      });
    }
  }

  std::vector<Tile> tiles;
  tiles.reserve(largest_size);
  std::uint32_t chosen = 0;
  for (const std::vector<detail::NodeId>& level : by_level) {
    for (const detail::NodeId id : level) {
      if (chosen == 0) chosen = network.region(id);
      if (network.region(id) == chosen) tiles.push_back(network.graph[id].tile());
    }
  }
  return tiles;
}

void set_table_memory(Rules& rules, std::uint64_t bytes) {
  add_queries_to(rules);
  rules.content<detail::QuerySettings>().table_bytes = bytes;
}

void build_tables(const World& world, MovementClass movement) {
  world.cache<detail::Navigator>().build_tables(movement);
}

std::uint64_t table_memory(const World& world) {
  return world.cache<detail::Navigator>().table_bytes();
}

}  // namespace isotick::path
