// The nearest of many targets.

#include <algorithm>

#include <isotick/path/queries.hpp>

#include "path/navigator.hpp"
#include "path/sources.hpp"

namespace isotick::path {
namespace {

using detail::NodeId;

/// Looks for the nearest targets within a radius that doubles, so that a long list costs little
/// more than one pass over it, and each search is drawn towards a few of them.
class TargetSieve {
 public:
  TargetSieve(const detail::Lease& lease, std::span<const Tile> targets)
      : network_{lease.network()}, searcher_{lease.searcher()}, targets_{targets} {
    const detail::Bounds sources = detail::Bounds::around(network_.graph, searcher_.sources);

    // Clamped, since a target far outside the map would overflow.
    estimates_.reserve(targets.size());
    for (const Tile tile : targets) {
      estimates_.push_back(sources.distance(std::clamp(tile.x, 0, terrain::max_side),
                                            std::clamp(tile.y, 0, terrain::max_side)));
    }
    searcher_.targets.clear();
  }

  Nearest nearest(Cost cutoff) {
    if (targets_.empty()) return {Outcome::BadGoal};

    constexpr Cost least_radius = 4 * terrain::straight_cost;
    const auto [least, most] = std::minmax_element(estimates_.begin(), estimates_.end());

    const Cost last_radius = targets_.size() > short_list ? std::min<Cost>(*most, cutoff) : 0;
    for (Cost radius = *least + *least / 2 + least_radius; radius < last_radius; radius *= 2) {
      admit_within(radius);
      if (Nearest found = search(radius); found.found()) return found;
    }

    admit_within(cutoff);
    if (Nearest found = search(cutoff); found.found()) return found;

    if (searcher_.targets.empty()) admit_within(no_cutoff);
    if (!searcher_.targets.empty()) return {Outcome::BeyondCutoff};
    return {is_any_standable_ ? Outcome::Unreachable : Outcome::BadGoal};
  }

 private:
  void admit_within(Cost radius) {
    for (std::size_t i = 0; i < targets_.size(); ++i) {
      if (estimates_[i] > radius || estimates_[i] <= admitted_radius_) continue;

      const NodeId id = network_.graph.find(targets_[i]);
      if (id == detail::no_node) continue;
      is_any_standable_ = true;
      if (!sources_reaching(network_, searcher_.sources, id).empty()) {
        searcher_.targets.push_back(id);
      }
    }
    admitted_radius_ = radius;
  }

  Nearest search(Cost cutoff) {
    if (searcher_.targets.empty()) return {};

    std::optional<Nearest> found = try_open_routes(cutoff);
    if (!found) found = try_searching_back(cutoff);
    if (!found) found = search_outwards(cutoff);
    detail::sort_matches(found->matches);
    return *std::move(found);
  }

  /// Most often a target that is nearest as the crow flies can be walked to in that distance.
  std::optional<Nearest> try_open_routes(Cost cutoff) {
    const detail::Graph& graph = network_.graph;
    if (searcher_.sources.size() > most_sources_tried) return std::nullopt;

    const auto least_distance = [&](NodeId target) {
      Cost least = detail::unreached;
      for (const NodeId source : searcher_.sources) {
        least =
            std::min(least, terrain::octile_distance(graph[target].tile(), graph[source].tile()));
      }
      return least;
    };

    Nearest found{Outcome::Found, detail::unreached};
    for (const NodeId target : searcher_.targets) {
      found.cost = std::min(found.cost, least_distance(target));
    }
    if (found.cost > cutoff) return Nearest{};

    for (const NodeId target : searcher_.targets) {
      if (least_distance(target) != found.cost) continue;
      if (searcher_.open_route.find(graph, target, searcher_.sources)) {
        found.matches.push_back(
            {graph[target].tile(), graph[searcher_.open_route.nodes().back()].tile()});
      } else if (!searcher_.open_route.is_ruled_out()) {
        return std::nullopt;
      }
    }
    if (found.matches.empty()) return std::nullopt;
    return found;
  }

  /// The targets lie all around, and the sources together. So a search from the targets is drawn to
  /// its end, where one from the sources covers a disc. Only tables do better, on a long way.
  std::optional<Nearest> try_searching_back(Cost cutoff) {
    const detail::Graph& graph = network_.graph;
    std::vector<NodeId> ends = searcher_.sources;
    detail::sort_unique(ends);

    const std::size_t effort =
        graph[ends.front()].seat != 0 ? effort_beside_tables : effort_without;
    detail::TileSearch& search = searcher_.tiles;
    if (!search.run(graph, {searcher_.targets, ends, cutoff}, effort, &searcher_.table_use)) {
      return std::nullopt;
    }

    std::erase_if(ends, [&](NodeId end) { return search.target_cost(end) == detail::unreached; });
    if (ends.empty()) return Nearest{};

    Nearest found{Outcome::Found, search.target_cost(ends.front())};
    std::vector<NodeId> winners;
    for (const NodeId end : ends) search.find_starts(end, found.cost, winners);

    for (const NodeId& winner : winners) {
      Tile source = graph[ends.front()].tile();
      if (ends.size() > 1) {
        searcher_.answer(network_, {ends, {&winner, 1}, found.cost}, true);
        source = searcher_.routes[0].back();
      }
      found.matches.push_back({graph[winner].tile(), source});
    }
    return found;
  }

  Nearest search_outwards(Cost cutoff) {
    std::vector<NodeId>& targets = searcher_.targets;
    detail::sort_unique(targets);
    searcher_.answer(network_, {searcher_.sources, targets, cutoff}, true);

    Nearest found;
    for (std::size_t i = 0; i < targets.size(); ++i) {
      if (searcher_.costs[i] == detail::unreached) continue;
      found.outcome = Outcome::Found;
      found.cost = searcher_.costs[i];
      found.matches.push_back({searcher_.routes[i].front(), searcher_.routes[i].back()});
    }
    return found;
  }

  static constexpr std::size_t short_list = 64;
  static constexpr std::size_t most_sources_tried = 26;
  static constexpr std::size_t effort_beside_tables = 200;
  static constexpr std::size_t effort_without = 20'000;

  const detail::Network& network_;
  detail::Searcher& searcher_;
  std::span<const Tile> targets_;
  std::vector<std::int32_t> estimates_;
  Cost admitted_radius_ = -1;
  bool is_any_standable_ = false;
};

}  // namespace

Nearest nearest(const World& world, std::span<const Tile> sources, std::span<const Tile> targets,
                Options options) {
  const detail::Lease lease{world, options.movement};
  detail::find_sources(lease.network(), sources, lease.searcher().sources);
  if (lease.searcher().sources.empty()) return {Outcome::BadStart};

  return TargetSieve{lease, targets}.nearest(options.cutoff);
}

}  // namespace isotick::path
