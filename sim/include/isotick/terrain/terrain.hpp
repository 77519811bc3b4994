#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <isotick/terrain/ground.hpp>
#include <isotick/world/rules.hpp>

namespace isotick::terrain {

/// Emitted by `set_tile`, once the tile has changed.
struct TileChanged {
  Tile at;
  TileKind before{};
  TileKind after{};
};
ISOTICK_FIELDS(TileChanged, at, before, after);

/// The world's map. Hashing it costs nothing for the parts that did not change.
class Terrain final : public Store {
 public:
  explicit Terrain(const Rules& rules);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] Size size() const { return grid_.size(); }
  [[nodiscard]] bool contains(Tile tile) const { return size().contains(tile); }

  /// Outside the map, a wall.
  [[nodiscard]] TileKind at(Tile tile) const { return grid_.at(tile); }

  [[nodiscard]] const TileTable& table() const { return table_; }
  [[nodiscard]] Ground ground() const { return Ground{grid_, table_}; }

  /// Grows with every change, and is never 0. It is not state, and differs between peers: only
  /// caches and drawing may use it.
  [[nodiscard]] std::uint64_t revision() const { return first_revision_ + changes_.size(); }

  /// The edits after `revision`, oldest first, good until the next one. Nothing if the map was
  /// replaced since or they are too many to have been kept: then read the whole map again.
  [[nodiscard]] std::optional<std::span<const TileChanged>> changes_since(
      std::uint64_t revision) const;

  [[nodiscard]] Hash hash() const override;
  [[nodiscard]] Hash full_hash() const override;
  void save(std::string_view name, StateWriter& out) const override;
  Result<> load(std::string_view name, const SavedState& saved) override;

 private:
  friend void set_map(World& world, Grid grid);
  friend void set_tile(World& world, Tile tile, TileKind kind);

  void replace(Grid grid);
  void apply(const TileChanged& change);
  [[nodiscard]] Hash hash_page(std::size_t page) const;

  const Shape* kind_shape_;
  TileTable table_;
  Grid grid_;

  std::vector<TileChanged> changes_;
  std::uint64_t first_revision_ = 1;

  mutable std::vector<Hash> page_hashes_;  ///< Zero for a page that is listed as dirty.
  mutable std::vector<std::uint32_t> dirty_pages_;
  mutable Hash clean_sum_{};
};

[[nodiscard]] inline const Terrain& of(const World& world) {
  return world.singleton<Terrain>();
}

/// Gives the world its map, as a match starts. It emits no event.
void set_map(World& world, Grid grid);

/// Changes a tile inside the map and emits `TileChanged`, unless it is of that kind already.
void set_tile(World& world, Tile tile, TileKind kind);

class Registrar {
 public:
  explicit Registrar(Rules rules) : rules_{std::move(rules)} {}

  /// Adds a kind of tile, of which there may be 256. Saves know it by `name`.
  TileKind tile(std::string name, TileTraits traits);

 private:
  Rules rules_;
};

/// Registers the terrain and the stock kinds. Calling it again only gives the registrar.
Registrar add_to(Rules& rules);

/// The traits of the kinds that `rules` has, as a map reader needs them.
[[nodiscard]] inline const TileTable& tile_table(const Rules& rules) {
  return rules.content<TileTable>();
}

}  // namespace isotick::terrain
