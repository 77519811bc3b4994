#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <vector>

#include <isotick/terrain/grid.hpp>

namespace isotick::jobs {

struct Spot {
  terrain::Tile tile;
  Entity entity;

  bool operator==(const Spot&) const = default;

  bool operator<(const Spot& other) const {
    return tile != other.tile ? tile < other.tile : entity.id() < other.entity.id();
  }
};

/// Both corners are inside it.
struct TileBox {
  terrain::Tile low;
  terrain::Tile high;

  [[nodiscard]] static TileBox around(terrain::Tile centre, std::int32_t across,
                                      std::int32_t up_and_down = terrain::max_depth) {
    return {{centre.x - across, centre.y - across, centre.z - up_and_down},
            {centre.x + across, centre.y + across, centre.z + up_and_down}};
  }

  [[nodiscard]] std::uint64_t volume() const {
    const auto side = [](std::int32_t from, std::int32_t to) {
      return static_cast<std::uint64_t>(to - from) + 1;
    };
    return side(low.x, high.x) * side(low.y, high.y) * side(low.z, high.z);
  }

  template <class Visit>
  void each_tile(Visit visit) const {
    for (std::int32_t z = low.z; z <= high.z; ++z) {
      for (std::int32_t y = low.y; y <= high.y; ++y) {
        for (std::int32_t x = low.x; x <= high.x; ++x) visit(terrain::Tile{x, y, z});
      }
    }
  }

  [[nodiscard]] bool spans_column(terrain::Tile tile) const {
    return tile.x >= low.x && tile.x <= high.x && tile.y >= low.y && tile.y <= high.y;
  }
};

/// Entities by where they are. The order of visits follows from the contents alone.
class Spots {
 public:
  /// Each does nothing if there is nothing to do. The tile is inside the map.
  void insert(Spot spot);
  void erase(Spot spot);

  [[nodiscard]] bool contains(Spot spot) const;
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }

  /// Of spots that are not empty.
  [[nodiscard]] Spot first() const { return cells_.begin()->second.front(); }

  template <class Visit>
  void each_in(const TileBox& box, Visit visit) const {
    scan(box, visit, [](auto spot, auto /*end*/) { return spot + 1; });
  }

  /// Visits only the lowest id on each tile, however high the heap there.
  template <class Visit>
  void first_on_each_tile(const TileBox& box, Visit visit) const {
    scan(box, visit, [](auto spot, auto end) {
      const bool is_alone = spot + 1 == end || (spot + 1)->tile != spot->tile;
      return is_alone ? spot + 1 : std::upper_bound(spot, end, Spot{spot->tile, Entity{}});
    });
  }

  /// A copy, for a caller that is about to change things.
  [[nodiscard]] std::vector<Entity> entities_in(const TileBox& box) const;

 private:
  static constexpr std::int32_t cell_side = 8;
  static constexpr std::int32_t cells_across = terrain::max_side / cell_side;

  static std::int32_t cell_along(std::int32_t coordinate) {
    return std::clamp(coordinate / cell_side, 0, cells_across - 1);
  }

  static std::int32_t cell_of(terrain::Tile tile) {
    return cell_along(tile.y) * cells_across + cell_along(tile.x);
  }

  template <class Visit, class Advance>
  void scan(const TileBox& box, Visit& visit, Advance advance) const {
    const std::int32_t left = cell_along(box.low.x);
    const std::int32_t right = cell_along(box.high.x);
    const std::int32_t last = cell_of(box.high);

    auto cell = cells_.lower_bound(cell_of(box.low));
    while (cell != cells_.end() && cell->first <= last) {
      const std::int32_t column = cell->first % cells_across;
      if (column < left || column > right) {
        const std::int32_t row_start = cell->first - column + (column < left ? 0 : cells_across);
        cell = cells_.lower_bound(row_start + left);
        continue;
      }

      const auto end = cell->second.end();
      auto spot = std::lower_bound(cell->second.begin(), end, Spot{box.low, {0, 0}});
      for (; spot != end && spot->tile <= box.high; spot = advance(spot, end)) {
        if (box.spans_column(spot->tile)) visit(*spot);
      }
      ++cell;
    }
  }

  std::map<std::int32_t, std::vector<Spot>> cells_;
  std::size_t size_ = 0;
};

}  // namespace isotick::jobs
