#include "path/tile_search.hpp"

#include <algorithm>

namespace isotick::path::detail {

void TileSearch::begin(const Graph& graph, Bounds targets) {
  graph_ = &graph;
  last_id_ = static_cast<NodeId>(graph.id_limit() - 1);
  onward_ = graph.heaviest_weight() <= heaviest_light_weight ? &onward_on_light_ground
                                                             : &onward_on_any_ground;
  targets_ = targets;
  queue_.clear();

  constexpr std::uint64_t last_zero = std::uint64_t{1} << (63 - cost_shift);
  if (zero_ >= last_zero) {
    label_count_ = 0;
    zero_ = 0;
  }
  zero_ += unreached;
  if (label_count_ >= graph.id_limit()) return;

  // Unlike a vector's, this memory costs nothing until a search comes to it.
  label_count_ = graph.id_limit() + graph.id_limit() / 4;
  labels_.reset(static_cast<std::uint64_t*>(std::calloc(label_count_, sizeof(std::uint64_t))));
  ISOTICK_ASSERT(labels_, "there is no memory left for a search");
}

bool TileSearch::run(const Graph& graph, const Question& question, std::size_t effort_limit,
                     TableUse* use) {
  begin(graph, Bounds::around(graph, question.targets));
  for (const NodeId source : question.sources) {
    if (lower(source, 0)) enqueue(source, 0);
  }

  bound_ = std::min(question.cutoff, unreached - 1);
  std::size_t wanted = question.wants_every_target ? question.targets.size() : 1;

  for (std::size_t effort = 0; queue_.advance() && queue_.key() <= bound_;) {
    const NodeId id = queue_.pop();
    if (!close(id)) continue;
    if (effort++ == effort_limit) return false;
    if (use != nullptr) use->note_expansion(id, effort);

    const bool is_in_bounds = cost(id) == queue_.key();
    if (is_in_bounds && wanted > 0 &&
        std::binary_search(question.targets.begin(), question.targets.end(), id)) {
      if (--wanted == 0) bound_ = cost(id);
    }
    expand(id);
  }
  return true;
}

int TileSearch::first_move(NodeId from, Cost remaining) const {
  const Graph& graph = *graph_;

  for (Directions left = graph[from].moves; left != 0; left &= left - 1) {
    const int direction = std::countr_zero(left);
    const NodeId next = graph.neighbour(from, direction);
    if (cost(next) + move_cost(graph[from], graph[next], direction) == remaining) return direction;
  }
  return no_direction;
}

void TileSearch::find_starts(NodeId target, Cost cost, std::vector<NodeId>& sources) {
  const Graph& graph = *graph_;
  const auto go_back_to = [&](NodeId id, Cost left) {
    if (this->cost(id) != left) return;
    labels_[id] = 0;
    ways_back_.emplace_back(id, left);
  };

  for (go_back_to(target, cost); !ways_back_.empty();) {
    const NodeId at = ways_back_.back().first;
    const Cost left = ways_back_.back().second;
    ways_back_.pop_back();

    if (left == 0) sources.push_back(at);
    graph.each_move(at, left > 0 ? all_directions : 0, [&](NodeId other, int direction) {
      go_back_to(other, left - move_cost(graph[at], graph[other], direction));
    });
  }
}

void TileSearch::trace(NodeId from, std::vector<Tile>& tiles) const {
  for (NodeId at = from; cost(at) > 0;) {
    const int direction = first_move(at, cost(at));
    ISOTICK_ASSERT(direction != no_direction, "a settled tile has no way to the goal");
    at = graph_->neighbour(at, direction);
    tiles.push_back((*graph_)[at].tile());
  }
}

}  // namespace isotick::path::detail
