#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include <isotick/core/hints.hpp>
#include <isotick/terrain/ground.hpp>

namespace isotick::path::detail {

using terrain::Cost;
using terrain::Tile;

/// Ids depend on the history of edits, so they never order anything that a caller can see.
using NodeId = std::uint32_t;
inline constexpr NodeId no_node = 0;

/// A set of directions, with a bit for each `terrain::Direction`.
using Directions = std::uint32_t;
inline constexpr Directions diagonal_directions = 0x00F;
inline constexpr Directions straight_directions = 0x0F0;
inline constexpr Directions level_directions = 0x0FF;
inline constexpr Directions all_directions = 0x3FF;
inline constexpr int up = static_cast<int>(terrain::Direction::Up);
inline constexpr int down = static_cast<int>(terrain::Direction::Down);

/// A standable tile.
struct Node {
  // What the tile's own column says about moves to and from it.
  static constexpr std::uint8_t on_solid = 1;
  static constexpr std::uint8_t air_above = 2;
  static constexpr std::uint8_t on_stairs = 4;
  static constexpr std::uint8_t is_stairs = 8;

  std::array<std::uint8_t, 8> slots{};  ///< By direction: the neighbour's place in its column.
  std::uint16_t x = 0;
  std::uint16_t y = 0;
  std::uint8_t z = 0;
  std::uint8_t weight = 0;
  std::uint16_t moves : 10 = 0;
  std::uint16_t footing : 4 = 0;
  std::uint16_t is_top : 1 = 0;

  // Kept here for `Regions` and `Patches`, so that they follow a node whose id changes.
  std::uint32_t piece = 0;
  std::uint32_t seat = 0;

  [[nodiscard]] Tile tile() const { return {x, y, z}; }
};

[[nodiscard]] inline Cost move_cost(const Node& from, const Node& to, int direction) {
  return (direction < 4 ? terrain::diagonal_cost : terrain::straight_cost) *
         std::max(from.weight, to.weight);
}

/// What bringing one column up to date will do. A tile whose footing changed is in both lists.
struct ColumnEdit {
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t lowest = 0;  ///< Nodes on other levels are known to be up to date.
  std::int32_t highest = 0;
  std::vector<Node> nodes;
  std::vector<NodeId> removed;  ///< Ids from before the edit.
  std::vector<NodeId> added;    ///< Ids from after it.
};

/// The standable tiles of a map and the moves between them. A column's nodes have consecutive ids,
/// bottom first.
class Graph {
 public:
  Graph() = default;
  Graph(const terrain::Grid& grid, const terrain::TileTable& table);

  [[nodiscard]] terrain::Size size() const { return size_; }

  /// No node has a greater weight.
  [[nodiscard]] std::uint8_t heaviest_weight() const { return heaviest_weight_; }

  /// Every id is below this.
  [[nodiscard]] std::size_t id_limit() const { return nodes_.size(); }

  [[nodiscard]] const Node& operator[](NodeId id) const { return nodes_[id]; }
  Node& operator[](NodeId id) { return nodes_[id]; }

  /// `no_node` for a tile that cannot be stood on.
  [[nodiscard]] NodeId find(Tile tile) const {
    if (!size_.contains(tile)) return no_node;

    NodeId id = bottoms_[column(tile.x, tile.y)];
    while (nodes_[id].z != tile.z) {
      if (nodes_[id].is_top) return no_node;
      ++id;
    }
    return id;
  }

  template <class Visit>
  void each_in_column(std::int32_t x, std::int32_t y, Visit visit) const {
    for (NodeId id = bottoms_[column(x, y)]; id != no_node;
         id = nodes_[id].is_top ? no_node : id + 1) {
      visit(id);
    }
  }

  /// The move must exist.
  [[nodiscard]] NodeId neighbour(NodeId id, int direction) const {
    if (direction >= up) return direction == up ? id + 1 : id - 1;

    const Node& node = nodes_[id];
    return bottoms_[column(node.x, node.y) + column_steps_[direction]] + node.slots[direction];
  }

  /// As `Ground::move_cost`, for tiles at most a column apart, with 0 where there is no move.
  [[nodiscard]] Cost cost_between(Tile from, Tile to) const {
    constexpr std::array<int, 9> by_offset{2, 7, 3, 6, up, 4, 1, 5, 0};
    int direction = by_offset[(to.y - from.y + 1) * 3 + to.x - from.x + 1];
    if (direction == up && to.z < from.z) direction = down;

    const NodeId id = find(from);
    if ((nodes_[id].moves >> direction & 1) == 0) return 0;
    const Node& end = nodes_[neighbour(id, direction)];
    return end.z == to.z ? move_cost(nodes_[id], end, direction) : 0;
  }

  /// For a tile that will soon be looked up: call the first, and some time later the second.
  void prefetch_column(Tile tile) const {
    if (size_.contains(tile)) prefetch(&bottoms_[column(tile.x, tile.y)]);
  }

  void prefetch_nodes(Tile tile) const {
    if (!size_.contains(tile)) return;
    const NodeId bottom = bottoms_[column(tile.x, tile.y)];
    prefetch(&nodes_[bottom]);
    prefetch(nodes_.data() + bottom + 1);
  }

  /// Calls `visit(neighbour, direction)` for the node's moves among `wanted`, in their order.
  template <class Visit>
  void each_move(NodeId id, Directions wanted, Visit visit) const {
    const Node& node = nodes_[id];
    const NodeId* around = bottoms_.data() + column(node.x, node.y);
    const Directions moves = node.moves & wanted;

    for (Directions left = moves & level_directions; left != 0; left &= left - 1) {
      const int direction = std::countr_zero(left);
      visit(around[column_steps_[direction]] + node.slots[direction], direction);
    }
    for (Directions left = moves & ~level_directions; left != 0; left &= left - 1) {
      const int direction = std::countr_zero(left);
      visit(neighbour(id, direction), direction);
    }
  }

  /// Fills `edit` for its column, but for `added`. False if the column is up to date.
  bool plan(const terrain::Ground& ground, ColumnEdit& edit) const;

  /// Ids change in that column and in those stored with it. Added nodes have no piece and no seat.
  void apply(ColumnEdit& edit);

 private:
  /// The nodes of a few columns of one row. They stay together through edits, since a search spends
  /// its time waiting for memory.
  struct Strip {
    NodeId first = no_node;
    std::uint16_t count = 0;
    std::uint16_t capacity = 0;
  };

  [[nodiscard]] Strip& strip_of(std::int32_t x, std::int32_t y);

  [[nodiscard]] std::ptrdiff_t column(std::int32_t x, std::int32_t y) const {
    return y * size_.width + x;
  }

  [[nodiscard]] bool has_column(std::int32_t x, std::int32_t y) const {
    return size_.contains({x, y, 0});
  }

  void lay_out_columns();
  void resize_column(std::int32_t x, std::int32_t y, std::uint32_t count);
  NodeId allocate(std::uint32_t count);
  void link_straight(NodeId id, Directions which = straight_directions);
  void link_diagonal(NodeId id, Directions which = diagonal_directions);

  terrain::Size size_;
  std::uint8_t heaviest_weight_ = 0;
  std::array<std::int32_t, 8> column_steps_{};
  std::vector<NodeId> bottoms_;
  std::vector<Node> nodes_;
  std::vector<Strip> strips_;
  std::map<std::uint32_t, std::vector<NodeId>> free_runs_;  ///< By length.
};

}  // namespace isotick::path::detail
