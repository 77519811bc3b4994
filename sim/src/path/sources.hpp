#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include <isotick/path/queries.hpp>

#include "path/network.hpp"

namespace isotick::path::detail {

/// Replaces `nodes` with those of the tiles that can be stood on, ordered by region.
inline void find_sources(const Network& network, std::span<const Tile> tiles,
                         std::vector<NodeId>& nodes) {
  nodes.clear();
  for (const Tile tile : tiles) {
    if (const NodeId id = network.graph.find(tile); id != no_node) nodes.push_back(id);
  }
  std::sort(nodes.begin(), nodes.end(),
            [&](NodeId a, NodeId b) { return network.region(a) < network.region(b); });
}

/// The part of what `find_sources` gave that can reach `target`.
inline std::span<const NodeId> sources_reaching(const Network& network,
                                                std::span<const NodeId> sources, NodeId target) {
  const auto [first, last] =
      std::equal_range(sources.begin(), sources.end(), target,
                       [&](NodeId a, NodeId b) { return network.region(a) < network.region(b); });
  return sources.subspan(first - sources.begin(), last - first);
}

inline void sort_matches(std::vector<Match>& matches) {
  std::sort(matches.begin(), matches.end(),
            [](const Match& a, const Match& b) { return a.target < b.target; });
  matches.erase(std::unique(matches.begin(), matches.end()), matches.end());
}

inline void sort_unique(std::vector<NodeId>& nodes) {
  std::sort(nodes.begin(), nodes.end());
  nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
}

}  // namespace isotick::path::detail
