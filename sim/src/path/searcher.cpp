#include "path/searcher.hpp"

#include <algorithm>

namespace isotick::path::detail {
namespace {

/// Up to this far in a straight line, a route over open ground is tried first.
constexpr Cost open_route_reach = 40 * terrain::straight_cost;

/// Up to this far, so is a search of single tiles, for this many of them.
constexpr Cost tile_search_reach = 6 * terrain::straight_cost;
constexpr std::size_t tile_search_effort = 100;

Cost least_distance(const Graph& graph, const Question& question) {
  const Bounds targets = Bounds::around(graph, question.targets);

  Cost least = unreached;
  for (const NodeId id : question.sources) {
    least = std::min<Cost>(least, targets.distance(graph[id].x, graph[id].y));
  }
  return least;
}

}  // namespace

void Searcher::answer(const Network& network, const Question& question, bool wants_routes) {
  const Graph& graph = network.graph;
  const std::size_t count = question.targets.size();

  wants_routes_ = wants_routes;
  costs.assign(count, unreached);
  if (routes.size() < count) routes.resize(count);
  for (std::size_t i = 0; wants_routes && i < count; ++i) {
    routes[i].assign(1, graph[question.targets[i]].tile());
  }

  const Cost least = least_distance(graph, question);
  if (least > question.cutoff) return;

  if (count == 1 && least <= open_route_reach && try_open_route(graph, question, 0)) return;
  if (least <= tile_search_reach && try_tiles(graph, question, 0, tile_search_effort)) return;
  if (!try_tables(network, question)) try_tiles(graph, question, 0);
}

bool Searcher::try_open_route(const Graph& graph, const Question& question, std::size_t first) {
  const std::optional<Cost> cost = open_route.find(graph, question.targets[0], question.sources);
  if (!cost) return false;

  costs[first] = *cost <= question.cutoff ? *cost : unreached;
  if (wants_routes_) {
    for (const NodeId id : open_route.nodes().subspan(1)) routes[first].push_back(graph[id].tile());
  }
  return true;
}

bool Searcher::try_tiles(const Graph& graph, const Question& question, std::size_t first,
                         std::size_t effort_limit) {
  if (!tiles.run(graph, question, effort_limit)) return false;

  std::size_t index = first;
  for (const NodeId target : question.targets) {
    costs[index] = tiles.target_cost(target);
    if (wants_routes_ && costs[index] != unreached) tiles.trace(target, routes[index]);
    ++index;
  }
  return true;
}

bool Searcher::try_tables(const Network& network, const Question& question) {
  const Graph& graph = network.graph;
  const std::span<const NodeId> ends = question.targets;
  const auto is_beside_source = [&](NodeId id) {
    return shares_a_patch(graph, id, question.sources);
  };

  // The nearest target is then within a patch's walk, which single tiles cover quickly.
  const bool is_one_answer = !question.wants_every_target || ends.size() == 1;
  if (is_one_answer && std::any_of(ends.begin(), ends.end(), is_beside_source)) return false;
  if (!tables.run(network, question, table_use)) return false;

  costs_left_.assign(ends.size(), 0);
  for (std::size_t i = 0; i < ends.size(); ++i) {
    if (!is_one_answer && is_beside_source(ends[i])) {
      costs[i] = 0;
      costs_left_[i] = unreached;
    } else {
      costs[i] = tables.target_cost(i);
      if (!wants_routes_ || costs[i] == unreached) continue;
      costs_left_[i] = tables.trace(ends[i], costs[i], routes[i]);
    }
  }

  // Only now, since these searches overwrite what tracing reads.
  for (std::size_t i = 0; i < ends.size(); ++i) {
    if (costs_left_[i] > 0) finish_route(graph, question, i);
  }
  return true;
}

/// Finds the part of one target's route that the tables do not hold.
void Searcher::finish_route(const Graph& graph, const Question& question, std::size_t index) {
  const bool is_whole_route = costs_left_[index] == unreached;
  const NodeId from = is_whole_route ? question.targets[index] : graph.find(routes[index].back());
  const Question rest{question.sources, {&from, 1}, question.cutoff};
  const Cost total = costs[index];

  if (!try_open_route(graph, rest, index)) try_tiles(graph, rest, index);
  if (!is_whole_route) costs[index] = total;
}

}  // namespace isotick::path::detail
