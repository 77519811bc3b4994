#pragma once

#include <vector>

#include "path/navigator.hpp"
#include "query_file.hpp"

namespace isotick::bench {

/// Tile by tile, with move masks, a bucket queue and stamped scratch.
inline path::Cost plain_route(const World& world, const cli::RouteQuery& pair) {
  const path::detail::Lease lease{world, {}};
  const path::detail::Network& network = lease.network();
  const path::detail::NodeId from = network.graph.find(pair.from);
  const path::detail::NodeId to = network.graph.find(pair.to);
  if (network.region(from) == 0 || network.region(from) != network.region(to)) return 0;

  path::detail::TileSearch& search = lease.searcher().tiles;
  search.run(network.graph, {{&to, 1}, {&from, 1}});
  std::vector<path::Tile> tiles{pair.from};
  search.trace(from, tiles);
  return search.target_cost(from);
}

}  // namespace isotick::bench
