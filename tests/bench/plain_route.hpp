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
  const path::detail::Graph& graph = network.graph;
  search.begin(graph, path::detail::Bounds::around(graph, {&from, 1}));
  search.lower(to, 0);
  search.enqueue(to, 0);

  path::detail::BucketQueue& queue = search.queue();
  while (queue.advance() && queue.key() <= search.cost(from)) {
    const path::detail::NodeId id = queue.pop();
    if (!search.close(id)) continue;

    const path::Cost here = search.cost(id);
    graph.each_move(id, path::detail::all_directions,
                    [&](path::detail::NodeId next, int direction) {
                      const path::Cost there = here + move_cost(graph[id], graph[next], direction);
                      if (search.lower(next, there)) search.enqueue(next, there);
                    });
  }

  std::vector<path::Tile> tiles{pair.from};
  search.trace(from, tiles);
  return search.cost(from);
}

}  // namespace isotick::bench
