#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "path/lane_loops.hpp"

namespace isotick::path::detail {

class Network;
class Patches;
class TableSearch;

/// The distances from a few far-flung gates to every gate. Two nodes are at least as far apart as
/// their distances from a landmark differ, which round walls tells far more than a straight line.
/// They hold only until the next edit or change of tables.
class Landmarks {
 public:
  static constexpr std::size_t max_count = 32;

  /// The landmarks that tell the most about one search.
  struct Guide {
    std::array<LandmarkView, 8> views{};
    std::size_t count = 0;
  };

  [[nodiscard]] std::size_t count() const { return landmarks_.size(); }
  [[nodiscard]] std::uint64_t bytes() const { return count() * bytes_each_; }

  /// The memory that one more would take.
  [[nodiscard]] static std::uint64_t bytes_each(const Patches& patches);

  /// Adds one in each region, as far as can be from the others.
  void add(const Network& network, TableSearch& search);

  [[nodiscard]] Guide guide(const Patches& patches, Seat source, Seat target) const;

  /// Counts patches visited by searches. True when they would have paid for one more landmark.
  bool earn(const Network& network, std::size_t visits);

  /// Where a patch's lanes start in `LandmarkView::distances`.
  [[nodiscard]] std::size_t first_lane(std::uint32_t patch) const { return first_lanes_[patch]; }

 private:
  struct Landmark {
    std::vector<std::uint16_t> distances;  ///< Shifted right, so that the largest fits.
    int shift = 0;
  };

  [[nodiscard]] std::vector<NodeId> next_places(const Network& network) const;

  std::vector<Landmark> landmarks_;
  std::vector<std::uint32_t> first_lanes_;
  std::uint64_t bytes_each_ = 0;
  std::size_t credit_ = 0;

  /// By patch and then landmark: the distance of its first gate, to choose landmarks by.
  std::vector<std::array<std::int32_t, max_count>> samples_;
};

}  // namespace isotick::path::detail
