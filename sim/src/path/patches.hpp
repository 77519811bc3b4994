#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "path/landmarks.hpp"
#include "path/patch.hpp"
#include "path/slots.hpp"

namespace isotick::path::detail {

/// The patches that have a table, and their nodes' seats. Any of them may be missing: a search then
/// goes tile by tile there. Nothing may change them while a search runs.
class Patches {
 public:
  /// Asked for the memory of each new table. It may drop others, or refuse.
  using MakeRoom = std::function<bool(std::size_t bytes)>;

  [[nodiscard]] const Patch& operator[](std::uint32_t id) const { return patches_[id]; }
  [[nodiscard]] std::uint32_t id_limit() const { return patches_.id_limit(); }
  [[nodiscard]] std::uint64_t bytes() const { return bytes_ + landmarks.bytes(); }

  /// Over all patches.
  [[nodiscard]] std::size_t lanes() const { return lanes_; }
  [[nodiscard]] std::size_t rows() const { return rows_; }

  [[nodiscard]] const Gate& gate(Seat seat) const {
    return patches_[seat.patch()].gates[seat.row()];
  }

  /// Calls `visit` for this seat and each other one of the same node.
  template <class Visit>
  void each_seat(Seat first, Visit visit) const {
    for (Seat seat = first; seat;) {
      visit(seat);
      if (!seat.is_gate()) return;
      seat = gate(seat).next;
      if (seat == first) return;
    }
  }

  struct Built {
    std::vector<std::uint32_t> patches;
    bool is_any_refused = false;
  };

  /// Builds the missing tables that this node would be in.
  Built build_around(Graph& graph, NodeId id, const MakeRoom& make_room);

  /// Builds every missing table.
  void build_all(Graph& graph, const MakeRoom& make_room);

  void drop(Graph& graph, std::uint32_t id);

  /// Drops what these nodes make wrong: call it before they are removed, and after they are added.
  void drop_around(Graph& graph, std::span<const NodeId> nodes);

  /// Cleared by each of the changes above.
  Landmarks landmarks;

 private:
  [[nodiscard]] bool is_seated(const Node& node, std::uint32_t chunk) const;
  void build_in_chunk(Graph& graph, std::span<const NodeId> seeds, Tile corner,
                      const MakeRoom& make_room, Built& built);
  std::vector<NodeId> take_layer(const Graph& graph, NodeId seed, Tile corner);
  std::uint32_t add(Graph& graph, Patch patch, std::span<const NodeId> nodes_by_row);
  void mark_loose_gates(const Node& node);

  Gate& edit_gate(Seat seat) { return patches_[seat.patch()].gates[seat.row()]; }

  Slots<Patch> patches_;
  std::uint64_t bytes_ = 0;
  std::size_t lanes_ = 0;
  std::size_t rows_ = 0;
  std::vector<std::uint8_t> is_waiting_;  ///< By node, while a chunk is cut into patches.
};

/// A number below `chunk_limit` for the chunk that has the column at its top or left, or inside.
[[nodiscard]] inline std::uint32_t chunk_of(terrain::Size size, std::int32_t x, std::int32_t y) {
  return y / chunk_pitch * (size.width / chunk_pitch + 1) + x / chunk_pitch;
}

[[nodiscard]] inline std::uint32_t chunk_limit(terrain::Size size) {
  return chunk_of(size, size.width, size.height) + 1;
}

}  // namespace isotick::path::detail
