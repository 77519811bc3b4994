#pragma once

#include <cstdint>
#include <vector>

#include <isotick/core/hints.hpp>
#include <isotick/path/walking.hpp>

namespace isotick::path::walk {

/// A cache of what stands in each column, as a linked list, so that a step costs the same however
/// many things are there. On a large map, columns far apart share a list.
class ThingIndex {
 public:
  explicit ThingIndex(const World& world);

  void add(Entity thing, Tile tile);

  /// False if it was not there.
  bool remove(Entity thing, Tile tile);

  /// Calls `visit(thing, z)`, in no set order.
  template <class Visit>
  void each_in_column(std::int32_t x, std::int32_t y, Visit visit) const {
    for (std::uint32_t index = heads_[list_of(x, y)]; index != none; index = links_[index].next) {
      const Link& link = links_[index];
      if (link.x == x && link.y == y) visit(Entity{index, link.generation}, link.z);
    }
  }

  /// For a thing that is about to step to `to`.
  void prefetch(Entity thing, Tile to) const {
    isotick::prefetch(&links_[thing.index]);
    isotick::prefetch(&heads_[list_of(to.x, to.y)]);
  }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  struct Link {
    std::uint32_t generation = none;
    std::uint32_t previous = none;
    std::uint32_t next = none;
    std::uint16_t x = 0;
    std::uint16_t y = 0;
    std::uint8_t z = 0;
    bool is_listed = false;
  };

  [[nodiscard]] std::size_t list_of(std::int32_t x, std::int32_t y) const {
    return (static_cast<std::uint32_t>(y) & (down_ - 1)) * across_ +
           (static_cast<std::uint32_t>(x) & (across_ - 1));
  }

  void unlink(std::uint32_t index);

  std::uint32_t across_;  ///< Both are powers of two.
  std::uint32_t down_;
  std::vector<std::uint32_t> heads_;
  std::vector<Link> links_;  ///< By entity index.
};

/// Changes a `Position` to a tile inside the map, and nothing else.
void set_position(World& world, Entity thing, Tile to);

}  // namespace isotick::path::walk
