// The standable tile nearest to a point.

#include <algorithm>
#include <tuple>

#include <isotick/path/queries.hpp>

#include "path/navigator.hpp"

namespace isotick::path {
namespace {

/// The nearest of the tiles that it is shown.
class NearestTile {
 public:
  explicit NearestTile(Tile point) : point_{point} {}

  void consider(Tile tile) {
    const Tile apart{tile.x - point_.x, tile.y - point_.y, tile.z - point_.z};
    const std::int32_t squared = apart.x * apart.x + apart.y * apart.y + apart.z * apart.z;
    if (best_ && std::tie(squared, tile) >= std::tie(best_squared_, *best_)) return;

    best_ = tile;
    best_squared_ = squared;
  }

  /// Shows it the accepted nodes in growing squares of columns, until no nearer one can follow.
  template <class Accept>
  void look_around(const detail::Graph& graph, Accept accept) {
    const terrain::Size size = graph.size();
    const auto look_in = [&](std::int32_t x, std::int32_t y) {
      if (x < 0 || x >= size.width) return;
      graph.each_in_column(x, y, [&](detail::NodeId id) {
        if (accept(id)) consider(graph[id].tile());
      });
    };

    for (std::int32_t radius = 0; radius < std::max(size.width, size.height); ++radius) {
      if (best_ && radius * radius > best_squared_) return;

      const std::int32_t last_row = std::min(point_.y + radius, size.height - 1);
      for (std::int32_t y = std::max(point_.y - radius, 0); y <= last_row; ++y) {
        const bool is_whole_row = y == point_.y - radius || y == point_.y + radius;
        const std::int32_t step = is_whole_row ? 1 : 2 * radius;
        for (std::int32_t x = point_.x - radius; x <= point_.x + radius; x += step) look_in(x, y);
      }
    }
  }

  [[nodiscard]] std::optional<Tile> best() const { return best_; }

 private:
  Tile point_;
  std::optional<Tile> best_;
  std::int32_t best_squared_ = 0;
};

}  // namespace

std::optional<Tile> nearest_standable(const World& world, Tile point, MovementClass movement) {
  const detail::Graph& graph = detail::network_of(world, movement).graph;
  if (graph.size().tiles() == 0) return std::nullopt;

  NearestTile nearest{graph.size().clamp(point)};
  nearest.look_around(graph, [](detail::NodeId /*id*/) { return true; });
  return nearest.best();
}

std::optional<Tile> nearest_reachable(const World& world, Tile walker, Tile point,
                                      MovementClass movement) {
  const detail::Network& network = detail::network_of(world, movement);
  const std::uint32_t region = network.region(network.graph.find(walker));
  if (region == 0) return std::nullopt;

  point = network.graph.size().clamp(point);
  if (network.region(network.graph.find(point)) == region) return point;

  // For a walker shut in far away, its few tiles are quicker to list than all that lie between.
  const Cost tiles_apart = terrain::octile_distance(walker, point) / terrain::straight_cost;
  NearestTile nearest{point};

  if (Cost{network.regions.size(region)} * 16 < tiles_apart * tiles_apart) {
    const auto consider = [&](Tile tile, Cost /*cost*/) {
      nearest.consider(tile);
      return true;
    };
    flood(world, {&walker, 1}, consider, {movement});
  } else {
    nearest.look_around(network.graph,
                        [&](detail::NodeId id) { return network.region(id) == region; });
  }
  return nearest.best();
}

}  // namespace isotick::path
