#pragma once

#include <cstdint>
#include <vector>

#include "path/lane_loops.hpp"
#include "path/network.hpp"
#include "path/tile_search.hpp"

namespace isotick::path::detail {

/// A* that crosses a whole patch in one step where it has a table, and goes tile by tile elsewhere.
///
/// A table holds no way from one inner node to another. So it cannot answer for a target that
/// `shares_a_patch` with a source, nor follow a route's last stretch to an inner source.
class TableSearch {
 public:
  /// It keeps its costs of single tiles, and its queue, in `tiles`.
  explicit TableSearch(TileSearch& tiles) : tiles_{tiles} {}

  /// Settles the wanted targets and every tie on the way to them. False if the costs grew too large
  /// for its lanes.
  bool run(const Network& network, const Question& question, TableUse& use);

  /// After `run`, by place in the question: the cost, or `unreached` if it is not among the wanted.
  [[nodiscard]] Cost target_cost(std::size_t index) const {
    return targets_[index].cost <= bound_ ? targets_[index].cost : unreached;
  }

  /// After a `run` with no targets, which covers all that it can reach: a patch's costs, by lane.
  [[nodiscard]] const std::int32_t* gate_costs(std::uint32_t patch) const {
    return &values_[visits_[visit_indices_[patch]].first_value];
  }

  /// After `run`: appends the tiles after `from` on its route, which costs `cost`, as far as the
  /// last stretch. Gives the cost of what is left.
  Cost trace(NodeId from, Cost cost, std::vector<Tile>& route) const;

 private:
  static constexpr std::uint32_t none = ~std::uint32_t{0};

  /// A patch that the search has come to.
  struct Visit {
    const Patch* patch = nullptr;
    std::uint32_t id = 0;
    std::uint32_t first_value = 0;  ///< Of its `GateCosts`, in `values_`.
    std::int32_t key = never;       ///< Under which it is queued.
    std::uint32_t first_target = none;
    std::uint32_t first_source = none;
    std::uint32_t gates_passed_on = 0;
    LaneSet entered{};  ///< The gates whose costs have yet to be carried across it.
  };

  /// A source or a target, in a list of those of one visit.
  struct End {
    std::uint32_t row = 0;
    std::uint32_t next = none;
    Cost cost = unreached;
  };

  // In table_search.cpp.
  void begin(const Network& network, const Question& question);
  void add_source(NodeId id);
  void add_target(NodeId id);
  Visit& visit(std::uint32_t patch);
  GateCosts gates_of(const Visit& visit);
  void schedule(Visit& visit, std::int32_t key);
  std::int32_t enter(Seat seat, std::int32_t cost);
  void reach(NodeId id, Cost cost);
  void reach_target(End& target, Cost cost);
  void expand_node(NodeId id, TableUse& use);
  void expand_patch(std::size_t index);
  void pass_on(Seat seat, const Patch& patch, std::size_t first_value);

  // In table_trace.cpp.
  struct Position;
  class Crossing;
  [[nodiscard]] const Visit* find_visit(std::uint32_t patch) const;
  [[nodiscard]] bool is_on_last_stretch(const Position& at) const;
  void advance(Position& at, std::vector<Tile>& route) const;

  TileSearch& tiles_;
  const Network* network_ = nullptr;
  const LaneLoops* loops_ = nullptr;
  Question question_;
  Bounds target_bounds_;
  Landmarks::Guide guide_;
  Cost lookahead_ = 0;
  Cost bound_ = 0;
  std::size_t targets_wanted_ = 0;
  std::uint32_t expansions_ = 0;

  std::vector<std::uint32_t> visit_indices_;  ///< By patch.
  std::vector<Visit> visits_;
  std::vector<std::int32_t> values_;
  std::size_t values_used_ = 0;
  std::vector<End> sources_;
  std::vector<End> targets_;
};

/// Whether the node and one of `others` are inner nodes of one patch.
[[nodiscard]] bool shares_a_patch(const Graph& graph, NodeId id, std::span<const NodeId> others);

}  // namespace isotick::path::detail
