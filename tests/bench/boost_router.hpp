#pragma once

#include <memory>

#include <isotick/terrain/ground.hpp>

namespace isotick::bench {

/// The baseline for routes: Boost.Graph's `astar_search` over an adjacency list built beforehand,
/// with the octile estimate, stopping at the goal.
class BoostRouter {
 public:
  explicit BoostRouter(const terrain::Ground& ground);
  ~BoostRouter();

  /// Finds the whole route between two tiles that can reach each other, and gives its cost.
  terrain::Cost route(terrain::Tile from, terrain::Tile to);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace isotick::bench
