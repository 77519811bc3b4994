// Searches that spread evenly, with no goal to be drawn to.

#include <algorithm>

#include <isotick/path/queries.hpp>

#include "path/navigator.hpp"
#include "path/sources.hpp"

namespace isotick::path {
namespace {

using detail::NodeId;

/// Dijkstra's search. It calls `visit(nodes, cost)` for the nodes of each cost in turn, until that
/// returns false. Says whether it stopped at the cut-off with ground left.
template <class Visit>
bool spread(const detail::Lease& lease, Cost cutoff, Visit visit) {
  detail::TileSearch& search = lease.searcher().tiles;
  search.begin(lease.network().graph, detail::Bounds::everywhere());
  for (const NodeId source : lease.searcher().sources) {
    if (search.lower(source, 0)) search.enqueue(source, 0);
  }

  detail::BucketQueue& queue = search.queue();
  std::vector<NodeId>& ring = lease.searcher().targets;

  while (queue.advance()) {
    const Cost cost = queue.key();
    ring.clear();
    do {
      const NodeId id = queue.pop();
      if (search.close(id)) ring.push_back(id);
    } while (queue.has_more_of_key());

    if (ring.empty()) continue;
    if (cost > cutoff) return true;
    if (!visit(ring, cost)) return false;
    for (const NodeId id : ring) search.expand(id);
  }
  return false;
}

}  // namespace

Nearest nearest_where(const World& world, std::span<const Tile> sources,
                      const std::function<bool(Tile)>& is_target, Options options) {
  const detail::Lease lease{world, options.movement};
  const detail::Graph& graph = lease.network().graph;
  detail::Searcher& searcher = lease.searcher();

  detail::find_sources(lease.network(), sources, searcher.sources);
  if (searcher.sources.empty()) return {Outcome::BadStart};

  Nearest found;
  const bool is_cut_off = spread(lease, options.cutoff, [&](std::span<NodeId> ring, Cost cost) {
    for (const NodeId id : ring) {
      if (!is_target(graph[id].tile())) continue;

      std::vector<Tile> way{graph[id].tile()};
      searcher.tiles.trace(id, way);
      found.outcome = Outcome::Found;
      found.cost = cost;
      found.matches.push_back({way.front(), way.back()});
    }
    return !found.found();
  });

  if (is_cut_off) return {Outcome::BeyondCutoff};
  detail::sort_matches(found.matches);
  return found;
}

void flood(const World& world, std::span<const Tile> sources,
           const std::function<bool(Tile, Cost)>& visit, Options options) {
  const detail::Lease lease{world, options.movement};
  const detail::Graph& graph = lease.network().graph;
  detail::find_sources(lease.network(), sources, lease.searcher().sources);

  spread(lease, options.cutoff, [&](std::span<NodeId> ring, Cost cost) {
    std::sort(ring.begin(), ring.end(),
              [&](NodeId a, NodeId b) { return graph[a].tile() < graph[b].tile(); });
    return std::all_of(ring.begin(), ring.end(),
                       [&](NodeId id) { return visit(graph[id].tile(), cost); });
  });
}

}  // namespace isotick::path
