#pragma once

#include <cstdint>
#include <cstdlib>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include <isotick/core/hints.hpp>

#include "path/bounds.hpp"
#include "path/bucket_queue.hpp"
#include "path/graph.hpp"
#include "path/onward_moves.hpp"
#include "path/table_ledger.hpp"

namespace isotick::path::detail {

/// Above the cost of any route on a map within the size limits.
inline constexpr Cost unreached = Cost{1} << 40;

/// A search spreads from its sources to its targets, and routes are read the other way: so a
/// route's goals are the sources, and its start is the target.
struct Question {
  std::span<const NodeId> sources;
  std::span<const NodeId> targets;  ///< Ascending, each once, each reachable from some source.
  Cost cutoff = unreached;
  bool wants_every_target = false;  ///< Rather than only the nearest ones.
};

/// A* from tile to tile, with the scratch memory of one thread.
class TileSearch {
 public:
  static constexpr std::size_t no_effort_limit = std::numeric_limits<std::size_t>::max();

  /// Settles the wanted targets and every tie on the way to them. False if it gave up after
  /// expanding `effort_limit` nodes.
  bool run(const Graph& graph, const Question& question, std::size_t effort_limit = no_effort_limit,
           TableUse* use = nullptr);

  /// After `run`: a target's cost, or `unreached` if it is not among the wanted.
  [[nodiscard]] Cost target_cost(NodeId target) const {
    return cost(target) <= bound_ ? cost(target) : unreached;
  }

  /// After `run`: appends the tiles after `from` on its route to the sources.
  void trace(NodeId from, std::vector<Tile>& tiles) const;

  /// After `run`: appends each source from which a way of that cost leads to `target`, but for
  /// those that an earlier call gave. It spoils the costs of the nodes on those ways.
  void find_starts(NodeId target, Cost cost, std::vector<NodeId>& sources);

  // ---- The steps of a search, for those that take more of their own.

  void begin(const Graph& graph, Bounds targets);

  /// The least found so far, or `unreached` or more.
  [[nodiscard]] Cost cost(NodeId id) const {
    return static_cast<Cost>(zero_ - (labels_[id] >> cost_shift));
  }

  /// False if the node had a cost as low. `arrival` is the move, from an expanded node, that gives
  /// it.
  bool lower(NodeId id, Cost cost, int arrival = no_direction) {
    const std::uint64_t label = (zero_ - static_cast<std::uint64_t>(cost)) << cost_shift;
    if (label <= labels_[id]) return false;
    labels_[id] = label + static_cast<std::uint64_t>(arrival);
    return true;
  }

  void enqueue(NodeId id, Cost cost) {
    const Node& node = (*graph_)[id];
    queue_.push(cost + targets_.distance(node.x, node.y), id);
  }

  /// For a node out of the queue. False if it was expanded at its present cost already.
  bool close(NodeId id) {
    const bool was_open = (labels_[id] & closed_bit) == 0;
    labels_[id] |= closed_bit;
    return was_open;
  }

  /// Calls `lowered(neighbour, cost)` for each neighbour that this node gives a lower cost.
  template <class Lowered>
  void expand(NodeId id, Lowered lowered) {
    const Graph& graph = *graph_;
    const Node& node = graph[id];
    const Cost here = cost(id);
    const Directions onward =
        (*onward_)[labels_[id] % closed_bit][node.moves & diagonal_directions];

    graph.each_move(id, onward, [&](NodeId other, int direction) {
      const Cost there = here + move_cost(node, graph[other], direction);
      if (!lower(other, there, direction)) return;

      // Ids mostly go on in even steps, so this is likely the node one move further.
      const NodeId further = std::min(2 * other - id, last_id_);
      prefetch(&graph[further]);
      prefetch(&labels_[further]);
      lowered(other, there);
    });
  }

  void expand(NodeId id) {
    expand(id, [this](NodeId other, Cost cost) { enqueue(other, cost); });
  }

  /// The first direction in which a neighbour's cost shows a way of `remaining` to the sources, or
  /// `no_direction`.
  [[nodiscard]] int first_move(NodeId from, Cost remaining) const;

  BucketQueue& queue() { return queue_; }

 private:
  struct Free {
    void operator()(void* memory) const { std::free(memory); }
  };

  static constexpr std::uint64_t closed_bit = 16;
  static constexpr int cost_shift = 5;

  const Graph* graph_ = nullptr;
  const OnwardMoves* onward_ = nullptr;
  NodeId last_id_ = no_node;
  Bounds targets_;
  Cost bound_ = 0;
  BucketQueue queue_;

  // From its high bits down, a label holds zero_ - cost, whether it is closed, and its arrival.
  // Each search raises zero_, which makes every older label read as unreached without touching it.
  std::uint64_t zero_ = 0;
  std::unique_ptr<std::uint64_t[], Free> labels_;
  std::size_t label_count_ = 0;

  std::vector<std::pair<NodeId, Cost>> ways_back_;
};

}  // namespace isotick::path::detail
