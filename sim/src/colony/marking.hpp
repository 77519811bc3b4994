#pragma once

// Orders that cover a box of tiles.

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include <isotick/colony/colony.hpp>

namespace isotick::colony {

/// The part of an order's box that is inside the map.
struct OrderArea {
  Tile low;
  Tile high;

  [[nodiscard]] bool contains(Tile tile) const {
    return tile.x >= low.x && tile.x <= high.x && tile.y >= low.y && tile.y <= high.y &&
           tile.z >= low.z && tile.z <= high.z;
  }
};

/// An error if none of the box is inside the map.
Result<OrderArea> area_of(const World& world, Tile at, const std::optional<Tile>& to);

/// Such as `at [1, 2, 0]`, or `from [1, 2, 0] to [4, 4, 0]`.
[[nodiscard]] std::string in_words(const OrderArea& area);

/// The most tiles that one order looks at.
inline constexpr std::int64_t max_tiles_per_order = std::int64_t{1} << 26;

struct Marking {
  std::string_view wanted;  ///< For the rejection: such as "tree".
  std::function<bool(Tile)> suits;
  std::size_t jobs_per_tile = 1;
  bool goes_by_kind = false;  ///< Whether `suits` looks at nothing but the kind of the tile.
};

/// The tiles of a box that suit an order and that `owner` has not marked, in ascending order. It is
/// an error if there are none, or too many.
Result<std::vector<Tile>> tiles_to_mark(const World& world, Owner owner, Tile at,
                                        const std::optional<Tile>& to, const Marking& marking);

}  // namespace isotick::colony
