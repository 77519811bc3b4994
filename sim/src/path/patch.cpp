#include "path/patch.hpp"

#include "path/lane_loops.hpp"

namespace isotick::path::detail {
namespace {

bool is_shared_border(std::int32_t coordinate, std::int32_t side) {
  return coordinate % chunk_pitch == 0 && coordinate > 0 && coordinate < side - 1;
}

}  // namespace

std::size_t Patch::bytes() const {
  constexpr std::size_t overhead = sizeof(Patch) + 256;
  return overhead + lanes * (sizeof(Gate) + 2) +
         spots.size() * (sizeof(Spot) + lanes * sizeof(std::uint16_t)) +
         lanes / group_lanes * cells() * sizeof(FirstMoves);
}

PatchBuilder::PatchBuilder(const Graph& graph, std::span<const NodeId> nodes, Tile corner)
    : graph_{graph}, corner_{corner} {
  patch.bounds = Bounds::around(graph, nodes);
  patch.spots.reserve(nodes.size());
  nodes_by_row.reserve(nodes.size());
  for (const NodeId id : nodes) nodes_[column_of(graph[id])] = id;

  // Gates go side by side, since a route is drawn to neighbouring ones at once.
  std::array<std::vector<NodeId>, 4> gates_by_side;
  std::vector<NodeId> inner;
  inner.reserve(nodes.size());
  for (std::size_t column = 0; column < nodes_.size(); ++column) {
    const NodeId id = nodes_[column];
    if (id == no_node) continue;

    const std::size_t x = column % chunk_side;
    const std::size_t side = x == 0 ? 0 : x == chunk_pitch ? 1 : column < chunk_side ? 2 : 3;
    (is_gate(id) ? gates_by_side[side] : inner).push_back(id);
  }

  for (const std::vector<NodeId>& gates : gates_by_side) {
    for (const NodeId id : gates) {
      add_row(id);
      patch.gates.push_back({.moves = static_cast<std::uint8_t>(moves_within(id))});
    }
  }
  for (const NodeId id : inner) add_row(id);

  const std::size_t groups = (patch.gates.size() + group_lanes - 1) / group_lanes;
  patch.lanes = static_cast<std::uint32_t>(groups * group_lanes);
  patch.gate_columns.resize(2 * std::size_t{patch.lanes});
  for (std::size_t lane = 0; lane < patch.gates.size(); ++lane) {
    patch.gate_columns[lane] = patch.spots[lane].x;
    patch.gate_columns[patch.lanes + lane] = patch.spots[lane].y;
  }
}

Directions PatchBuilder::moves_within(NodeId id) const {
  const Node& node = graph_[id];
  Directions within = 0;

  graph_.each_move(id, level_directions, [&](NodeId other, int direction) {
    const std::int32_t x = node.x - corner_.x + terrain::offsets[direction].x;
    const std::int32_t y = node.y - corner_.y + terrain::offsets[direction].y;
    const bool is_in_chunk = x >= 0 && x < chunk_side && y >= 0 && y < chunk_side;
    if (is_in_chunk && nodes_[y * chunk_side + x] == other) within |= 1U << direction;
  });
  return within;
}

bool PatchBuilder::is_gate(NodeId id) const {
  const Node& node = graph_[id];
  return is_shared_border(node.x, graph_.size().width) ||
         is_shared_border(node.y, graph_.size().height) || moves_within(id) != node.moves;
}

void PatchBuilder::add_row(NodeId id) {
  const Node& node = graph_[id];
  rows_[column_of(node)] = static_cast<std::uint16_t>(patch.spots.size());
  nodes_by_row.push_back(id);
  patch.spots.push_back({static_cast<std::uint8_t>(node.x - patch.bounds.left),
                         static_cast<std::uint8_t>(node.y - patch.bounds.top), node.z});
}

std::vector<RowMoves> PatchBuilder::row_moves() const {
  std::vector<RowMoves> all(patch.spots.size());

  for (std::size_t column = 0; column < nodes_.size(); ++column) {
    if (nodes_[column] == no_node) continue;
    const Node& node = graph_[nodes_[column]];
    const std::uint16_t row = rows_[column];

    RowMoves& moves = all[row];
    moves.rows.fill(row);
    moves.costs.fill(no_way);

    const Directions within = row < patch.gates.size() ? patch.gates[row].moves : node.moves;
    for (Directions left = within; left != 0; left &= left - 1) {
      const int direction = std::countr_zero(left);
      const Tile offset = terrain::offsets[direction];
      const std::size_t other = column + static_cast<std::size_t>(offset.y * chunk_side + offset.x);

      moves.rows[direction] = rows_[other];
      moves.costs[direction] =
          static_cast<std::uint16_t>(move_cost(node, graph_[nodes_[other]], direction));
    }
  }
  return all;
}

bool PatchBuilder::fill_table() {
  std::vector<std::uint16_t> by_rows;
  std::vector<std::uint16_t> by_columns;
  by_rows.reserve(patch.spots.size());
  by_columns.reserve(patch.spots.size());

  for (std::size_t line = 0; line < chunk_side; ++line) {
    for (std::size_t along = 0; along < chunk_side; ++along) {
      const std::size_t across = line * chunk_side + along;
      const std::size_t downwards = along * chunk_side + line;
      if (nodes_[across] != no_node) by_rows.push_back(rows_[across]);
      if (nodes_[downwards] != no_node) by_columns.push_back(rows_[downwards]);
    }
  }

  patch.distances = Lines<std::uint16_t>{patch.spots.size() * patch.lanes};
  patch.first_moves = Lines<FirstMoves>{patch.lanes / group_lanes * patch.cells()};
  return lane_loops().fill_table(patch, {row_moves(), by_rows, by_columns});
}

}  // namespace isotick::path::detail
