#include <algorithm>
#include <cstdlib>
#include <deque>
#include <string>

#include <isotick/terrain/generator.hpp>

#include "noise.hpp"

namespace isotick::terrain {
namespace {

constexpr Fixed hundredths(int count) {
  return Fixed::ratio(count, 100);
}

// The values of noise at which each feature begins.
constexpr Fixed lake_below = hundredths(-38);
constexpr Fixed shore_below = hundredths(-35);
constexpr Fixed overhang_above = hundredths(21);
constexpr Fixed plateau_above = hundredths(28);
constexpr Fixed boulder_above = hundredths(52);
constexpr Fixed mud_above = hundredths(40);
constexpr Fixed forest_above = hundredths(-18);
constexpr Fixed chamber_above = hundredths(42);
constexpr Fixed tunnel_within = hundredths(5);

// Much above a third, trees would close into walls.
constexpr Fixed forest_density = hundredths(28);
constexpr Fixed meadow_density = hundredths(2);
constexpr Fixed shaft_density = Fixed::ratio(1, 500);

constexpr std::int32_t hill_wavelength = 96;
constexpr std::int32_t tallest_cliff = 5;
constexpr std::int32_t headroom = 2;
constexpr std::int32_t cave_spacing = 5;
constexpr std::int32_t most_cave_layers = 4;
constexpr std::int32_t mouth_spacing = 128;
constexpr std::int32_t mouth_radius = 6;

/// On a narrower map, one lake or boulder would cut the ground in two.
constexpr std::int32_t narrowest_with_obstacles = 12;

/// Builds a map row by row, so that it needs little memory beyond the map itself.
class Generator {
 public:
  Generator(Size size, std::uint64_t seed) : size_{size}, seed_{seed} {
    const std::int32_t layers = std::min(level_of(0) / cave_spacing, most_cave_layers);
    for (std::int32_t layer = 0; layer < layers; ++layer) {
      const std::string name = "cave " + std::to_string(layer);
      caves_.push_back({&add_noise(name + " tunnels", 64, 2), &add_noise(name + " links", 80, 1)});
    }
  }

  Grid build() && {
    for (std::int32_t y = 0; y < size_.height; ++y) {
      for (Noise& noise : noises_) noise.move_to_row(y);

      lay_ground(y);
      for (std::int32_t x = 0; x < size_.width; ++x) shape_column({x, y, ground_[x]});
    }
    return std::move(grid_);
  }

 private:
  /// Tunnels follow the lines where either noise is 0. Two sets of lines cross, and so connect.
  struct CaveLayer {
    const Noise* tunnels;
    const Noise* links;
  };

  /// Features shrink with a small map, so that it has some of each.
  [[nodiscard]] std::int32_t fitted(std::int32_t wavelength) const {
    const std::int32_t side = std::clamp(std::max(size_.width, size_.height), 16, 128);
    return std::max(wavelength * side / 128, std::min(wavelength, 8));
  }

  const Noise& add_noise(const std::string& name, std::int32_t wavelength, int octaves) {
    return noises_.emplace_back(Rng::stream(seed_, name), size_.width, fitted(wavelength), octaves);
  }

  /// The level that a walker stands on, at some elevation.
  [[nodiscard]] std::int32_t level_of(Fixed elevation) const {
    const Fixed level = middle_level_ + elevation * relief_;
    return static_cast<std::int32_t>(std::clamp<std::int64_t>(level.round(), 0, size_.depth - 1));
  }

  /// Level by level, which is the order of memory.
  void lay_ground(std::int32_t y) {
    for (std::int32_t x = 0; x < size_.width; ++x) ground_[x] = level_of(elevation_[x]);

    const std::int32_t highest = *std::max_element(ground_.begin(), ground_.end());
    for (std::int32_t z = 0; z < highest; ++z) {
      std::transform(ground_.begin(), ground_.end(), &grid_.tiles()[size_.index({0, y, z})],
                     [z](std::int32_t top) { return z < top ? TileKind::Rock : TileKind::Open; });
    }
  }

  void shape_column(Tile ground) {
    const bool is_kept_clear = ground.x == size_.width / 2 && ground.y == size_.height / 2;
    if (is_kept_clear) return;

    if (has_obstacles_ && elevation_[ground.x] < lake_below) {
      fill(ground, level_of(lake_below) + 1, TileKind::Water);
      carve_caves(ground, ground.z - 1);
      return;
    }

    const Tile top = has_obstacles_ ? raise_rock(ground) : ground;
    const std::int32_t deepest_floor = carve_caves(ground, size_.depth);

    // Layers cut through each other's ramps, so shafts join what the mouths do not.
    if (top == ground && deepest_floor < ground.z - headroom && shafts_.chance(shaft_density)) {
      fill({ground.x, ground.y, deepest_floor}, ground.z, TileKind::Stairs);
    }
    cover(top);
  }

