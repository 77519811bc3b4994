#include "path/regions.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

namespace isotick::path::detail {
namespace {

constexpr int block_side = 32;

/// A diagonal move exists only beside straight ones, so it never joins anything new.
constexpr Directions joining_directions = all_directions & ~diagonal_directions;

bool in_one_block(const Node& a, const Node& b) {
  return a.x / block_side == b.x / block_side && a.y / block_side == b.y / block_side;
}

constexpr std::size_t relabellings_kept = 1 << 12;

/// Far from any cursor that an earlier `Regions` gave out.
std::uint64_t fresh_cursor() {
  static std::atomic<std::uint64_t> builds{0};
  return ++builds << 36;
}

}  // namespace

struct Regions::NodesInPieces {
  Regions& regions;
  Graph& graph;

  [[nodiscard]] std::size_t id_limit() const { return graph.id_limit(); }
  [[nodiscard]] std::uint32_t group(NodeId id) const { return graph[id].piece; }
  [[nodiscard]] std::uint32_t group_size(NodeId id) const {
    return regions.pieces_[group(id)].size;
  }

  [[nodiscard]] std::uint32_t new_group_like(NodeId id) const {
    return regions.pieces_.add({.region = regions.of(graph[id])});
  }

  template <class Visit>
  void each_neighbour(NodeId id, Visit visit) const {
    graph.each_move(id, joining_directions, [&](NodeId other, int /*direction*/) {
      if (in_one_block(graph[id], graph[other])) visit(other);
    });
  }

  /// Within one region.
  void move(NodeId id, std::uint32_t piece) const {
    regions.leave_piece(graph, id);
    regions.join_piece(graph, id, piece);
  }
};

struct Regions::PiecesInRegions {
  Regions& regions;

  [[nodiscard]] std::size_t id_limit() const { return regions.pieces_.id_limit(); }
  [[nodiscard]] std::uint32_t group(std::uint32_t id) const { return regions.pieces_[id].region; }
  [[nodiscard]] std::uint32_t group_size(std::uint32_t id) const { return regions.size(group(id)); }

  [[nodiscard]] std::uint32_t new_group_like(std::uint32_t /*id*/) const {
    return regions.sizes_.add(0);
  }

  template <class Visit>
  void each_neighbour(std::uint32_t id, Visit visit) const {
    for (const Link& link : regions.pieces_[id].links) visit(link.piece);
  }

