#include "path/open_route.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>

namespace isotick::path::detail {
namespace {

/// Past this many, the ground is not open and a search will do better.
constexpr std::size_t most_dead_ends = 24;

/// At most a diagonal, and the straight move along the longer axis.
Directions directions_towards(std::int32_t dx, std::int32_t dy) {
  using enum terrain::Direction;
  const auto only = [](terrain::Direction direction) { return 1U << static_cast<int>(direction); };

  Directions directions = 0;
  if (dx != 0 && dy > 0) directions |= only(dx > 0 ? SouthEast : SouthWest);
  if (dx != 0 && dy < 0) directions |= only(dx > 0 ? NorthEast : NorthWest);
  if (std::abs(dx) > std::abs(dy)) directions |= only(dx > 0 ? East : West);
  if (std::abs(dy) > std::abs(dx)) directions |= only(dy > 0 ? South : North);
  return directions;
}

}  // namespace

Directions OpenRoute::moves_towards_goals(const Node& node, Cost remaining) const {
  Directions directions = 0;
  for (const Tile goal : nearest_goals_) {
    if (terrain::octile_distance(node.tile(), goal) != remaining) continue;
    directions |= directions_towards(goal.x - node.x, goal.y - node.y);
  }
  return node.weight == 1 ? directions & node.moves : 0;
}

std::optional<Cost> OpenRoute::find(const Graph& graph, NodeId from,
                                    std::span<const NodeId> goals) {
  const Tile start = graph[from].tile();

  Cost total = std::numeric_limits<Cost>::max();
  for (const NodeId id : goals) {
    const Cost distance = terrain::octile_distance(start, graph[id].tile());
    if (distance < total) nearest_goals_.clear();
    if (distance <= total) nearest_goals_.push_back(graph[id].tile());
    total = std::min(total, distance);
  }

  nodes_.clear();
  untried_.clear();
  dead_ends_.clear();

  for (NodeId next = from; dead_ends_.size() < most_dead_ends;) {
    if (std::find(dead_ends_.begin(), dead_ends_.end(), next) == dead_ends_.end()) {
      const Node& node = graph[next];
      const Cost remaining = total - terrain::octile_distance(start, node.tile());
      nodes_.push_back(next);
      untried_.push_back(moves_towards_goals(node, remaining));

      const bool has_arrived =
          remaining == 0 && (node.weight == 1 || next == from) &&
          std::count(nearest_goals_.begin(), nearest_goals_.end(), node.tile()) > 0;
      if (has_arrived) return total;
    }

    while (untried_.back() == 0) {
      dead_ends_.push_back(nodes_.back());
      nodes_.pop_back();
      untried_.pop_back();
      if (nodes_.empty()) return std::nullopt;
    }

    next = graph.neighbour(nodes_.back(), std::countr_zero(untried_.back()));
    untried_.back() &= untried_.back() - 1;
  }
  return std::nullopt;
}

}  // namespace isotick::path::detail
