#pragma once

// Slow and obvious answers, from the movement rule alone, to hold the queries against.

#include <map>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include <isotick/path/queries.hpp>

namespace isotick::path {

/// The cost from every tile to the nearest of some goals, by Dijkstra's search.
class Reference {
 public:
  Reference(const terrain::Ground& ground, std::span<const Tile> goals)
      : ground_{ground}, costs_(ground.size().tiles(), -1) {
    std::set<std::pair<Cost, Tile>> open;
    for (const Tile goal : goals) {
      if (ground.standable(goal)) open.emplace(0, goal);
    }

    while (!open.empty()) {
      const auto [cost, tile] = open.extract(open.begin()).value();
      if (reaches(tile)) continue;

      costs_[ground.size().index(tile)] = cost;
      reached_.push_back(tile);
      for (const terrain::Move& move : ground.moves(tile)) {
        if (!reaches(move.to)) open.emplace(cost + move.cost, move.to);
      }
    }
  }

  [[nodiscard]] bool reaches(Tile tile) const {
    return ground_.size().contains(tile) && cost(tile) >= 0;
  }

  [[nodiscard]] Cost cost(Tile tile) const { return costs_[ground_.size().index(tile)]; }

  /// By cost, and then ascending.
  [[nodiscard]] const std::vector<Tile>& reached() const { return reached_; }

  [[nodiscard]] Route route(Tile from, Cost cutoff = no_cutoff) const {
    if (!ground_.standable(from)) return {Outcome::BadStart};
    if (reached_.empty()) return {Outcome::BadGoal};
    if (!reaches(from)) return {Outcome::Unreachable};
    if (cost(from) > cutoff) return {Outcome::BeyondCutoff};

    Route found{Outcome::Found, cost(from), {from}};
    while (cost(found.tiles.back()) > 0) found.tiles.push_back(next_after(found.tiles.back()));
    return found;
  }

  [[nodiscard]] Nearest nearest(std::span<const Tile> targets, Cost cutoff = no_cutoff) const {
    if (reached_.empty()) return {Outcome::BadStart};

    std::map<Cost, std::set<Tile>> by_cost;
    bool is_any_standable = false;
    for (const Tile target : targets) {
      is_any_standable = is_any_standable || ground_.standable(target);
      if (reaches(target)) by_cost[cost(target)].insert(target);
    }
    if (by_cost.empty()) return {is_any_standable ? Outcome::Unreachable : Outcome::BadGoal};
    if (by_cost.begin()->first > cutoff) return {Outcome::BeyondCutoff};

    Nearest found{Outcome::Found, by_cost.begin()->first};
    for (const Tile target : by_cost.begin()->second) {
      found.matches.push_back({target, route(target).tiles.back()});
    }
    return found;
  }

 private:
  [[nodiscard]] Tile next_after(Tile tile) const {
    for (const terrain::Move& move : ground_.moves(tile)) {
      if (cost(move.to) + move.cost == cost(tile)) return move.to;
    }
    fail_assertion(__FILE__, __LINE__, "a move cannot be walked back");
  }

  terrain::Ground ground_;
  std::vector<Cost> costs_;
  std::vector<Tile> reached_;
};

}  // namespace isotick::path
