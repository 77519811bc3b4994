#pragma once

// The loops over all lanes of a table. They are written once, in lanes/, and give the same results
// at any vector width.

#include <array>
#include <cstdint>
#include <span>

#include "path/patch.hpp"

namespace isotick::path::detail {

/// A cost or a key from which on a lane counts as not reached.
inline constexpr std::int32_t never = 1 << 30;

/// One patch's gates as a search knows them. Each points to a value for every lane.
struct GateCosts {
  std::int32_t* costs;      ///< The least found so far.
  std::int32_t* estimates;  ///< Of the rest of the way.
  std::int32_t* due;        ///< Their sum, until the cost has been passed on. Then `never`.
};

/// Some of a patch's lanes, as a bit for each in each group.
using LaneSet = std::array<std::uint16_t, max_groups + 1>;

struct SweepPlan {
  std::span<const RowMoves> moves;            ///< By row of the table.
  std::span<const std::uint16_t> by_rows;     ///< The table's rows, by y and then x.
  std::span<const std::uint16_t> by_columns;  ///< By x and then y.
};

/// One landmark, as a search towards one target uses it.
struct LandmarkView {
  const std::uint16_t* distances = nullptr;  ///< Of the lanes of all patches, shifted right.
  int shift = 0;
  std::int32_t target_distance = 0;  ///< Not shifted, but as far too low as the others may be.
};

struct LaneLoops {
  /// Fills the distances and first moves. False if a distance is too long.
  bool (*fill_table)(Patch& patch, const SweepPlan& plan);

  /// Sets every gate to not reached, with its octile distance to `targets` as its estimate.
  void (*start)(const Patch& patch, GateCosts gates, const Bounds& targets);

  /// Sets each landmark's `target_distance`, for a target in this row.
  void (*locate)(const Patch& patch, std::size_t first_lane, std::size_t row,
                 std::span<LandmarkView> landmarks);

  /// Raises the estimates to what the landmarks show.
  void (*sharpen)(const Patch& patch, std::size_t first_lane, std::int32_t* estimates,
                  std::span<const LandmarkView> landmarks);

  /// Lowers the costs to `base` plus `distances`, and makes those that fell due.
  void (*lower)(const Patch& patch, GateCosts gates, const std::uint16_t* distances,
                std::int32_t base);

  /// Lowers the costs to those of the ways across the patch from the `entered` lanes.
  void (*cross)(const Patch& patch, GateCosts gates, std::span<const std::uint8_t> entered);

  /// Takes the lanes that are due by `limit`, and gives when the next will be.
  std::int32_t (*take_due)(const Patch& patch, GateCosts gates, std::int32_t limit, LaneSet& taken);

  /// The least sum of a lane's cost and its distance from a row.
  std::int32_t (*cost_at)(const Patch& patch, const std::int32_t* costs, std::size_t row);

  /// The lanes for which that sum is `total`.
  LaneSet (*lanes_at)(const Patch& patch, const std::int32_t* costs, std::size_t row,
                      std::int32_t total);
};

/// For the widest vectors that this processor has.
[[nodiscard]] const LaneLoops& lane_loops();

}  // namespace isotick::path::detail
