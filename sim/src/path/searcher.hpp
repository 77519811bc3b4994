#pragma once

#include <span>
#include <vector>

#include <isotick/path/queries.hpp>

#include "path/network.hpp"
#include "path/tile_search.hpp"

namespace isotick::path::detail {

/// One thread's scratch memory, and its choice of method for each question.
class Searcher {
 public:
  /// Fills `costs`, and `routes` if they are wanted.
  void answer(const Network& network, const Question& question, bool wants_routes);

  /// By target: its cost, or `unreached` if it is beyond the cut-off or not among the nearest.
  std::vector<Cost> costs;

  /// By target, where it has a cost: its route to the sources.
  std::vector<std::vector<Tile>> routes;

  TileSearch tiles;

  // For putting a question together without allocating.
  std::vector<NodeId> sources;
  std::vector<NodeId> targets;
};

}  // namespace isotick::path::detail
