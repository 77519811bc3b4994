#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string>

#include <isotick/core/fields.hpp>

namespace isotick::terrain {

/// A place on the map. x runs right, y down and z up.
struct Tile {
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t z = 0;

  bool operator==(const Tile&) const = default;

  /// By z, then y, then x.
  constexpr std::strong_ordering operator<=>(const Tile& other) const {
    if (z != other.z) return z <=> other.z;
    if (y != other.y) return y <=> other.y;
    return x <=> other.x;
  }

  [[nodiscard]] constexpr Tile above() const { return {x, y, z + 1}; }
  [[nodiscard]] constexpr Tile below() const { return {x, y, z - 1}; }
};
ISOTICK_TUPLE(Tile, x, y, z);

/// Such as `[3, 0, 1]`.
[[nodiscard]] std::string to_string(Tile tile);

/// What a tile is made of. A game adds kinds after these with `Registrar::tile`.
enum class TileKind : std::uint8_t { Open, Mud, Stairs, Rock, Wall, Tree, Water };
ISOTICK_ENUM(TileKind);

/// How the movement rule treats a kind of tile.
enum class Form : std::uint8_t {
  Open,      ///< Can be walked through.
  Stairs,    ///< Open, needs nothing under it, and joins the open tile above it.
  Solid,     ///< Blocks, and can be stood on: rock.
  Obstacle,  ///< Blocks, and cannot be stood on: a wall, a tree, water.
};

inline constexpr std::uint8_t max_weight = 32;

/// As a weight: a movement class may not enter the tile.
inline constexpr std::uint8_t closed = 0;

struct TileTraits {
  Form form = Form::Open;
  std::uint8_t weight = 1;  ///< Multiplies the cost of moving into or out of an open tile.
  char symbol = 0;          ///< Its character in map files, if it has one.
};

/// The traits of every kind.
class TileTable {
 public:
  /// Holds the stock kinds.
  TileTable();

  [[nodiscard]] const TileTraits& operator[](TileKind kind) const {
    return traits_[static_cast<std::uint8_t>(kind)];
  }

  TileTraits& operator[](TileKind kind) { return traits_[static_cast<std::uint8_t>(kind)]; }

  [[nodiscard]] static const TileTable& stock();

 private:
  std::array<TileTraits, 256> traits_{};
};

}  // namespace isotick::terrain
