#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include <isotick/terrain/grid.hpp>

#include "jobs/flat_map.hpp"

namespace isotick::jobs {

/// A number for each of some tiles. Neighbours are kept together, as a flood comes to them.
class TileNumbers {
 public:
  [[nodiscard]] std::optional<std::uint32_t> find(terrain::Tile tile) const {
    const Square* square = squares_.find(key_of(tile));
    const std::uint32_t stored = square != nullptr ? (*square)[place_of(tile)] : 0;
    return stored != 0 ? std::optional{stored - 1} : std::nullopt;
  }

  void set(terrain::Tile tile, std::size_t number) {
    squares_[key_of(tile)][place_of(tile)] = static_cast<std::uint32_t>(number + 1);
  }

 private:
  using Square = std::array<std::uint32_t, 16>;

  static std::uint64_t key_of(terrain::Tile tile) {
    const auto part = [](std::int32_t value) {
      return std::uint64_t{static_cast<std::uint16_t>(value)};
    };
    return part(tile.z) << 32 | part(tile.y >> 2) << 16 | part(tile.x >> 2);
  }

  static std::size_t place_of(terrain::Tile tile) { return (tile.y & 3) * 4 + (tile.x & 3); }

  FlatMap<Square> squares_;
};

}  // namespace isotick::jobs
