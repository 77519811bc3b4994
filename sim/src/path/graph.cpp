#include "path/graph.hpp"

#include <cstring>
#include <utility>

namespace isotick::path::detail {
namespace {

using terrain::Ground;
using terrain::TileKind;

/// Columns are stored in squares of this side, so that a short search stays in few memory pages.
constexpr std::int32_t storage_side = 16;

Node node_at(const Ground& ground, Tile tile) {
  Node node;
  node.x = static_cast<std::uint16_t>(tile.x);
  node.y = static_cast<std::uint16_t>(tile.y);
  node.z = static_cast<std::uint8_t>(tile.z);
  node.weight = ground.traits(tile).weight;

  if (ground.solid(tile.below())) node.footing |= Node::on_solid;
  if (ground.air(tile.above())) node.footing |= Node::air_above;
  if (ground.stairs(tile.below()) && ground.open(tile.below())) node.footing |= Node::on_stairs;
  if (ground.stairs(tile) && ground.open(tile.above())) node.footing |= Node::is_stairs;
  return node;
}

/// `Ground::step` for two nodes in neighbouring columns. It reads no tile, so the graph stays whole
/// while it catches up with many edits one column at a time.
bool joined(const Node& a, const Node& b) {
  const auto climbs = [](const Node& low, const Node& high) {
    return high.z == low.z + 1 && (low.footing & Node::air_above) != 0 &&
           (high.footing & Node::on_solid) != 0;
  };
  return a.z == b.z || climbs(a, b) || climbs(b, a);
}

Node* find_same(std::span<Node> nodes, const Node& old) {
  for (Node& node : nodes) {
    if (node.z == old.z && node.weight == old.weight && node.footing == old.footing) return &node;
  }
  return nullptr;
}

/// Whether any of eight tiles in a row is stairs, or differs from the tile under it. Few do, and
/// no others can be stood on.
bool may_be_standable(const TileKind* tiles, std::size_t level_size,
                      const terrain::TileTable& table) {
  std::uint64_t here = 0;
  std::uint64_t below = 0;
  std::memcpy(&here, tiles, sizeof here);
  std::memcpy(&below, tiles - level_size, sizeof below);
  if (here != below) return true;

  const bool is_one_kind = here == std::rotl(here, 8);
  return std::any_of(tiles, tiles + (is_one_kind ? 1 : 8),
                     [&](TileKind kind) { return table[kind].form == terrain::Form::Stairs; });
}

/// In ascending order within each column.
std::vector<Tile> standable_in(const terrain::Grid& grid, const terrain::TileTable& table) {
  const Ground ground{grid, table};
  const terrain::Size size = grid.size();
  std::vector<Tile> tiles;
  tiles.reserve(size.columns());

  for (std::int32_t y = 0; y < size.height; ++y) {
    for (std::int32_t z = 0; z < size.depth; ++z) {
      const TileKind* row = &grid.tiles()[size.index({0, y, z})];

      for (std::int32_t left = 0; left < size.width; left += 8) {
        const std::int32_t right = std::min(left + 8, size.width);
        if (z > 0 && right == left + 8 && !may_be_standable(row + left, size.columns(), table))
          continue;

        for (std::int32_t x = left; x < right; ++x) {
          if (ground.standable({x, y, z})) tiles.push_back({x, y, z});
        }
      }
    }
  }
  return tiles;
}

}  // namespace

Graph::Graph(const terrain::Grid& grid, const terrain::TileTable& table)
    : size_{grid.size()},
      bottoms_(size_.columns()),
      strips_(static_cast<std::size_t>(size_.width / storage_side + 1) * size_.height) {
  for (std::size_t direction = 0; direction < column_steps_.size(); ++direction) {
    const Tile offset = terrain::offsets[direction];
    column_steps_[direction] = offset.y * size_.width + offset.x;
  }

  const std::vector<Tile> tiles = standable_in(grid, table);
  for (const Tile tile : tiles) ++bottoms_[column(tile.x, tile.y)];
  lay_out_columns();

  const Ground ground{grid, table};
  std::vector<std::uint8_t> filled(size_.columns());
  for (const Tile tile : tiles) {
    const std::ptrdiff_t at = column(tile.x, tile.y);
    const NodeId id = bottoms_[at] + filled[at]++;
    nodes_[id] = node_at(ground, tile);
    heaviest_weight_ = std::max(heaviest_weight_, nodes_[id].weight);
    nodes_[id].is_top = true;
    if (id != bottoms_[at]) nodes_[id - 1].is_top = false;
  }

  for (NodeId id = 1; id < nodes_.size(); ++id) link_straight(id);
  for (NodeId id = 1; id < nodes_.size(); ++id) link_diagonal(id);
}

/// Turns each column's count of nodes into its first id.
void Graph::lay_out_columns() {
  NodeId next = 1;
  for (std::int32_t top = 0; top < size_.height; top += storage_side) {
    for (std::int32_t left = 0; left < size_.width; left += storage_side) {
      for (std::int32_t y = top; y < std::min(top + storage_side, size_.height); ++y) {
        const NodeId first = next;
        for (std::int32_t x = left; x < std::min(left + storage_side, size_.width); ++x) {
          NodeId& bottom = bottoms_[column(x, y)];
          if (bottom != no_node) next += std::exchange(bottom, next);
        }
        const auto count = static_cast<std::uint16_t>(next - first);
        strip_of(left, y) = {first, count, count};
      }
    }
  }

  // With room to grow, so that the first tile dug does not copy them all.
  nodes_.reserve(std::size_t{next} * 2);
  nodes_.resize(next);
  nodes_[no_node].is_top = true;
}

void Graph::link_straight(NodeId id, Directions which) {
  Node& node = nodes_[id];
  Directions moves = node.moves & level_directions & ~which;
  if ((node.footing & Node::is_stairs) != 0) moves |= 1U << up;
  if ((node.footing & Node::on_stairs) != 0) moves |= 1U << down;

  for (Directions left = which; left != 0; left &= left - 1) {
    const int direction = std::countr_zero(left);
    const std::int32_t x = node.x + terrain::offsets[direction].x;
    const std::int32_t y = node.y + terrain::offsets[direction].y;
    if (!has_column(x, y)) continue;

    each_in_column(x, y, [&](NodeId other) {
      if (!joined(node, nodes_[other])) return;
      moves |= 1U << direction;
      node.slots[direction] = static_cast<std::uint8_t>(other - bottoms_[column(x, y)]);
    });
  }
  node.moves = moves & all_directions;
}

void Graph::link_diagonal(NodeId id, Directions which) {
  const auto then = [&](NodeId from, int direction) {
    return (nodes_[from].moves >> direction & 1) != 0 ? neighbour(from, direction) : no_node;
  };

  Node& node = nodes_[id];
  Directions moves = node.moves & ~which;

  for (Directions left = which; left != 0; left &= left - 1) {
    const int direction = std::countr_zero(left);

    // Each diagonal lies between two straight directions that are neighbours in their order.
    const int first = 4 + direction;
    const int second = 4 + (direction + 1) % 4;

    const NodeId end = then(then(id, first), second);
    if (end == no_node || end != then(then(id, second), first)) continue;

    moves |= 1U << direction;
    const NodeId bottom = bottoms_[column(node.x, node.y) + column_steps_[direction]];
    node.slots[direction] = static_cast<std::uint8_t>(end - bottom);
  }
  node.moves = moves & all_directions;
}

bool Graph::plan(const Ground& ground, ColumnEdit& edit) const {
  edit.nodes.clear();
  edit.removed.clear();

  const auto keep_levels = [&](std::int32_t lowest, std::int32_t highest) {
    each_in_column(edit.x, edit.y, [&](NodeId id) {
      if (nodes_[id].z < lowest || nodes_[id].z > highest) return;
      edit.nodes.push_back(nodes_[id]);
      edit.nodes.back().is_top = false;
    });
  };

  keep_levels(0, edit.lowest - 1);
  for (Tile tile{edit.x, edit.y, edit.lowest}; tile.z <= edit.highest; ++tile.z) {
    if (ground.standable(tile)) edit.nodes.push_back(node_at(ground, tile));
  }
  keep_levels(edit.highest + 1, size_.depth);

  std::size_t kept = 0;
  each_in_column(edit.x, edit.y, [&](NodeId id) {
    if (find_same(edit.nodes, nodes_[id]) != nullptr) {
      ++kept;
    } else {
      edit.removed.push_back(id);
    }
  });
  return !edit.removed.empty() || kept != edit.nodes.size();
}

Graph::Strip& Graph::strip_of(std::int32_t x, std::int32_t y) {
  return strips_[y * (size_.width / storage_side + 1) + x / storage_side];
}

/// Gives a column room for `count` nodes, which the caller then writes.
void Graph::resize_column(std::int32_t x, std::int32_t y, std::uint32_t count) {
  Strip& strip = strip_of(x, y);
  const std::int32_t left = x - x % storage_side;
  const std::span<NodeId> bottoms{
      &bottoms_[column(left, y)],
      static_cast<std::size_t>(std::min(storage_side, size_.width - left))};
  const std::span<NodeId> later = bottoms.subspan(x - left + 1);

  const NodeId end = strip.first + strip.count;
  const auto next =
      std::find_if(later.begin(), later.end(), [](NodeId id) { return id != no_node; });
  const NodeId after = next != later.end() ? *next : end;
  const NodeId start = bottoms[x - left] != no_node ? bottoms[x - left] : after;
  if (after - start == count) return;

  const Strip old = strip;
  strip.count = static_cast<std::uint16_t>(strip.count - (after - start) + count);
  if (strip.count > strip.capacity) {
    strip.capacity = std::bit_ceil(strip.count);
    strip.first = allocate(strip.capacity);
    std::copy(nodes_.data() + old.first, nodes_.data() + start, &nodes_[strip.first]);
  }

  const NodeId new_start = strip.first + (start - old.first);
  std::memmove(nodes_.data() + new_start + count, nodes_.data() + after,
               (end - after) * sizeof(Node));
  if (strip.first != old.first && std::has_single_bit(old.capacity)) {
    free_runs_[old.capacity].push_back(old.first);
  }

  for (NodeId& bottom : bottoms) {
    if (bottom == no_node) continue;
    bottom += bottom < after ? strip.first - old.first : new_start + count - after;
  }
  bottoms[x - left] = count > 0 ? new_start : no_node;
}

NodeId Graph::allocate(std::uint32_t count) {
  std::vector<NodeId>& runs = free_runs_[count];
  if (runs.empty()) {
    nodes_.resize(nodes_.size() + count);
    return static_cast<NodeId>(nodes_.size() - count);
  }

  const NodeId run = runs.back();
  runs.pop_back();
  return run;
}

void Graph::apply(ColumnEdit& edit) {
  each_in_column(edit.x, edit.y, [&](NodeId id) {
    if (Node* same = find_same(edit.nodes, nodes_[id])) {
      same->piece = nodes_[id].piece;
      same->seat = nodes_[id].seat;
    }
  });
  resize_column(edit.x, edit.y, static_cast<std::uint32_t>(edit.nodes.size()));
  if (!edit.nodes.empty()) edit.nodes.back().is_top = true;
  std::copy(edit.nodes.begin(), edit.nodes.end(),
            nodes_.begin() + bottoms_[column(edit.x, edit.y)]);

  edit.added.clear();
  each_in_column(edit.x, edit.y, [&](NodeId id) {
    heaviest_weight_ = std::max(heaviest_weight_, nodes_[id].weight);
    if (nodes_[id].piece == 0) edit.added.push_back(id);
    link_straight(id);
  });

  // Of the columns around, only the moves to this one and the diagonals past it can have changed.
  const auto each_towards = [&](int direction, auto visit) {
    const std::int32_t x = edit.x - terrain::offsets[direction].x;
    const std::int32_t y = edit.y - terrain::offsets[direction].y;
    if (has_column(x, y)) each_in_column(x, y, visit);
  };
  for (int side = 0; side < 4; ++side) {
    each_towards(4 + side, [&](NodeId id) { link_straight(id, 16U << side); });
  }
  for (int side = 0; side < 4; ++side) {
    each_towards(4 + side,
                 [&](NodeId id) { link_diagonal(id, 1U << side | 1U << (side + 3) % 4); });
    each_towards(side, [&](NodeId id) { link_diagonal(id, 1U << side); });
  }
  each_in_column(edit.x, edit.y, [&](NodeId id) { link_diagonal(id); });
}

}  // namespace isotick::path::detail
