#pragma once

#include <memory>
#include <ostream>
#include <string>
#include <vector>

#include <isotick/core/rng.hpp>
#include <isotick/path/queries.hpp>
#include <isotick/terrain/map_file.hpp>

namespace isotick::terrain {

inline void PrintTo(Tile tile, std::ostream* out) {
  *out << to_string(tile);
}

}  // namespace isotick::terrain

namespace isotick::path {

inline void PrintTo(const Route& route, std::ostream* out) {
  *out << "outcome " << static_cast<int>(route.outcome) << ", cost " << route.cost << ":";
  for (const Tile tile : route.tiles) *out << " " << to_string(tile);
}

using terrain::Grid;
using terrain::Size;
using terrain::TileKind;

/// The door of `test_rules`, written `D`.
inline constexpr TileKind door{7};

/// Doors and stairs are closed to it, and it minds mud more.
inline constexpr MovementClass raider{1};

inline Rules test_rules(std::uint64_t table_bytes = default_table_bytes) {
  Rules rules{"routes_test", 1};
  terrain::add_to(rules).tile("door", {.weight = 3, .symbol = 'D'});
  add_movement_class(
      rules, "raider",
      {{door, terrain::closed}, {TileKind::Stairs, terrain::closed}, {TileKind::Mud, 9}});
  set_table_memory(rules, table_bytes);
  return rules;
}

inline std::unique_ptr<World> world_of(Grid grid, std::uint64_t table_bytes = default_table_bytes) {
  auto world = std::make_unique<World>(test_rules(table_bytes));
  terrain::set_map(*world, std::move(grid));
  return world;
}

inline std::unique_ptr<World> world_drawn(const std::vector<std::string>& levels) {
  const Rules rules = test_rules();
  return world_of(*terrain::parse_levels(levels, terrain::tile_table(rules)));
}

/// Draws tiles, kinds and whole maps from a seed.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : rng_{seed} {}

  std::int32_t below(std::int64_t count) { return static_cast<std::int32_t>(rng_.below(count)); }

  Tile tile(Size size) { return {below(size.width), below(size.height), below(size.depth)}; }

  /// Nearly always one that can be stood on.
  Tile place(const terrain::Ground& ground) {
    Tile drawn = tile(ground.size());
    for (int tries = 0; tries < 20 && !ground.standable(drawn); ++tries)
      drawn = tile(ground.size());
    return drawn;
  }

  std::vector<Tile> places(const terrain::Ground& ground, std::int32_t count) {
    std::vector<Tile> drawn(count);
    for (Tile& tile : drawn) tile = place(ground);
    return drawn;
  }

  TileKind kind() {
    constexpr std::array kinds{
        TileKind::Open, TileKind::Open,   TileKind::Open, TileKind::Rock, TileKind::Rock,
        TileKind::Mud,  TileKind::Stairs, TileKind::Wall, TileKind::Tree, door};
    return kinds[below(kinds.size())];
  }

  /// Floors, slabs and long walls, with anything from no clutter to much.
  Grid map(Size size) {
    Grid grid{size};

    for (std::int32_t boxes = below(30); boxes > 0; --boxes) {
      const Tile corner = tile(size);
      const bool is_wall = below(2) == 0;
      Tile far{corner.x + below(40), corner.y + below(40), corner.z};
      if (is_wall) (below(2) == 0 ? far.x : far.y) = 0;
      fill(grid, corner, size.clamp(far), is_wall || below(4) == 0 ? kind() : TileKind::Rock);
    }

    constexpr std::array<std::size_t, 4> tiles_per_blot{1000, 50, 8, 2};
    for (std::size_t blots = size.tiles() / tiles_per_blot[below(4)]; blots > 0; --blots) {
      const Tile blot = tile(size);
      grid.set(blot, kind());
    }
    return grid;
  }

 private:
  static void fill(Grid& grid, Tile from, Tile to, TileKind kind) {
    for (std::int32_t y = from.y; y <= std::max(from.y, to.y); ++y) {
      for (std::int32_t x = from.x; x <= std::max(from.x, to.x); ++x)
        grid.set({x, y, from.z}, kind);
    }
  }

  Rng rng_;
};

}  // namespace isotick::path