  /// Adds any cliff or boulder, and gives the tile on top.
  Tile raise_rock(Tile ground) {
    const std::int32_t x = ground.x;

    if (plateaus_[x] > overhang_above) {
      // A cliff dwindles to nothing in places, which is the way up.
      const auto cliff = static_cast<std::int32_t>((cliffs_[x] * 10 + 2).round());
      const std::int32_t room = std::min(tallest_cliff, size_.depth - 1 - ground.z);
      const Tile top{x, ground.y, ground.z + std::clamp(cliff, 0, room)};

      const bool is_plateau = plateaus_[x] > plateau_above;
      if (!is_plateau && top.z - ground.z <= headroom) return ground;

      fill(is_plateau ? ground : top.below(), top.z, TileKind::Rock);
      return top;
    }

    if (boulders_[x] <= boulder_above) return ground;

    const auto height = static_cast<std::int32_t>(((boulders_[x] - boulder_above) * 12).ceil());
    fill(ground, ground.z + height, TileKind::Rock);
    return {x, ground.y, ground.z + height};
  }

  /// 0 at the mouth of a cave, and 1 far from any. The mouths lie on a warped grid through the
  /// middle of the map, so that no map lacks one.
  [[nodiscard]] Fixed cave_depth_share(Tile column) const {
    const auto from_mouth = [](std::int32_t place, std::int32_t side) {
      const std::int32_t past = std::abs(place - side / 2) % mouth_spacing;
      return std::min(past, mouth_spacing - past);
    };
    const std::int32_t across = from_mouth(column.x, size_.width);
    const std::int32_t along = from_mouth(column.y, size_.height);
    const Fixed away = std::max(across, along) + std::min(across, along) / 2 - mouth_radius;

    // Even the deepest layer falls by only about a level in two tiles.
    const auto slope_length = std::ssize(caves_) * cave_spacing * 2;
    return std::clamp<Fixed>(away * (1 + mouths_[column.x]) / slope_length, 0, 1);
  }

  /// Every layer slopes up to the surface at the mouths. Gives the level of the deepest floor.
  std::int32_t carve_caves(Tile ground, std::int32_t ceiling) {
    const std::int32_t x = ground.x;
    const Fixed sunk = cave_depth_share(ground);
    const Fixed surface = middle_level_ + elevation_[x] * relief_;

    Fixed floor = surface;
    std::int32_t z = ground.z;
    for (const auto& [tunnels, links] : caves_) {
      floor -= sunk * cave_spacing;

      const bool is_chamber = (*tunnels)[x] > chamber_above && sunk == 1;
      const bool is_tunnel = std::min(abs((*tunnels)[x]), abs((*links)[x])) < tunnel_within;
      if (!is_chamber && !is_tunnel) continue;

      z = std::max(static_cast<std::int32_t>(floor.round()), 0);
      const std::int32_t roof = z + headroom + (is_chamber ? 1 : 0);
      fill({x, ground.y, z}, std::min(roof, ceiling), TileKind::Open);
    }
    return z;
  }

  void cover(Tile top) {
    const bool has_footing = top.z == 0 || grid_.at(top.below()) == TileKind::Rock;
    if (top.z >= size_.depth || !has_footing) return;

    if (elevation_[top.x] < shore_below || mud_[top.x] > mud_above) {
      grid_.set(top, TileKind::Mud);
      return;
    }

    const Fixed density = (forests_[top.x] - forest_above) * 2;
    if (trees_.chance(std::clamp(density, meadow_density, forest_density))) {
      grid_.set(top, TileKind::Tree);
    }
  }

  /// From `tile` up to the level under `end`, as far as the map goes.
  void fill(Tile tile, std::int32_t end, TileKind kind) {
    for (; tile.z < std::min(end, size_.depth); ++tile.z) grid_.set(tile, kind);
  }

  Size size_;
  std::uint64_t seed_;
  bool has_obstacles_ = std::min(size_.width, size_.height) >= narrowest_with_obstacles;
  Fixed middle_level_ = Fixed::ratio(size_.depth - 1, 2);

  /// Levels for each unit of elevation: few enough that a hillside can be walked.
  Fixed relief_ = std::min(middle_level_ * hundredths(80), Fixed{fitted(hill_wavelength)} / 5);

  std::deque<Noise> noises_;
  const Noise& elevation_ = add_noise("elevation", hill_wavelength, 3);
  const Noise& plateaus_ = add_noise("plateaus", 64, 2);
  const Noise& cliffs_ = add_noise("cliffs", 40, 1);
  const Noise& boulders_ = add_noise("boulders", 14, 2);
  const Noise& mud_ = add_noise("mud", 28, 2);
  const Noise& forests_ = add_noise("forests", 48, 2);
  const Noise& mouths_ = add_noise("cave mouths", 112, 1);
  std::vector<CaveLayer> caves_;
  Rng shafts_ = Rng::stream(seed_, "shafts");
  Rng trees_ = Rng::stream(seed_, "trees");

  std::vector<std::int32_t> ground_ = std::vector<std::int32_t>(size_.width);
  Grid grid_{size_};
};

}  // namespace

Grid generate(Size size, std::uint64_t seed) {
  return Generator{size, seed}.build();
}

}  // namespace isotick::terrain
