#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "path/graph.hpp"

namespace isotick::path::detail {

/// A box of columns, edges included. By default it holds none.
struct Bounds {
  static constexpr std::int32_t straight_step = terrain::straight_cost;
  static constexpr std::int32_t diagonal_extra = terrain::diagonal_cost - terrain::straight_cost;

  std::int32_t left = terrain::max_side;
  std::int32_t right = 0;
  std::int32_t top = terrain::max_side;
  std::int32_t bottom = 0;

  [[nodiscard]] static Bounds everywhere() { return {0, terrain::max_side, 0, terrain::max_side}; }

  [[nodiscard]] static Bounds around(const Graph& graph, std::span<const NodeId> nodes) {
    Bounds bounds;
    for (const NodeId id : nodes) bounds.include(graph[id].x, graph[id].y);
    return bounds;
  }

  void include(std::int32_t x, std::int32_t y) {
    *this = {std::min(left, x), std::max(right, x), std::min(top, y), std::max(bottom, y)};
  }

  [[nodiscard]] bool contains(std::int32_t x, std::int32_t y) const {
    return x >= left && x <= right && y >= top && y <= bottom;
  }

  /// The octile distance from a column.
  [[nodiscard]] std::int32_t distance(std::int32_t x, std::int32_t y) const {
    const std::int32_t dx = std::max(std::max(left - x, x - right), 0);
    const std::int32_t dy = std::max(std::max(top - y, y - bottom), 0);
    return straight_step * std::max(dx, dy) + diagonal_extra * std::min(dx, dy);
  }
};

}  // namespace isotick::path::detail
