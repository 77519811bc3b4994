#include "path/table_search.hpp"

#include <algorithm>
#include <utility>

namespace isotick::path::detail {
namespace {

/// Marks a visit in the queue, which otherwise holds nodes.
constexpr std::uint32_t visit_item = 1U << 31;

/// Leaves room in 32 bits for a table's distance and an estimate.
constexpr Cost largest_key = never / 4;

/// A patch passes on its gates' costs this far ahead of the queue. Too little, and it is expanded
/// for each gate; too much, and the search passes on costs that it will later lower.
constexpr Cost lookahead = 200;

template <class Visit>
void each_lane(const LaneSet& set, std::size_t lanes, Visit visit) {
  for (std::size_t first = 0; first < lanes; first += 64) {
    const std::uint16_t* groups = &set[first / group_lanes];
    std::uint64_t left = groups[0] | std::uint64_t{groups[1]} << 16 |
                         std::uint64_t{groups[2]} << 32 | std::uint64_t{groups[3]} << 48;
    for (; left != 0; left &= left - 1) visit(first + std::countr_zero(left));
  }
}

}  // namespace

bool shares_a_patch(const Graph& graph, NodeId id, std::span<const NodeId> others) {
  const Seat seat{graph[id].seat};
  return seat.is_inner() && std::any_of(others.begin(), others.end(), [&](NodeId other) {
           return Seat{graph[other].seat}.is_inner() &&
                  Seat{graph[other].seat}.patch() == seat.patch();
         });
}

bool TableSearch::run(const Network& network, const Question& question, TableUse& use) {
  begin(network, question);
  for (const NodeId target : question.targets) add_target(target);
  for (const NodeId source : question.sources) add_source(source);

  BucketQueue& queue = tiles_.queue();
  while (queue.advance() && queue.key() <= bound_) {
    if (queue.key() > largest_key) return false;

    const std::uint32_t item = queue.pop();
    if (item >= visit_item) {
      expand_patch(item - visit_item);
    } else if (tiles_.close(item)) {
      expand_node(item, use);
    }
  }

  for (const Visit& each : visits_) use.patches.push_back({each.id, each.gates_passed_on});
  return true;
}

void TableSearch::begin(const Network& network, const Question& question) {
  network_ = &network;
  loops_ = &lane_loops();
  question_ = question;
  target_bounds_ = question.targets.empty() ? Bounds::everywhere()
                                            : Bounds::around(network.graph, question.targets);
  lookahead_ = question.targets.empty() ? 10 * lookahead : lookahead;
  bound_ = std::min(question.cutoff, unreached - 1);
  targets_wanted_ = question.targets.size();
  expansions_ = 0;
  tiles_.begin(network.graph, target_bounds_);

  guide_.count = 0;
  if (question.targets.size() == 1) {
    guide_ =
        network.patches.landmarks.guide(network.patches, {network.graph[question.sources[0]].seat},
                                        {network.graph[question.targets[0]].seat});
  }

  for (const Visit& each : visits_) visit_indices_[each.id] = none;
  if (visit_indices_.size() < network.patches.id_limit()) {
    visit_indices_.resize(network.patches.id_limit(), none);
  }

  visits_.clear();
  values_used_ = 0;
  sources_.clear();
  targets_.clear();
}

void TableSearch::add_target(NodeId id) {
  const Seat seat{network_->graph[id].seat};
  const auto index = static_cast<std::uint32_t>(targets_.size());
  targets_.push_back(
      {seat.row(), seat ? std::exchange(visit(seat.patch()).first_target, index) : none});
}

void TableSearch::add_source(NodeId id) {
  const Seat seat{network_->graph[id].seat};
  if (!seat.is_inner()) {
    if (tiles_.lower(id, 0)) reach(id, 0);
    return;
  }

  Visit& home = visit(seat.patch());
  const auto index = static_cast<std::uint32_t>(sources_.size());
  sources_.push_back({seat.row(), std::exchange(home.first_source, index)});

  loops_->lower(*home.patch, gates_of(home), home.patch->row(seat.row()), 0);
  schedule(home, 0);
}

GateCosts TableSearch::gates_of(const Visit& visit) {
  std::int32_t* first = &values_[visit.first_value];
  const std::size_t lanes = visit.patch->lanes;
  return {first, first + lanes, first + 2 * lanes};
}

/// Good until the next call.
TableSearch::Visit& TableSearch::visit(std::uint32_t patch) {
  std::uint32_t& index = visit_indices_[patch];
  if (index != none) return visits_[index];

  index = static_cast<std::uint32_t>(visits_.size());
  visits_.push_back({&network_->patches[patch], patch, static_cast<std::uint32_t>(values_used_)});
  Visit& added = visits_.back();

  values_used_ += 3 * std::size_t{added.patch->lanes};
  if (values_.size() < values_used_) values_.resize(2 * values_used_);

  prefetch(added.patch->gates.data(), added.patch->gates.size());
  loops_->start(*added.patch, gates_of(added), target_bounds_);
  if (guide_.count > 0) {
    loops_->sharpen(*added.patch, network_->patches.landmarks.first_lane(patch),
                    gates_of(added).estimates, {guide_.views.data(), guide_.count});
  }
  return added;
}

void TableSearch::schedule(Visit& visit, std::int32_t key) {
  BucketQueue& queue = tiles_.queue();
  key = std::max(key, static_cast<std::int32_t>(queue.key()));
  if (key >= visit.key) return;

  visit.key = key;
  queue.push(key, visit_item + static_cast<std::uint32_t>(&visit - visits_.data()));
}

/// Gives the gate's estimate.
std::int32_t TableSearch::enter(Seat seat, std::int32_t cost) {
  Visit& entered = visit(seat.patch());
  const GateCosts gates = gates_of(entered);
  const std::size_t lane = seat.row();

  if (cost < gates.costs[lane]) {
    gates.costs[lane] = cost;
    gates.due[lane] = never;
    entered.entered[lane / group_lanes] |= static_cast<std::uint16_t>(1U << lane % group_lanes);

    // Most rows are never read, but that of the most promising gate will be.
    const std::int32_t key = cost + gates.estimates[lane];
    if (key <= entered.key) prefetch(entered.patch->row(lane), entered.patch->lanes);
    schedule(entered, key);
  }
  return gates.estimates[lane];
}

/// For a node whose cost as a single tile has just been lowered.
void TableSearch::reach(NodeId id, Cost cost) {
  const Seat first{network_->graph[id].seat};

  if (first.is_gate()) {
    std::int32_t estimate = 0;
    network_->patches.each_seat(
        first, [&](Seat seat) { estimate = enter(seat, static_cast<std::int32_t>(cost)); });
    if (network_->patches.gate(first).is_loose) tiles_.queue().push(cost + estimate, id);
  } else if (!first) {
    tiles_.enqueue(id, cost);
  }
}

void TableSearch::reach_target(End& target, Cost cost) {
  if (cost >= target.cost) return;
  if (std::exchange(target.cost, cost) == unreached) --targets_wanted_;

  if (!question_.wants_every_target || targets_.size() == 1) {
    bound_ = std::min(bound_, cost);
  } else if (targets_wanted_ == 0) {
    // Found once only. Costs fall little after that, and a bound that is too high is still right.
    targets_wanted_ = targets_.size();
    const auto is_cheaper = [](const End& a, const End& b) { return a.cost < b.cost; };
    bound_ = std::min(bound_, std::max_element(targets_.begin(), targets_.end(), is_cheaper)->cost);
  }
}

void TableSearch::expand_node(NodeId id, TableUse& use) {
  const Node& node = network_->graph[id];
  use.note_expansion(id, ++expansions_);

  if (target_bounds_.contains(node.x, node.y)) {
    const std::span<const NodeId> targets = question_.targets;
    const auto found = std::lower_bound(targets.begin(), targets.end(), id);
    if (found != targets.end() && *found == id) {
      reach_target(targets_[found - targets.begin()], tiles_.cost(id));
    }
  }

  tiles_.expand(id, [&](NodeId other, Cost cost) {
    if (network_->graph[other].seat == 0) {
      tiles_.enqueue(other, cost);
    } else {
      reach(other, cost);
    }
  });
}

void TableSearch::expand_patch(std::size_t index) {
  Visit& here = visits_[index];
  const Cost key = tiles_.queue().key();
  if (here.key != key) return;

  const Patch& patch = *here.patch;
  const GateCosts gates = gates_of(here);

  std::array<std::uint8_t, max_lanes> entered;
  std::size_t count = 0;
  each_lane(std::exchange(here.entered, {}), patch.lanes,
            [&](std::size_t lane) { entered[count++] = static_cast<std::uint8_t>(lane); });
  if (count > 0) loops_->cross(patch, gates, {entered.data(), count});

  for (std::uint32_t at = here.first_target; at != none; at = targets_[at].next) {
    const std::int32_t cost = loops_->cost_at(patch, gates.costs, targets_[at].row);
    if (cost < never) reach_target(targets_[at], cost);
  }

  LaneSet taken{};
  const auto limit = static_cast<std::int32_t>(std::min(key + lookahead_, bound_));
  here.key = never;
  schedule(here, loops_->take_due(patch, gates, limit, taken));

  // Entering other patches may move this visit and its values.
  const std::uint32_t id = here.id;
  const std::size_t first_value = here.first_value;
  each_lane(taken, patch.lanes, [&](std::size_t lane) {
    ++visits_[index].gates_passed_on;
    pass_on(Seat::of(id, lane, true), patch, first_value);
  });
}

void TableSearch::pass_on(Seat seat, const Patch& patch, std::size_t first_value) {
  const std::int32_t cost = values_[first_value + seat.row()];
  const Gate& gate = patch.gates[seat.row()];
  for (Seat other = gate.next; other != seat; other = network_->patches.gate(other).next) {
    enter(other, cost);
  }

  if (gate.is_loose) {
    const NodeId id = network_->graph.find(patch.tile(patch.spots[seat.row()]));
    const std::int32_t estimate = values_[first_value + patch.lanes + seat.row()];
    if (tiles_.lower(id, cost)) tiles_.queue().push(cost + estimate, id);
  }
}

}  // namespace isotick::path::detail
