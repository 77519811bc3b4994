#pragma once

#include <cstdint>
#include <vector>

#include <isotick/path/walking.hpp>

namespace isotick::path::walk {

/// A cache of what stands in each square of columns. The squares are wide, so that most moves stay
/// within one and cost nothing here.
class ThingIndex {
 public:
  struct Entry {
    Entity thing;
    Tile filed_at;
    bool walks = false;  ///< If so, it may have gone on to another tile of the square.
  };

  explicit ThingIndex(const World& world);

  void add(Entity thing, Tile tile);
  void remove(Entity thing, Tile tile);

  /// Everything on `tile` and some things near it, in no set order.
  [[nodiscard]] const std::vector<Entry>& around(Tile tile) const {
    return squares_[square_of(tile)];
  }

  [[nodiscard]] static bool share_square(Tile a, Tile b) {
    return ((a.x ^ b.x) | (a.y ^ b.y)) < side;
  }

 private:
  static constexpr std::int32_t side = 8;

  [[nodiscard]] std::size_t square_of(Tile tile) const;

  const World* world_;
  std::int32_t across_;
  std::int32_t down_;
  std::vector<std::vector<Entry>> squares_;
  std::vector<std::uint32_t> places_;  ///< By entity index: where it is in its square's list.
};

/// Changes a `Position` to a tile inside the map, and nothing else.
void refile(World& world, Entity thing, Tile to);

/// The same for a walker, and quicker.
inline void set_position(World& world, Entity walker, Tile to) {
  Tile& tile = world.edit<Position>(walker).tile;
  if (!ThingIndex::share_square(tile, to)) refile(world, walker, to);
  tile = to;
}

}  // namespace isotick::path::walk
