#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "path/bounds.hpp"
#include "path/graph.hpp"
#include "path/slots.hpp"

namespace isotick::path::detail {

/// Which nodes can reach each other, kept right through edits.
///
/// A piece is a connected set of nodes within one square block of columns, and a region is a
/// connected set of pieces. So even an edit that cuts the map in two visits at most one block's
/// nodes, and then only pieces.
class Regions {
 public:
  Regions() = default;

  /// Gives every node its piece.
  explicit Regions(Graph& graph);

  /// 0 for `no_node`.
  [[nodiscard]] std::uint32_t of(const Node& node) const { return pieces_[node.piece].region; }

  [[nodiscard]] std::uint32_t size(std::uint32_t region) const {
    return region < sizes_.id_limit() ? sizes_[region] : 0;
  }

  [[nodiscard]] std::uint32_t largest_size() const;

  /// As `path::relabelled_since`.
  [[nodiscard]] std::optional<std::span<const Bounds>> relabelled_since(
      std::uint64_t& cursor) const;

  /// The two go on either side of `Graph::apply`.
  void before_edit(Graph& graph, const ColumnEdit& edit);
  void after_edit(Graph& graph, const ColumnEdit& edit);

 private:
  struct Link {
    std::uint32_t piece = 0;
    std::uint32_t moves = 0;
  };

  struct Piece {
    std::uint32_t region = 0;
    std::uint32_t size = 0;
    Bounds bounds;  ///< Never shrinks.
    std::vector<Link> links;
  };

  // The two levels, as the floods in regions.cpp see them.
  struct NodesInPieces;
  struct PiecesInRegions;

  template <class Level>
  std::span<const std::uint32_t> flood(const Level& level, std::uint32_t start);
  template <class Level>
  std::span<const std::uint32_t> part_cut_off(const Level& level, std::uint32_t a, std::uint32_t b);
  template <class Level>
  void split(const Level& level, std::span<const std::uint32_t> ends);
  template <class Level>
  void merge(const Level& level, std::uint32_t a, std::uint32_t b);

  void join_piece(Graph& graph, NodeId id, std::uint32_t piece);
  void leave_piece(Graph& graph, NodeId id);
  void count_link(std::uint32_t from, std::uint32_t to, bool is_added);
  void shrink_region(std::uint32_t region, std::uint32_t nodes);

  Slots<Piece> pieces_;
  Slots<std::uint32_t> sizes_;

  std::vector<Bounds> relabelled_;
  std::uint64_t first_cursor_ = 0;

  std::vector<Tile> loose_tiles_;  ///< Those that lost a neighbour in the current edit.
  std::vector<std::pair<Tile, std::uint32_t>> former_regions_;  ///< Of the tiles that it removed.
  std::vector<std::uint32_t> ends_;
  std::vector<std::uint32_t> checked_ends_;
  std::vector<std::uint8_t> marks_;  ///< All zero between floods.
  std::array<std::vector<std::uint32_t>, 2> flooded_;
};

}  // namespace isotick::path::detail
