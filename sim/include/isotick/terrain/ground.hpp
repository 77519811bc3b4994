#pragma once

// The movement rule.

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include <isotick/core/hints.hpp>
#include <isotick/terrain/grid.hpp>

namespace isotick::terrain {

/// A walking distance, in which a straight move over tiles of weight 1 is 70.
using Cost = std::int64_t;

inline constexpr Cost straight_cost = 70;
inline constexpr Cost diagonal_cost = 99;

/// In the order that picks one of several equally short routes. South is y + 1.
enum class Direction : std::uint8_t {
  SouthEast,
  SouthWest,
  NorthWest,
  NorthEast,
  East,
  South,
  West,
  North,
  Up,
  Down,
};

/// By `Direction`. A move to another column may also change level.
inline constexpr std::array<Tile, 10> offsets{{{1, 1, 0},
                                               {-1, 1, 0},
                                               {-1, -1, 0},
                                               {1, -1, 0},
                                               {1, 0, 0},
                                               {0, 1, 0},
                                               {-1, 0, 0},
                                               {0, -1, 0},
                                               {0, 0, 1},
                                               {0, 0, -1}}};

struct Move {
  Tile to;
  Cost cost = 0;
};

/// Up to one move in each direction, in their order.
class Moves {
 public:
  void push_back(Move move) { moves_[count_++] = move; }

  [[nodiscard]] const Move* begin() const { return moves_.data(); }
  [[nodiscard]] const Move* end() const { return moves_.data() + count_; }
  [[nodiscard]] std::size_t size() const { return count_; }

 private:
  std::array<Move, offsets.size()> moves_;
  std::size_t count_ = 0;
};

/// The cost between two columns over flat, empty ground. No route is shorter.
[[nodiscard]] constexpr Cost octile_distance(Tile a, Tile b) {
  const Cost dx = a.x > b.x ? Cost{a.x} - b.x : Cost{b.x} - a.x;
  const Cost dy = a.y > b.y ? Cost{a.y} - b.y : Cost{b.y} - a.y;
  const Cost diagonals = dx < dy ? dx : dy;
  return diagonal_cost * diagonals + straight_cost * (dx + dy - 2 * diagonals);
}

/// A grid as a walker meets it. It is a cheap view, and the grid and the table must outlive it.
/// Any tile may be asked about: outside the map is a wall.
class Ground {
 public:
  explicit Ground(const Grid& grid, const TileTable& table = TileTable::stock())
      : grid_{&grid}, table_{&table} {}

  /// The ground as it would be after one edit, in place of any edit imagined before.
  [[nodiscard]] Ground imagining(Tile tile, TileKind kind) const;

  [[nodiscard]] Size size() const { return grid_->size(); }

  [[nodiscard]] ISOTICK_ALWAYS_INLINE TileKind kind(Tile tile) const {
    return tile == imagined_at_ ? imagined_kind_ : grid_->at(tile);
  }

  [[nodiscard]] ISOTICK_ALWAYS_INLINE const TileTraits& traits(Tile tile) const {
    return (*table_)[kind(tile)];
  }

  /// Open or stairs, and not closed to this walker.
  [[nodiscard]] bool open(Tile tile) const {
    const TileTraits& here = traits(tile);
    return here.form <= Form::Stairs && here.weight != closed;
  }

  [[nodiscard]] bool solid(Tile tile) const { return traits(tile).form == Form::Solid; }
  [[nodiscard]] bool stairs(Tile tile) const { return traits(tile).form == Form::Stairs; }

  /// Whether what is in this tile stays up: it is on level 0, or has rock or stairs under it.
  [[nodiscard]] bool supported(Tile tile) const {
    if (tile.z <= 0) return true;
    const Form under = traits(tile.below()).form;
    return under == Form::Solid || under == Form::Stairs;
  }

  [[nodiscard]] bool standable(Tile tile) const {
    return open(tile) && (supported(tile) || stairs(tile));
  }

  [[nodiscard]] bool air(Tile tile) const {
    return open(tile) && !supported(tile) && !stairs(tile);
  }

  /// Where a move from a standable tile ends, if there is one. Every move can be walked back.
  [[nodiscard]] std::optional<Tile> step(Tile from, Direction direction) const;

  /// None from a tile that is not standable.
  [[nodiscard]] Moves moves(Tile from) const;

  /// The cost of the one move that leads from `from` to `to`, if any does.
  [[nodiscard]] std::optional<Cost> move_cost(Tile from, Tile to) const;

  /// Whether `site` can be worked on from `from`: a standable tile among the 26 around it, joined
  /// to it one axis at a time through open tiles only.
  [[nodiscard]] bool is_approach(Tile from, Tile site) const;

  /// In ascending order.
  [[nodiscard]] std::vector<Tile> approaches(Tile site) const;

 private:
  /// The 27 tiles around one, as a bit for each in ascending order.
  struct Cube {
    std::uint32_t open = 0;
    std::uint32_t held_up = 0;  ///< Supported, or stairs.
  };

  [[nodiscard]] Cube cube_around(Tile centre) const;
  [[nodiscard]] std::optional<Tile> straight(Tile from, std::int32_t dx, std::int32_t dy) const;
  [[nodiscard]] Cost cost(Tile from, Tile to) const;
  [[nodiscard]] bool opens_onto(Tile from, Tile site) const;

  const Grid* grid_;
  const TileTable* table_;
  Tile imagined_at_{-1, -1, -1};
  TileKind imagined_kind_ = TileKind::Wall;
};

}  // namespace isotick::terrain
