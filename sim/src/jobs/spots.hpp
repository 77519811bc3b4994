#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include <isotick/terrain/grid.hpp>

#include "jobs/flat_map.hpp"
#include "jobs/sorted_set.hpp"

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

  [[nodiscard]] static TileBox everywhere() {
    return {{0, 0, 0}, {terrain::max_side, terrain::max_side, terrain::max_depth}};
  }

  [[nodiscard]] TileBox within(const TileBox& other) const {
    return {
        {std::max(low.x, other.low.x), std::max(low.y, other.low.y), std::max(low.z, other.low.z)},
        {std::min(high.x, other.high.x), std::min(high.y, other.high.y),
         std::min(high.z, other.high.z)}};
  }

  [[nodiscard]] bool is_empty() const { return low.x > high.x || low.y > high.y || low.z > high.z; }

  [[nodiscard]] bool spans_column(terrain::Tile tile) const {
    return tile.x >= low.x && tile.x <= high.x && tile.y >= low.y && tile.y <= high.y;
  }
};

/// Entities by where they are. Those on one tile are visited by ascending id, and tiles in no set
/// order.
class Spots {
 public:
  /// Each does nothing if there is nothing to do. The tile is inside the map.
  void insert(Spot spot);
  void erase(Spot spot);

  [[nodiscard]] bool contains(Spot spot) const;
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }

  template <class Visit>
  void each_in(const TileBox& box, Visit visit) const {
    scan(box, [&](terrain::Tile tile, const Heap& heap) {
      visit(Spot{tile, heap.top});
      if (heap.under == 0) return;

      auto spot = under_.lower_bound({tile, heap.top});
      for (std::uint32_t left = heap.under; left > 0; --left, ++spot) visit(*spot);
    });
  }

  /// Visits only the lowest id on each tile, however high the heap there.
  template <class Visit>
  void first_on_each_tile(const TileBox& box, Visit visit) const {
    scan(box, [&](terrain::Tile tile, const Heap& heap) { visit(Spot{tile, heap.top}); });
  }

  /// A copy, for a caller that is about to change things.
  [[nodiscard]] std::vector<Entity> entities_at(terrain::Tile tile) const;

 private:
  static constexpr std::int32_t block_side = 16;

  /// What is on one tile.
  struct Heap {
    std::uint32_t place = 0;  ///< Within its block, by z, y and x.
    std::uint32_t under = 0;  ///< How many more there are, in `under_`.
    Entity top;
  };

  /// A square of columns. Its heaps are in the order of their places.
  using Block = std::vector<Heap>;

  static std::uint64_t key_of(std::int32_t x, std::int32_t y) {
    return static_cast<std::uint32_t>(y / block_side << 16 | x / block_side);
  }

  static std::uint32_t place_of(terrain::Tile tile) {
    const auto along = [](std::int32_t coordinate) { return coordinate & (block_side - 1); };
    return static_cast<std::uint32_t>(tile.z << 8 | along(tile.y) << 4 | along(tile.x));
  }

  template <class Iterator>
  static Iterator seek(Iterator first, Iterator last, terrain::Tile tile) {
    return std::partition_point(
        first, last, [place = place_of(tile)](const Heap& heap) { return heap.place < place; });
  }

  template <class Visit>
  void scan(const TileBox& wanted, Visit visit) const {
    if (empty()) return;
    const TileBox box = wanted.within(TileBox::everywhere());
    if (box.is_empty()) return;

    const std::int32_t left = box.low.x / block_side;
    const std::int32_t top = box.low.y / block_side;
    const std::int32_t right = box.high.x / block_side;
    const std::int32_t bottom = box.high.y / block_side;

    if ((right - left + 1) * (bottom - top + 1) >
        2 * static_cast<std::int32_t>(blocks_.size()) + 4) {
      blocks_.each([&](std::uint64_t key, const Block& block) { scan(key, block, box, visit); });
      return;
    }
    for (std::int32_t y = top; y <= bottom; ++y) {
      for (std::int32_t x = left; x <= right; ++x) {
        const std::uint64_t key = key_of(x * block_side, y * block_side);
        if (const Block* block = blocks_.find(key)) scan(key, *block, box, visit);
      }
    }
  }

  template <class Visit>
  static void scan(std::uint64_t key, const Block& block, const TileBox& wanted, Visit& visit) {
    const std::int32_t left = static_cast<std::int32_t>(key & 0xFFFF) * block_side;
    const std::int32_t top = static_cast<std::int32_t>(key >> 16) * block_side;
    const TileBox box = wanted.within(
        {{left, top, 0}, {left + block_side - 1, top + block_side - 1, wanted.high.z}});
    if (box.is_empty()) return;

    // A crowded block is worth a leap over the rows outside the box.
    const bool leaps = block.size() > 32;
    const std::uint32_t last = place_of(box.high);
    for (auto heap = leaps ? seek(block.begin(), block.end(), box.low) : block.begin();
         heap != block.end() && heap->place <= last;) {
      const auto place = static_cast<std::int32_t>(heap->place);
      const terrain::Tile tile{left + (place & 15), top + (place >> 4 & 15), place >> 8};
      if (leaps && (tile.y < box.low.y || tile.y > box.high.y)) {
        heap = seek(heap, block.end(), {box.low.x, box.low.y, tile.z + (tile.y > box.high.y)});
        continue;
      }
      if (box.spans_column(tile) && tile.z >= box.low.z) visit(tile, *heap);
      ++heap;
    }
  }

  FlatMap<Block> blocks_;
  SortedSet<Spot> under_;
  std::size_t size_ = 0;
};

}  // namespace isotick::jobs
