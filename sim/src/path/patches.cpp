#include "path/patches.hpp"

#include <algorithm>
#include <bitset>
#include <utility>

namespace isotick::path::detail {
namespace {

/// Where the chunks that hold a coordinate start along its axis: at one place, or two.
struct ChunkStarts {
  std::int32_t first;
  std::int32_t last;

  ChunkStarts(std::int32_t coordinate, std::int32_t side)
      : first{std::max(coordinate - 1, 0) / chunk_pitch * chunk_pitch},
        last{std::max(std::min(coordinate, side - 2), 0) / chunk_pitch * chunk_pitch} {}
};

Bounds chunk_bounds(terrain::Size size, Tile corner) {
  return {corner.x, std::min(corner.x + chunk_pitch, size.width - 1), corner.y,
          std::min(corner.y + chunk_pitch, size.height - 1)};
}

int nodes_above(const Graph& graph, NodeId id) {
  int count = 0;
  while (!graph[id + count].is_top) ++count;
  return count;
}

}  // namespace

bool Patches::is_seated(const Node& node, std::uint32_t chunk) const {
  bool found = false;
  each_seat({node.seat},
            [&](Seat seat) { found = found || patches_[seat.patch()].chunk == chunk; });
  return found;
}

Patches::Built Patches::build_around(Graph& graph, NodeId id, const MakeRoom& make_room) {
  const ChunkStarts across{graph[id].x, graph.size().width};
  const ChunkStarts downwards{graph[id].y, graph.size().height};

  Built built;
  for (std::int32_t y = downwards.first; y <= downwards.last; y += chunk_pitch) {
    for (std::int32_t x = across.first; x <= across.last; x += chunk_pitch) {
      build_in_chunk(graph, {&id, 1}, {x, y, 0}, make_room, built);
    }
  }
  return built;
}

void Patches::build_all(Graph& graph, const MakeRoom& make_room) {
  const terrain::Size size = graph.size();
  if (size.tiles() == 0) return;

  std::vector<NodeId> seeds;
  Built built;
  for (Tile corner; corner.y == 0 || corner.y < size.height - 1; corner.y += chunk_pitch) {
    for (corner.x = 0; corner.x == 0 || corner.x < size.width - 1; corner.x += chunk_pitch) {
      const Bounds chunk = chunk_bounds(size, corner);

      seeds.clear();
      for (std::int32_t y = chunk.top; y <= chunk.bottom; ++y) {
        for (std::int32_t x = chunk.left; x <= chunk.right; ++x) {
          graph.each_in_column(x, y, [&](NodeId id) { seeds.push_back(id); });
        }
      }
      build_in_chunk(graph, seeds, corner, make_room, built);
    }
  }
}

/// Cuts into patches all that the seeds reach within the chunk, but for what has a table.
void Patches::build_in_chunk(Graph& graph, std::span<const NodeId> seeds, Tile corner,
                             const MakeRoom& make_room, Built& built) {
  const Bounds bounds = chunk_bounds(graph.size(), corner);
  const std::uint32_t chunk = chunk_of(graph.size(), corner.x, corner.y);
  if (is_waiting_.size() < graph.id_limit()) is_waiting_.resize(graph.id_limit());

  std::vector<NodeId> waiting;
  const auto add_waiting = [&](NodeId id, int /*direction*/) {
    if (is_waiting_[id] != 0) return;
    if (!bounds.contains(graph[id].x, graph[id].y) || is_seated(graph[id], chunk)) return;
    is_waiting_[id] = 1;
    waiting.push_back(id);
  };

  for (const NodeId seed : seeds) add_waiting(seed, 0);
  for (std::size_t next = 0; next < waiting.size();) {
    graph.each_move(waiting[next++], straight_directions, add_waiting);
  }

  // From the top, so that the surface stays in one piece and a cave's mouth is the only seam.
  while (!waiting.empty()) {
    const NodeId highest =
        *std::max_element(waiting.begin(), waiting.end(),
                          [&](NodeId a, NodeId b) { return graph[a].z < graph[b].z; });
    PatchBuilder builder{graph, take_layer(graph, highest, corner), corner};
    builder.patch.chunk = chunk;
    std::erase_if(waiting, [&](NodeId id) { return is_waiting_[id] == 0; });

    if (builder.suits_a_table() && patches_.count() + 1 < Seat::max_patches &&
        make_room(builder.patch.bytes()) && builder.fill_table()) {
      built.patches.push_back(add(graph, std::move(builder.patch), builder.nodes_by_row));
    } else {
      built.is_any_refused = true;
    }
  }
}

/// The waiting nodes that `seed` reaches without coming to a column twice. Steps that keep the
/// count of floors overhead go first.
std::vector<NodeId> Patches::take_layer(const Graph& graph, NodeId seed, Tile corner) {
  std::bitset<std::size_t{chunk_side} * chunk_side> is_taken;
  std::vector<NodeId> layer;

  const auto take = [&](NodeId id) {
    const std::size_t column = (graph[id].y - corner.y) * chunk_side + graph[id].x - corner.x;
    if (is_taken[column]) return;
    is_taken[column] = true;
    is_waiting_[id] = 0;
    layer.push_back(id);
  };

  std::vector<NodeId> later{seed};
  for (std::size_t next = 0, next_later = 0; next_later < later.size();) {
    take(later[next_later++]);

    for (; next < layer.size(); ++next) {
      const int floors = nodes_above(graph, layer[next]);
      graph.each_move(layer[next], straight_directions, [&](NodeId other, int /*direction*/) {
        if (is_waiting_[other] == 0) return;
        if (nodes_above(graph, other) == floors) {
          take(other);
        } else {
          later.push_back(other);
        }
      });
    }
  }
  return layer;
}

std::uint32_t Patches::add(Graph& graph, Patch patch, std::span<const NodeId> nodes_by_row) {
  bytes_ += patch.bytes();
  lanes_ += patch.lanes;
  rows_ += patch.spots.size();
  landmarks = {};

  const std::uint32_t id = patches_.add(std::move(patch));
  const Patch& added = patches_[id];

  for (std::size_t row = 0; row < added.spots.size(); ++row) {
    Node& node = graph[nodes_by_row[row]];
    const Seat seat = Seat::of(id, row, row < added.gates.size());
    const Seat other{std::exchange(node.seat, seat.bits)};
    if (!seat.is_gate()) continue;

    edit_gate(seat).next = other ? std::exchange(edit_gate(other).next, seat) : seat;
    mark_loose_gates(node);
  }
  return id;
}

void Patches::drop(Graph& graph, std::uint32_t id) {
  const Patch& patch = patches_[id];

  for (std::size_t row = 0; row < patch.spots.size(); ++row) {
    Node& node = graph[graph.find(patch.tile(patch.spots[row]))];
    const Seat seat = Seat::of(id, row, true);
    node.seat = 0;
    if (row >= patch.gates.size() || gate(seat).next == seat) continue;

    Seat before = seat;
    while (gate(before).next != seat) before = gate(before).next;
    edit_gate(before).next = gate(seat).next;
    node.seat = before.bits;
    mark_loose_gates(node);
  }

  bytes_ -= patch.bytes();
  lanes_ -= patch.lanes;
  rows_ -= patch.spots.size();
  landmarks = {};
  patches_.remove(id);
}

void Patches::drop_around(Graph& graph, std::span<const NodeId> nodes) {
  if (bytes_ == 0) return;
  landmarks = {};

  const auto drop_at = [&](NodeId id, int /*direction*/) {
    while (graph[id].seat != 0) drop(graph, Seat{graph[id].seat}.patch());
  };
  for (const NodeId id : nodes) {
    drop_at(id, 0);
    graph.each_move(id, all_directions, drop_at);
  }
}

void Patches::mark_loose_gates(const Node& node) {
  Directions covered = 0;
  each_seat({node.seat}, [&](Seat seat) { covered |= gate(seat).moves; });
  each_seat({node.seat}, [&](Seat seat) { edit_gate(seat).is_loose = covered != node.moves; });
}

}  // namespace isotick::path::detail
