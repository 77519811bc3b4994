#pragma once

#include <cstdint>
#include <cstdlib>
#include <optional>
#include <vector>

#include "path/walk_state.hpp"

namespace isotick::path::walk {

/// Where walkers last stood in each column, in two bytes. The movement rule reads up to twenty
/// tiles for one move, on three levels, and this vouches for most moves without reading any.
class Footings {
 public:
  Footings(const World& world, MovementClass movement);

  /// Forgets the columns that were edited. False if it must be made anew.
  [[nodiscard]] bool catch_up(const terrain::Terrain& terrain);

  [[nodiscard]] const terrain::Ground& ground() const { return ground_; }

  /// As `Ground::move_cost`, from a tile inside the map, with 0 for a move that does not exist.
  [[nodiscard]] Cost move_cost(Tile from, Tile to) {
    if (!size_.contains(to)) return 0;

    // A diagonal goes by way of these two columns. For a straight move they are its own ends.
    const Footing by_x = column(to.x, from.y);
    const Footing by_y = column(from.x, to.y);
    const Footing start = column(from.x, from.y);
    const Footing end = column(to.x, to.y);

    const bool is_known = start.z == from.z && end.z == to.z && joined(start, by_x) &&
                          joined(by_x, end) && joined(start, by_y) && joined(by_y, end);
    if (!is_known) return ask_the_rule(from, to);

    const bool is_diagonal = to.x != from.x && to.y != from.y;
    return (is_diagonal ? terrain::diagonal_cost : terrain::straight_cost) *
           std::max(start.weight, end.weight);
  }

 private:
  /// A standable tile, unless `reach` is 0.
  struct Footing {
    std::uint8_t z = 0;
    std::uint8_t weight : 6 = 0;
    std::uint8_t reach : 2 = 0;  ///< 1 if it joins its own level, and 2 if also the next ones.
  };

  [[nodiscard]] static bool joined(Footing a, Footing b) {
    return std::abs(a.z - b.z) < std::min(a.reach, b.reach);
  }

  [[nodiscard]] Footing& column(std::int32_t x, std::int32_t y) {
    return columns_[static_cast<std::uint32_t>(y * size_.width + x)];
  }

  [[nodiscard]] Cost ask_the_rule(Tile from, Tile to);
  void learn(Tile tile);

  terrain::Ground ground_;
  terrain::Size size_;
  std::uint64_t revision_;
  std::vector<Footing> columns_;
};

/// A cache of the footings of each movement class that is in use.
class FootingsByClass {
 public:
  explicit FootingsByClass(const World& world) : world_{&world} {}

  /// Call it before `of`, once the terrain may have changed.
  void catch_up();

  /// Good until it is next called.
  [[nodiscard]] Footings& of(MovementClass movement) {
    const auto index = static_cast<std::size_t>(movement);
    if (index >= by_class_.size()) by_class_.resize(index + 1);
    if (!by_class_[index]) by_class_[index].emplace(*world_, movement);
    return *by_class_[index];
  }

 private:
  const World* world_;
  std::vector<std::optional<Footings>> by_class_;
};

}  // namespace isotick::path::walk
