#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "path/graph.hpp"

namespace isotick::path::detail {

/// Finds routes that are as short as they would be over empty ground, as most short ones are.
/// Trying moves depth first, in their order, meets the one route first and never looks at its ties.
class OpenRoute {
 public:
  /// The cost of the route, which is then in `nodes`. Nothing if it did not soon find one.
  std::optional<Cost> find(const Graph& graph, NodeId from, std::span<const NodeId> goals);

  /// After a `find` that gave nothing: whether it saw that there is no such route.
  [[nodiscard]] bool is_ruled_out() const { return nodes_.empty(); }

  /// Both ends included.
  [[nodiscard]] std::span<const NodeId> nodes() const { return nodes_; }

 private:
  /// The moves that bring one of the nearest goals closer by their whole cost.
  [[nodiscard]] Directions moves_towards_goals(const Node& node, Cost remaining) const;

  std::vector<Tile> nearest_goals_;
  std::vector<NodeId> nodes_;
  std::vector<Directions> untried_;  ///< For each of `nodes_`.
  std::vector<NodeId> dead_ends_;
};

}  // namespace isotick::path::detail
