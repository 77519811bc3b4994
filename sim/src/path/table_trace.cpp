// Reads the one route out of a finished `TableSearch`.

#include <algorithm>

#include "path/table_search.hpp"

namespace isotick::path::detail {

struct TableSearch::Position {
  Tile tile;
  Seat seat;
  Cost remaining = 0;
};

/// A walk across one patch, towards all the gates through which the route stays shortest. At each
/// tile it takes the first move that any of them wants, and gives up those that want a later one.
class TableSearch::Crossing {
 public:
  Crossing() = default;

  Crossing(const Patch& patch, Tile from, const LaneSet& lanes)
      : patch_{&patch}, x_{from.x - patch.bounds.left}, y_{from.y - patch.bounds.top} {
    for (std::size_t group = 0; group < patch.lanes / group_lanes; ++group) {
      if (lanes[group] == 0) continue;
      groups_[count_++] = {patch.first_moves.data() + group * patch.cells(), lanes[group]};
      prefetch_way_to(groups_[count_ - 1].cells,
                      group * group_lanes + std::countr_zero(lanes[group]));
    }
    if (count_ > 0) choose();
  }

  /// Of the next move, or `no_direction` if no gate of this patch is on a shortest route.
  [[nodiscard]] int direction() const { return direction_; }

  /// Appends the tiles up to the next gate, and gives its lane.
  std::size_t walk(std::vector<Tile>& route) {
    while (true) {
      x_ += terrain::offsets[direction_].x;
      y_ += terrain::offsets[direction_].y;

      const FirstMoves& here = groups_[0].cells[patch_->cell(x_, y_)];
      route.push_back({patch_->bounds.left + x_, patch_->bounds.top + y_, here.z});
      if (here.gate != FirstMoves::no_gate) return here.gate;
      choose();
    }
  }

 private:
  struct Group {
    const FirstMoves* cells;
    std::uint32_t lanes;
  };

  /// Keeps those of the group's lanes that want the earliest direction, and gives that.
  static int keep_earliest(Group& group, std::size_t cell) {
    int direction = 0;
    for (int bit = 2; bit >= 0; --bit) {
      const std::uint32_t without = group.lanes & ~group.cells[cell].direction_bits[bit];
      group.lanes = without != 0 ? without : group.lanes;
      direction |= without != 0 ? 0 : 1 << bit;
    }
    return direction;
  }

  void choose() {
    const std::size_t cell = patch_->cell(x_, y_);
    direction_ = keep_earliest(groups_[0], cell);

    std::size_t kept = 1;
    for (std::size_t i = 1; i < count_; ++i) {
      const int direction = keep_earliest(groups_[i], cell);
      if (direction < direction_) kept = 0;
      if (direction <= direction_) groups_[kept++] = groups_[i];
      direction_ = std::min(direction_, direction);
    }
    count_ = kept;
  }

  /// Each step waits for the one before, so fetch at once the cells along the way over open ground
  /// and to either side of it.
  void prefetch_way_to(const FirstMoves* cells, std::size_t lane) const {
    const std::int32_t last_x = patch_->gate_columns[lane];
    const std::int32_t last_y = patch_->gate_columns[patch_->lanes + lane];
    const std::size_t last_cell = patch_->cells() - 1;
    const std::size_t line = Patch::cells_per_block;
    const std::size_t row = line * patch_->blocks_across();

    for (std::int32_t x = x_, y = y_; x != last_x || y != last_y;) {
      x += std::clamp(last_x - x, -2, 2);
      y += std::clamp(last_y - y, -2, 2);

      const std::size_t cell = patch_->cell(x, y);
      for (const std::size_t each : {cell, cell + row, cell - row, cell + line, cell - line}) {
        prefetch(cells + std::min(each, last_cell));
      }
    }
  }

  const Patch* patch_ = nullptr;
  std::int32_t x_ = 0;
  std::int32_t y_ = 0;
  int direction_ = no_direction;
  std::size_t count_ = 0;
  std::array<Group, max_groups> groups_;
};

const TableSearch::Visit* TableSearch::find_visit(std::uint32_t patch) const {
  return visit_indices_[patch] == none ? nullptr : &visits_[visit_indices_[patch]];
}

/// Whether a shortest route leads from this gate to an inner source without leaving its patch.
bool TableSearch::is_on_last_stretch(const Position& at) const {
  if (!at.seat.is_gate() || at.remaining > longest_in_table) return false;

  bool found = false;
  network_->patches.each_seat(at.seat, [&](Seat seat) {
    const Visit* visit = find_visit(seat.patch());
    if (visit == nullptr) return;

    for (std::uint32_t source = visit->first_source; source != none;
         source = sources_[source].next) {
      found = found || visit->patch->row(sources_[source].row)[seat.row()] == at.remaining;
    }
  });
  return found;
}

/// Goes on to the next gate or, where the first shortest move is in no table, to the next tile.
void TableSearch::advance(Position& at, std::vector<Tile>& route) const {
  Crossing best;
  const Visit* crossed = nullptr;

  network_->patches.each_seat(at.seat, [&](Seat seat) {
    const Visit* visit = find_visit(seat.patch());
    if (visit == nullptr) return;

    LaneSet lanes = loops_->lanes_at(*visit->patch, &values_[visit->first_value], seat.row(),
                                     static_cast<std::int32_t>(at.remaining));
    if (seat.is_gate()) {
      lanes[seat.row() / group_lanes] &=
          static_cast<std::uint16_t>(~(1U << seat.row() % group_lanes));
    }

    const Crossing crossing{*visit->patch, at.tile, lanes};
    if (crossing.direction() >= best.direction()) return;
    best = crossing;
    crossed = visit;
  });

  if (!at.seat || (at.seat.is_gate() && network_->patches.gate(at.seat).is_loose)) {
    const Graph& graph = network_->graph;
    const NodeId id = graph.find(at.tile);

    if (const int direction = tiles_.first_move(id, at.remaining); direction < best.direction()) {
      const NodeId next = graph.neighbour(id, direction);
      at = {graph[next].tile(), {graph[next].seat}, tiles_.cost(next)};
      route.push_back(at.tile);
      return;
    }
  }

  ISOTICK_ASSERT(crossed != nullptr, "a settled tile has no way to the goal");
  const std::size_t lane = best.walk(route);
  at = {route.back(), Seat::of(crossed->id, lane, true), values_[crossed->first_value + lane]};
}

Cost TableSearch::trace(NodeId from, Cost cost, std::vector<Tile>& route) const {
  const Node& node = network_->graph[from];
  Position at{node.tile(), {node.seat}, cost};

  while (at.remaining > 0 && !is_on_last_stretch(at)) advance(at, route);
  return at.remaining;
}

}  // namespace isotick::path::detail
