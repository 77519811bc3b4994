// Distances and routes.

#include <algorithm>

#include <isotick/path/queries.hpp>

#include "path/navigator.hpp"
#include "path/sources.hpp"

namespace isotick::path {
namespace {

using detail::NodeId;

/// Answers for any number of starts, towards one set of goals.
class RouteFinder {
 public:
  RouteFinder(const World& world, std::span<const Tile> goals, Options options, bool wants_tiles)
      : lease_{world, options.movement},
        network_{lease_.network()},
        searcher_{lease_.searcher()},
        cutoff_{options.cutoff},
        wants_tiles_{wants_tiles} {
    detail::find_sources(network_, goals, searcher_.sources);
  }

  Route from(Tile start) {
    const NodeId id = network_.graph.find(start);
    if (const Outcome outcome = outcome_without_search(id); outcome != Outcome::Found) {
      return {outcome};
    }

    const std::span<const NodeId> goals = sources_reaching(network_, searcher_.sources, id);
    searcher_.answer(network_, {goals, {&id, 1}, cutoff_}, wants_tiles_);
    return answer_for(0);
  }

  std::vector<Route> from_each(std::span<const Tile> starts) {
    std::vector<NodeId>& targets = searcher_.targets;
    targets.clear();
    for (const Tile start : starts) {
      const NodeId id = network_.graph.find(start);
      if (outcome_without_search(id) == Outcome::Found) targets.push_back(id);
    }
    detail::sort_unique(targets);

    const bool is_shared = is_worth_sharing(targets, starts.size());
    if (is_shared) {
      searcher_.answer(network_, {searcher_.sources, targets, cutoff_, true}, wants_tiles_);
    }

    std::vector<Route> found;
    found.reserve(starts.size());
    for (const Tile start : starts) {
      const NodeId id = network_.graph.find(start);
      const auto target = std::lower_bound(targets.begin(), targets.end(), id);
      const bool is_answered = is_shared && target != targets.end() && *target == id;
      found.push_back(is_answered ? answer_for(target - targets.begin()) : from(start));
    }
    return found;
  }

 private:
  /// `Found` if it takes a search to tell.
  [[nodiscard]] Outcome outcome_without_search(NodeId start) const {
    if (start == detail::no_node) return Outcome::BadStart;
    if (searcher_.sources.empty()) return Outcome::BadGoal;
    if (sources_reaching(network_, searcher_.sources, start).empty()) return Outcome::Unreachable;
    return Outcome::Found;
  }

  /// One search covers the ground between the goals and all the starts, which for scattered starts
  /// is a disc. A search for one start covers a small part of the disc that reaches it.
  [[nodiscard]] bool is_worth_sharing(std::span<const NodeId> starts, std::size_t asked) const {
    if (starts.empty()) return false;

    const detail::Bounds goals = detail::Bounds::around(network_.graph, searcher_.sources);
    Cost farthest = 0;
    Cost discs = 0;
    for (const NodeId id : starts) {
      const detail::Node& node = network_.graph[id];
      const Cost tiles = goals.distance(node.x, node.y) / terrain::straight_cost + 1;
      farthest = std::max(farthest, tiles);
      discs += tiles * tiles;
    }

    constexpr Cost searches_per_disc = 16;
    const detail::Bounds spread = detail::Bounds::around(network_.graph, starts);
    const Cost width = std::max(spread.right - spread.left, spread.bottom - spread.top);
    const auto repeats = static_cast<Cost>(asked / starts.size());
    return 4 * width <= farthest || repeats * discs >= searches_per_disc * farthest * farthest;
  }

  [[nodiscard]] Route answer_for(std::size_t target) const {
    const Cost cost = searcher_.costs[target];
    if (cost == detail::unreached) return {Outcome::BeyondCutoff};
    if (!wants_tiles_) return {Outcome::Found, cost};
    return {Outcome::Found, cost, searcher_.routes[target]};
  }

  detail::Lease lease_;
  const detail::Network& network_;
  detail::Searcher& searcher_;
  Cost cutoff_;
  bool wants_tiles_;
};

}  // namespace

Distance distance(const World& world, Tile from, Tile to, Options options) {
  return distance_to_any(world, from, {&to, 1}, options);
}

Route route(const World& world, Tile from, Tile to, Options options) {
  return route_to_any(world, from, {&to, 1}, options);
}

Distance distance_to_any(const World& world, Tile from, std::span<const Tile> goals,
                         Options options) {
  const Route found = RouteFinder{world, goals, options, false}.from(from);
  return {found.outcome, found.cost};
}

Route route_to_any(const World& world, Tile from, std::span<const Tile> goals, Options options) {
  return RouteFinder{world, goals, options, true}.from(from);
}

std::vector<Distance> distances(const World& world, std::span<const Tile> starts,
                                std::span<const Tile> goals, Options options) {
  std::vector<Distance> found;
  found.reserve(starts.size());
  for (const Route& each : RouteFinder{world, goals, options, false}.from_each(starts)) {
    found.push_back({each.outcome, each.cost});
  }
  return found;
}

std::vector<Route> routes(const World& world, std::span<const Tile> starts,
                          std::span<const Tile> goals, Options options) {
  return RouteFinder{world, goals, options, true}.from_each(starts);
}

}  // namespace isotick::path
