#pragma once

// The map is covered by square chunks of columns that share their borders. A patch is a connected
// set of one chunk's nodes, at most one in each column. Its gates are the nodes through which a
// route may leave it, and its table holds the distance and the first move, within the patch, from
// each of its nodes to each gate.

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <isotick/core/hints.hpp>

#include "path/bounds.hpp"
#include "path/graph.hpp"

namespace isotick::path::detail {

inline constexpr std::int32_t chunk_side = 32;
inline constexpr std::int32_t chunk_pitch = chunk_side - 1;

/// A table has a lane for each gate, padded to whole groups.
inline constexpr std::size_t group_lanes = 16;
inline constexpr std::size_t max_groups = 15;
inline constexpr std::size_t max_lanes = max_groups * group_lanes;

/// Two distances in a table always add up within 16 bits. A patch that winds further gets no table.
inline constexpr std::uint16_t longest_in_table = 0x7FFF;
inline constexpr std::uint16_t no_way = 0xFFFF;

/// A node's row in a patch's table, packed as `Node::seat` holds it. A gate's row is its lane.
struct Seat {
  static constexpr std::uint32_t max_patches = 1U << 21;

  std::uint32_t bits = 0;  ///< 0 for none.

  [[nodiscard]] static Seat of(std::uint32_t patch, std::size_t row, bool is_gate) {
    return {patch << 11 | (is_gate ? 1U << 10 : 0U) | static_cast<std::uint32_t>(row)};
  }

  [[nodiscard]] std::uint32_t patch() const { return bits >> 11; }
  [[nodiscard]] std::uint32_t row() const { return bits & 1023; }
  [[nodiscard]] bool is_gate() const { return (bits & 1024) != 0; }
  [[nodiscard]] bool is_inner() const { return bits != 0 && !is_gate(); }

  explicit operator bool() const { return bits != 0; }
  bool operator==(const Seat&) const = default;
};

struct Gate {
  Seat next;               ///< One node's seats, in up to four chunks, form a ring.
  std::uint8_t moves = 0;  ///< Those of its directions that stay within this patch.
  bool is_loose = false;   ///< It has a move that no table covers.
};

/// From one node, the first of the shortest moves towards each gate of one group.
struct FirstMoves {
  static constexpr std::uint8_t no_gate = 0xFF;

  std::array<std::uint16_t, 3>
      direction_bits;  ///< Bit n of each lane's direction, for n = 0, 1, 2.
  std::uint8_t z;
  std::uint8_t gate;  ///< The node's own lane, or `no_gate`.
};

/// A node's place in a patch: x and y count from the corner of its bounds.
struct Spot {
  std::uint8_t x = 0;
  std::uint8_t y = 0;
  std::uint8_t z = 0;
};

/// Memory that starts on a cache line, and is not cleared.
template <class T>
class Lines {
 public:
  Lines() = default;
  explicit Lines(std::size_t count) : memory_{new T[count + 64 / sizeof(T)]} {
    const std::size_t past_line = reinterpret_cast<std::uintptr_t>(memory_.get()) % 64;
    first_ = memory_.get() + (64 - past_line) / sizeof(T);
  }

  [[nodiscard]] T* data() const { return first_; }

 private:
  std::unique_ptr<T[]> memory_;
  T* first_ = nullptr;
};

struct Patch {
  static constexpr std::size_t cells_per_block = 8;

  std::uint32_t lanes = 0;  ///< 0 where there is no patch.
  std::uint32_t chunk = 0;
  Bounds bounds;

  std::vector<Gate> gates;
  std::vector<std::uint8_t> gate_columns;  ///< Each lane's x, then each lane's y, as in a `Spot`.
  Lines<std::uint16_t> distances;          ///< By row, then lane.
  Lines<FirstMoves> first_moves;           ///< By group, then cell.
  std::vector<Spot> spots;                 ///< By row.

  [[nodiscard]] const std::uint16_t* row(std::size_t index) const {
    return distances.data() + index * lanes;
  }

  [[nodiscard]] Tile tile(Spot spot) const {
    return {bounds.left + spot.x, bounds.top + spot.y, spot.z};
  }

  /// Cells go in blocks of 4 x 2, a cache line each, since routes run in any direction.
  [[nodiscard]] std::size_t cell(std::size_t x, std::size_t y) const {
    return (y / 2 * blocks_across() + x / 4) * cells_per_block + y % 2 * 4 + x % 4;
  }

  [[nodiscard]] std::size_t blocks_across() const { return (bounds.right - bounds.left) / 4 + 1; }

  [[nodiscard]] std::size_t cells() const {
    return blocks_across() * ((bounds.bottom - bounds.top) / 2 + 1) * cells_per_block;
  }

  /// The memory that it holds once filled.
  [[nodiscard]] std::size_t bytes() const;
};

/// A row's moves within its patch, by direction. A missing one leads back to it, at `no_way`.
struct RowMoves {
  std::array<std::uint16_t, 8> rows;
  std::array<std::uint16_t, 8> costs;
};

/// Makes one patch in two steps, so that its size is known before its table is allocated.
class PatchBuilder {
 public:
  /// `nodes` are connected, and in different columns of the chunk whose corner is given.
  PatchBuilder(const Graph& graph, std::span<const NodeId> nodes, Tile corner);

  /// False for one that no route leaves, or that has too many gates.
  [[nodiscard]] bool suits_a_table() const {
    return !patch.gates.empty() && patch.lanes <= max_lanes;
  }

  /// False if a distance is too long.
  bool fill_table();

  Patch patch;
  std::vector<NodeId> nodes_by_row;

 private:
  [[nodiscard]] std::size_t column_of(const Node& node) const {
    return (node.y - corner_.y) * chunk_side + node.x - corner_.x;
  }

  [[nodiscard]] Directions moves_within(NodeId id) const;
  [[nodiscard]] bool is_gate(NodeId id) const;
  void add_row(NodeId id);
  [[nodiscard]] std::vector<RowMoves> row_moves() const;

  const Graph& graph_;
  Tile corner_;
  std::array<NodeId, std::size_t{chunk_side} * chunk_side> nodes_{};        ///< By column.
  std::array<std::uint16_t, std::size_t{chunk_side} * chunk_side> rows_{};  ///< By column.
};

}  // namespace isotick::path::detail