  void move(std::uint32_t id, std::uint32_t region) const {
    Piece& piece = regions.pieces_[id];
    if (piece.region != 0) {
      regions.shrink_region(piece.region, piece.size);
      regions.relabelled_.push_back(piece.bounds);
    }
    piece.region = region;
    regions.sizes_[region] += piece.size;
  }
};

/// The members of `start`'s group that are connected to it.
template <class Level>
std::span<const std::uint32_t> Regions::flood(const Level& level, std::uint32_t start) {
  if (marks_.size() < level.id_limit()) marks_.resize(level.id_limit());

  std::vector<std::uint32_t>& found = flooded_[0];
  found.assign(1, start);
  marks_[start] = 1;

  for (std::size_t next = 0; next < found.size(); ++next) {
    level.each_neighbour(found[next], [&](std::uint32_t other) {
      if (marks_[other] != 0 || level.group(other) != level.group(start)) return;
      marks_[other] = 1;
      found.push_back(other);
    });
  }

  for (const std::uint32_t id : found) marks_[id] = 0;
  return found;
}

/// Floods one group from two members in turn, so the cost is that of the smaller side. Gives the
/// side that ran out, or nothing if they met.
template <class Level>
std::span<const std::uint32_t> Regions::part_cut_off(const Level& level, std::uint32_t a,
                                                     std::uint32_t b) {
  if (marks_.size() < level.id_limit()) marks_.resize(level.id_limit());

  flooded_[0].assign(1, a);
  flooded_[1].assign(1, b);
  marks_[a] = 1;
  marks_[b] = 2;

  bool met = false;
  std::size_t turn = 0;
  for (; !met && turn / 2 < flooded_[turn % 2].size(); ++turn) {
    std::vector<std::uint32_t>& side = flooded_[turn % 2];
    const auto mark = static_cast<std::uint8_t>(turn % 2 + 1);

    level.each_neighbour(side[turn / 2], [&](std::uint32_t other) {
      if (marks_[other] == mark || level.group(other) != level.group(a)) return;
      met = met || marks_[other] != 0;
      marks_[other] = mark;
      side.push_back(other);
    });
  }

  for (const std::vector<std::uint32_t>& side : flooded_) {
    for (const std::uint32_t id : side) marks_[id] = 0;
  }
  if (met) return {};
  return flooded_[turn % 2];
}

/// Makes every group connected again, given that each part of a broken one holds one of `ends`.
template <class Level>
void Regions::split(const Level& level, std::span<const std::uint32_t> ends) {
  checked_ends_.clear();

  for (const std::uint32_t end : ends) {
    const auto fellow = std::find_if(checked_ends_.begin(), checked_ends_.end(), [&](auto other) {
      return level.group(other) == level.group(end);
    });

    if (fellow != checked_ends_.end()) {
      if (*fellow == end) continue;
      const std::span<const std::uint32_t> part = part_cut_off(level, *fellow, end);
      if (part.empty()) continue;

      const std::uint32_t group = level.new_group_like(end);
      for (const std::uint32_t id : part) level.move(id, group);
    }
    checked_ends_.push_back(end);
  }
}

template <class Level>
void Regions::merge(const Level& level, std::uint32_t a, std::uint32_t b) {
  if (level.group(a) == level.group(b)) return;
  if (level.group_size(a) > level.group_size(b)) std::swap(a, b);

  for (const std::uint32_t id : flood(level, a)) level.move(id, level.group(b));
}

Regions::Regions(Graph& graph) : first_cursor_{fresh_cursor()} {
  const NodesInPieces nodes{*this, graph};
  for (NodeId id = 1; id < graph.id_limit(); ++id) {
    if (graph[id].piece != 0) continue;
    const std::uint32_t piece = pieces_.add({});
    for (const NodeId member : flood(nodes, id)) join_piece(graph, member, piece);
  }

  const PiecesInRegions pieces{*this};
  for (std::uint32_t id = 1; id < pieces_.id_limit(); ++id) {
    if (pieces_[id].region != 0) continue;
    const std::uint32_t region = sizes_.add(0);
    for (const std::uint32_t member : flood(pieces, id)) pieces.move(member, region);
  }
}

std::uint32_t Regions::largest_size() const {
  std::uint32_t largest = 0;
  for (std::uint32_t id = 1; id < sizes_.id_limit(); ++id) largest = std::max(largest, sizes_[id]);
  return largest;
}

std::optional<std::span<const Bounds>> Regions::relabelled_since(std::uint64_t& cursor) const {
  const std::uint64_t seen = std::exchange(cursor, first_cursor_ + relabelled_.size());
  if (seen < first_cursor_ || seen > cursor) return std::nullopt;
  return std::span{relabelled_}.subspan(static_cast<std::size_t>(seen - first_cursor_));
}

void Regions::count_link(std::uint32_t from, std::uint32_t to, bool is_added) {
  std::vector<Link>& links = pieces_[from].links;
  const auto link =
      std::find_if(links.begin(), links.end(), [&](const Link& each) { return each.piece == to; });

  if (link == links.end()) {
    links.push_back({to, 1});
  } else if (is_added) {
    ++link->moves;
  } else if (--link->moves == 0) {
    links.erase(link);
  }
}

void Regions::join_piece(Graph& graph, NodeId id, std::uint32_t piece) {
  graph[id].piece = piece;
  ++pieces_[piece].size;
  pieces_[piece].bounds.include(graph[id].x, graph[id].y);

  graph.each_move(id, joining_directions, [&](NodeId other, int /*direction*/) {
    const std::uint32_t beside = graph[other].piece;
    if (beside == 0 || beside == piece) return;
    count_link(piece, beside, true);
    count_link(beside, piece, true);
  });
}

void Regions::leave_piece(Graph& graph, NodeId id) {
  const std::uint32_t piece = std::exchange(graph[id].piece, 0);

  graph.each_move(id, joining_directions, [&](NodeId other, int /*direction*/) {
    const std::uint32_t beside = graph[other].piece;
    if (beside == 0 || beside == piece) return;
    count_link(piece, beside, false);
    count_link(beside, piece, false);
  });

  if (--pieces_[piece].size == 0) pieces_.remove(piece);
}

void Regions::shrink_region(std::uint32_t region, std::uint32_t nodes) {
  sizes_[region] -= nodes;
  if (sizes_[region] == 0) sizes_.remove(region);
}

void Regions::before_edit(Graph& graph, const ColumnEdit& edit) {
  if (relabelled_.size() >= 2 * relabellings_kept) {
    relabelled_.erase(relabelled_.begin(), relabelled_.begin() + relabellings_kept);
    first_cursor_ += relabellings_kept;
  }

  loose_tiles_.clear();
  former_regions_.clear();
  for (const NodeId id : edit.removed) {
    graph.each_move(id, joining_directions, [&](NodeId other, int /*direction*/) {
      loose_tiles_.push_back(graph[other].tile());
    });
    former_regions_.emplace_back(graph[id].tile(), of(graph[id]));
    shrink_region(of(graph[id]), 1);
    leave_piece(graph, id);
  }
}

void Regions::after_edit(Graph& graph, const ColumnEdit& edit) {
  const NodesInPieces nodes{*this, graph};
  const PiecesInRegions pieces{*this};

  // Adding comes first, so that a tile that merely changed is not taken for a cut.
  for (const NodeId id : edit.added) {
    std::uint32_t piece = 0;
    nodes.each_neighbour(id, [&](NodeId other) { piece = std::max(piece, graph[other].piece); });
    if (piece == 0) piece = pieces_.add({.region = sizes_.add(0)});

    join_piece(graph, id, piece);
    ++sizes_[pieces_[piece].region];
  }

  ends_.clear();
  for (const Tile tile : loose_tiles_) {
    if (const NodeId id = graph.find(tile); id != no_node) ends_.push_back(id);
  }
  split(nodes, ends_);

  for (std::uint32_t& end : ends_) end = graph[end].piece;
  split(pieces, ends_);

  for (const NodeId id : edit.added) {
    graph.each_move(id, joining_directions, [&](NodeId other, int /*direction*/) {
      merge(pieces, graph[id].piece, graph[other].piece);
    });
    nodes.each_neighbour(id, [&](NodeId other) { merge(nodes, id, other); });
  }

  for (const auto& [tile, region] : former_regions_) {
    const NodeId id = graph.find(tile);
    if (id == no_node || of(graph[id]) == region) continue;
    relabelled_.push_back({tile.x, tile.x, tile.y, tile.y});
  }
}

}  // namespace isotick::path::detail
