#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <isotick/core/result.hpp>
#include <isotick/terrain/tile.hpp>

namespace isotick::terrain {

inline constexpr std::int32_t max_side = 16384;
inline constexpr std::int32_t max_depth = 255;
inline constexpr std::int64_t max_columns = std::int64_t{4096} * 4096;
inline constexpr std::int64_t max_tiles = std::int64_t{2048} * 2048 * 64;

/// How many tiles a map has along x, y and z.
struct Size {
  std::int32_t width = 0;
  std::int32_t height = 0;
  std::int32_t depth = 0;

  bool operator==(const Size&) const = default;

  [[nodiscard]] constexpr bool contains(Tile tile) const {
    return static_cast<std::uint32_t>(tile.x) < static_cast<std::uint32_t>(width) &&
           static_cast<std::uint32_t>(tile.y) < static_cast<std::uint32_t>(height) &&
           static_cast<std::uint32_t>(tile.z) < static_cast<std::uint32_t>(depth);
  }

  [[nodiscard]] constexpr std::size_t columns() const {
    return static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  }

  [[nodiscard]] constexpr std::size_t tiles() const {
    return columns() * static_cast<std::size_t>(depth);
  }

  /// Of a tile inside the map. x runs fastest, then y, then z.
  [[nodiscard]] constexpr std::size_t index(Tile tile) const {
    return static_cast<std::uint32_t>((tile.z * height + tile.y) * width + tile.x);
  }

  /// The nearest tile inside a map that is not empty.
  [[nodiscard]] Tile clamp(Tile tile) const;
};
ISOTICK_TUPLE(Size, width, height, depth);

/// The size, or an error that names the limit it breaks. Each side is at least 1.
Result<Size> checked_size(std::int64_t width, std::int64_t height, std::int64_t depth);

/// A box of tiles as a plain value: what map files and the generator give.
class Grid {
 public:
  Grid() = default;

  /// `size` must pass `checked_size`.
  explicit Grid(Size size, TileKind fill = TileKind::Open);

  [[nodiscard]] Size size() const { return size_; }

  /// Outside the map, a wall.
  [[nodiscard]] TileKind at(Tile tile) const {
    return size_.contains(tile) ? tiles_[size_.index(tile)] : TileKind::Wall;
  }

  void set(Tile tile, TileKind kind) {
    ISOTICK_ASSERT(size_.contains(tile), "tile " + to_string(tile) + " is outside the map");
    tiles_[size_.index(tile)] = kind;
  }

  /// In the order of `Size::index`.
  [[nodiscard]] std::span<const TileKind> tiles() const { return tiles_; }
  [[nodiscard]] std::span<TileKind> tiles() { return tiles_; }

  bool operator==(const Grid&) const = default;

 private:
  Size size_;
  std::vector<TileKind> tiles_;
};

}  // namespace isotick::terrain
