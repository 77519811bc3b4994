#include "boost_router.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include <benchmark/benchmark.h>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/astar_search.hpp>

namespace isotick::bench {
namespace {

using BoostGraph =
    boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property,
                          boost::property<boost::edge_weight_t, int>>;

/// Throwing is Boost's way to stop a search.
struct StopAtGoal : boost::default_astar_visitor {
  struct Arrived {};
  std::size_t goal;

  void examine_vertex(std::size_t vertex, const BoostGraph& /*graph*/) const {
    if (vertex == goal) throw Arrived{};
  }
};

}  // namespace

struct BoostRouter::Parts {
  std::vector<terrain::Tile> tiles;  ///< By vertex, ascending.
  BoostGraph graph;

  std::vector<std::size_t> parents;
  std::vector<int> costs;
  std::vector<int> ranks;
  std::vector<boost::default_color_type> colours;

  [[nodiscard]] std::size_t vertex(terrain::Tile tile) const {
    return std::lower_bound(tiles.begin(), tiles.end(), tile) - tiles.begin();
  }
};

BoostRouter::BoostRouter(const terrain::Ground& ground) : parts_{std::make_unique<Parts>()} {
  Parts& parts = *parts_;
  for (std::int32_t z = 0; z < ground.size().depth; ++z) {
    for (std::int32_t y = 0; y < ground.size().height; ++y) {
      for (std::int32_t x = 0; x < ground.size().width; ++x) {
        if (ground.standable({x, y, z})) parts.tiles.push_back({x, y, z});
      }
    }
  }

  const std::size_t count = parts.tiles.size();
  for (std::size_t from = 0; from < count; ++from) boost::add_vertex(parts.graph);
  for (std::size_t from = 0; from < count; ++from) {
    for (const terrain::Move& move : ground.moves(parts.tiles[from])) {
      boost::add_edge(from, parts.vertex(move.to), static_cast<int>(move.cost), parts.graph);
    }
  }

  parts.parents.resize(count);
  parts.costs.resize(count);
  parts.ranks.resize(count);
  parts.colours.resize(count);
}

BoostRouter::~BoostRouter() = default;

terrain::Cost BoostRouter::route(terrain::Tile from, terrain::Tile to) {
  Parts& parts = *parts_;
  const std::size_t start = parts.vertex(from);
  const std::size_t goal = parts.vertex(to);
  const auto estimate = [&](std::size_t vertex) {
    return static_cast<int>(terrain::octile_distance(parts.tiles[vertex], to));
  };

  try {
    boost::astar_search(parts.graph, start, estimate,
                        boost::predecessor_map(parts.parents.data())
                            .distance_map(parts.costs.data())
                            .rank_map(parts.ranks.data())
                            .color_map(parts.colours.data())
                            .visitor(StopAtGoal{{}, goal}));
  } catch (const StopAtGoal::Arrived&) {
    std::vector<terrain::Tile> tiles{to};
    for (std::size_t at = goal; at != start; at = parts.parents[at]) {
      tiles.push_back(parts.tiles[parts.parents[at]]);
    }
    benchmark::DoNotOptimize(tiles.data());
  }
  return parts.costs[goal];
}

}  // namespace isotick::bench
