#pragma once

#include <span>
#include <vector>

#include "path/network.hpp"
#include "path/open_route.hpp"
#include "path/table_search.hpp"
#include "path/tile_search.hpp"

namespace isotick::path::detail {

/// One thread's scratch memory, and its choice of method for each question. All methods give the
/// same answer, so the choice may follow what happens to be cached.
class Searcher {
 public:
  /// Fills `costs`, and `routes` if they are wanted.
  void answer(const Network& network, const Question& question, bool wants_routes);

  /// By target: its cost, or `unreached` if it is beyond the cut-off or not among the nearest.
  std::vector<Cost> costs;

  /// By target, where it has a cost: its route to the sources.
  std::vector<std::vector<Tile>> routes;

  /// Gathered over answers, for whoever keeps the tables to take away.
  TableUse table_use;

  OpenRoute open_route;
  TileSearch tiles;
  TableSearch tables{tiles};

  // For putting a question together without allocating.
  std::vector<NodeId> sources;
  std::vector<NodeId> targets;

 private:
  // Each answers for the question's targets from `first` on, going on from where their routes
  // end, or says false.
  bool try_open_route(const Graph& graph, const Question& question, std::size_t first);
  bool try_tiles(const Graph& graph, const Question& question, std::size_t first,
                 std::size_t effort_limit = TileSearch::no_effort_limit);

  bool try_tables(const Network& network, const Question& question);
  void finish_route(const Graph& graph, const Question& question, std::size_t index);

  std::vector<Cost> costs_left_;
  bool wants_routes_ = false;
};

}  // namespace isotick::path::detail
