// Highway compiles this file once for each instruction set, by including it again.

#include "path/lane_loops.hpp"

#include <algorithm>
#include <vector>

// A group of lanes fills 256 bits, so wider sets would only lengthen the build.
#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_AVX3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "path/lanes/lane_loops.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace isotick::path::detail::HWY_NAMESPACE {
namespace {

namespace simd = hwy::HWY_NAMESPACE;
using terrain::Direction;

using Narrow = simd::CappedTag<std::uint16_t, group_lanes>;
using Wide = simd::CappedTag<std::int32_t, group_lanes / 2>;
constexpr Narrow narrow;
constexpr Wide wide;

template <class T>
HWY_INLINE simd::Vec<Wide> widen(const T* values) {
  return simd::PromoteTo(wide, simd::LoadU(simd::Rebind<T, Wide>{}, values));
}

/// The mask as bits of a group, for the vector that starts at `lane` of it.
template <class Tag>
HWY_INLINE std::uint16_t group_bits(Tag tag, simd::Mask<Tag> mask, std::size_t lane) {
  std::array<std::uint8_t, 8> bytes{};
  simd::StoreMaskBits(tag, mask, bytes.data());
  return static_cast<std::uint16_t>((bytes[0] | bytes[1] << 8) << lane);
}

/// Lowers each row to the ways through four of its neighbours, which `order` visits before it. So
/// one sweep carries distances along any route that keeps to those directions.
class Sweeper {
 public:
  Sweeper(Patch& patch, std::span<const RowMoves> moves)
      : table_{patch.distances.data()}, lanes_{patch.lanes}, moves_{moves}, fell_in_(moves.size()) {
    std::fill_n(table_, moves.size() * lanes_, no_way);
    for (std::size_t gate = 0; gate < patch.gates.size(); ++gate) {
      table_[gate * lanes_ + gate] = 0;
      fell_in_[gate] = last_fall_;
    }
  }

  /// Whether four sweeps in turn have changed nothing.
  [[nodiscard]] bool is_done() const { return sweep_ - last_fall_ >= 4; }

  template <Direction... from, class Iterator>
  void sweep(Iterator first, Iterator last) {
    ++sweep_;
    for (; first != last; ++first) {
      const RowMoves& moves = moves_[*first];
      const bool has_news =
          std::max({fell_in_[moves.rows[static_cast<int>(from)]]...}) > sweep_ - 4;
      if (has_news && lower_row<from...>(*first, moves)) last_fall_ = fell_in_[*first] = sweep_;
    }
  }

 private:
  template <Direction a, Direction b, Direction c, Direction d>
  HWY_INLINE bool lower_row(std::size_t row, const RowMoves& moves) const {
    const std::size_t lanes = lanes_;
    const std::array<const std::uint16_t*, 4> beside{row_of<a>(moves), row_of<b>(moves),
                                                     row_of<c>(moves), row_of<d>(moves)};
    const auto cost_a = simd::Set(narrow, moves.costs[static_cast<int>(a)]);
    const auto cost_b = simd::Set(narrow, moves.costs[static_cast<int>(b)]);
    const auto cost_c = simd::Set(narrow, moves.costs[static_cast<int>(c)]);
    const auto cost_d = simd::Set(narrow, moves.costs[static_cast<int>(d)]);

    std::uint16_t* here = table_ + row * lanes;
    auto changes = simd::Zero(narrow);
    for (std::size_t lane = 0; lane < lanes; lane += simd::Lanes(narrow)) {
      const auto by_a = simd::SaturatedAdd(simd::Load(narrow, beside[0] + lane), cost_a);
      const auto by_b = simd::SaturatedAdd(simd::Load(narrow, beside[1] + lane), cost_b);
      const auto by_c = simd::SaturatedAdd(simd::Load(narrow, beside[2] + lane), cost_c);
      const auto by_d = simd::SaturatedAdd(simd::Load(narrow, beside[3] + lane), cost_d);

      const auto old = simd::Load(narrow, here + lane);
      const auto least = simd::Min(simd::Min(old, simd::Min(by_a, by_b)), simd::Min(by_c, by_d));
      changes = simd::Or(changes, simd::Xor(least, old));
      simd::Store(least, narrow, here + lane);
    }
    return !simd::AllTrue(narrow, simd::Eq(changes, simd::Zero(narrow)));
  }

  template <Direction direction>
  [[nodiscard]] const std::uint16_t* row_of(const RowMoves& moves) const {
    return table_ + moves.rows[static_cast<int>(direction)] * lanes_;
  }

  std::uint16_t* table_;
  std::size_t lanes_;
  std::span<const RowMoves> moves_;
  std::vector<std::int32_t> fell_in_;
  std::int32_t sweep_ = 4;
  std::int32_t last_fall_ = 5;
};

void fill_distances(Patch& patch, const SweepPlan& plan) {
  using enum Direction;
  const std::span<const std::uint16_t> rows = plan.by_rows;
  const std::span<const std::uint16_t> columns = plan.by_columns;

  for (Sweeper sweeper{patch, plan.moves}; !sweeper.is_done();) {
    sweeper.sweep<NorthWest, North, NorthEast, West>(rows.begin(), rows.end());
    sweeper.sweep<SouthEast, South, SouthWest, East>(rows.rbegin(), rows.rend());
    sweeper.sweep<NorthWest, West, SouthWest, North>(columns.begin(), columns.end());
    sweeper.sweep<SouthEast, East, NorthEast, South>(columns.rbegin(), columns.rend());
  }
}

/// False if one of the row's distances is too long.
bool fill_first_moves(Patch& patch, std::size_t row, const RowMoves& moves) {
  const Spot spot = patch.spots[row];
  const std::size_t lanes = patch.lanes;
  const std::size_t cells = patch.cells();
  const auto gate = static_cast<std::uint8_t>(row < patch.gates.size() ? row : FirstMoves::no_gate);

  const std::uint16_t* table = patch.distances.data();
  FirstMoves* cell = patch.first_moves.data() + patch.cell(spot.x, spot.y);

  // Plus one, which turns the padding's `no_way` into 0. A distance that saturated has a shorter
  // one on its way that is still too long.
  auto longest = simd::Zero(narrow);

  for (std::size_t group = 0; group < lanes; group += group_lanes, cell += cells) {
    FirstMoves first{{}, spot.z, gate};

    for (std::size_t lane = 0; lane < group_lanes; lane += simd::Lanes(narrow)) {
      const std::uint16_t* column = table + group + lane;
      const auto here = simd::Load(narrow, column + row * lanes);
      longest = simd::Max(longest, simd::Add(here, simd::Set(narrow, 1)));
      auto direction = simd::Set(narrow, 7);

      HWY_UNROLL(7)
      for (int earlier = 6; earlier >= 0; --earlier) {
        const auto through =
            simd::SaturatedAdd(simd::Load(narrow, column + moves.rows[earlier] * lanes),
                               simd::Set(narrow, moves.costs[earlier]));
        const auto index = simd::Set(narrow, static_cast<std::uint16_t>(earlier));
        direction = simd::IfThenElse(simd::Eq(through, here), index, direction);
      }

      HWY_UNROLL(3)
      for (std::size_t bit = 0; bit < 3; ++bit) {
        const auto value = simd::Set(narrow, static_cast<std::uint16_t>(1U << bit));
        first.direction_bits[bit] |= group_bits(narrow, simd::TestBit(direction, value), lane);
      }
    }
    *cell = first;
  }
  return simd::AllFalse(narrow, simd::Gt(longest, simd::Set(narrow, longest_in_table)));
}

bool fill_table(Patch& patch, const SweepPlan& plan) {
  fill_distances(patch, plan);
  return std::all_of(plan.by_rows.begin(), plan.by_rows.end(), [&](std::size_t row) {
    return fill_first_moves(patch, row, plan.moves[row]);
  });
}

/// How far each of `values` is outside the range from `least` to `most`.
HWY_INLINE simd::Vec<Wide> outside(simd::Vec<Wide> values, std::int32_t least, std::int32_t most) {
  return simd::Max(simd::Zero(wide), simd::Max(simd::Sub(simd::Set(wide, least), values),
                                               simd::Sub(values, simd::Set(wide, most))));
}

void start(const Patch& patch, GateCosts gates, const Bounds& targets) {
  const std::size_t lanes = patch.lanes;
  const std::uint8_t* columns = patch.gate_columns.data();
  const Bounds box{targets.left - patch.bounds.left, targets.right - patch.bounds.left,
                   targets.top - patch.bounds.top, targets.bottom - patch.bounds.top};

  for (std::size_t lane = 0; lane < lanes; lane += simd::Lanes(wide)) {
    const auto dx = outside(widen(columns + lane), box.left, box.right);
    const auto dy = outside(widen(columns + lanes + lane), box.top, box.bottom);
    const auto straight = simd::Mul(simd::Max(dx, dy), simd::Set(wide, Bounds::straight_step));
    const auto diagonal = simd::Mul(simd::Min(dx, dy), simd::Set(wide, Bounds::diagonal_extra));

    simd::StoreU(simd::Add(straight, diagonal), wide, gates.estimates + lane);
    simd::StoreU(simd::Set(wide, never), wide, gates.costs + lane);
    simd::StoreU(simd::Set(wide, never), wide, gates.due + lane);
  }

  // So that padding never falls due.
  std::fill(gates.estimates + patch.gates.size(), gates.estimates + lanes, never);
}

void locate(const Patch& patch, std::size_t first_lane, std::size_t row,
            std::span<LandmarkView> landmarks) {
  const std::uint16_t* distances = patch.row(row);
  for (const LandmarkView& each : landmarks) prefetch(each.distances + first_lane, patch.lanes);

  for (LandmarkView& landmark : landmarks) {
    auto least = simd::Set(wide, never);
    for (std::size_t lane = 0; lane < patch.lanes; lane += simd::Lanes(wide)) {
      const auto rest =
          simd::ShiftLeftSame(widen(landmark.distances + first_lane + lane), landmark.shift);
      const auto way = widen(distances + lane);
      const auto is_gate = simd::Lt(way, simd::Set(wide, no_way));
      least = simd::IfThenElse(is_gate, simd::Min(least, simd::Add(way, rest)), least);
    }
    landmark.target_distance = simd::GetLane(simd::MinOfLanes(wide, least));
  }
}

void sharpen(const Patch& patch, std::size_t first_lane, std::int32_t* estimates,
             std::span<const LandmarkView> landmarks) {
  const std::size_t lanes = patch.lanes;
  for (const LandmarkView& each : landmarks) prefetch(each.distances + first_lane, lanes);

  for (const LandmarkView landmark : landmarks) {
    const auto target = simd::Set(wide, landmark.target_distance);
    const auto rounding = simd::Set(wide, (1 << landmark.shift) - 1);

    for (std::size_t lane = 0; lane < lanes; lane += simd::Lanes(wide)) {
      const auto gate =
          simd::ShiftLeftSame(widen(landmark.distances + first_lane + lane), landmark.shift);
      const auto apart = simd::Sub(simd::Abs(simd::Sub(gate, target)), rounding);
      simd::StoreU(simd::Max(apart, simd::LoadU(wide, estimates + lane)), wide, estimates + lane);
    }
  }
}

void lower(const Patch& patch, GateCosts gates, const std::uint16_t* distances, std::int32_t base) {
  const std::size_t lanes = patch.lanes;

  for (std::size_t lane = 0; lane < lanes; lane += simd::Lanes(wide)) {
    const auto offered = simd::Add(widen(distances + lane), simd::Set(wide, base));
    const auto old = simd::LoadU(wide, gates.costs + lane);
    const auto due = simd::IfThenElse(simd::Lt(offered, old),
                                      simd::Add(offered, simd::LoadU(wide, gates.estimates + lane)),
                                      simd::LoadU(wide, gates.due + lane));

    simd::StoreU(simd::Min(offered, old), wide, gates.costs + lane);
    simd::StoreU(due, wide, gates.due + lane);
  }
}

/// Works in 16 bits, counting from the cheapest entered lane.
void cross(const Patch& patch, GateCosts gates, std::span<const std::uint8_t> entered) {
  const std::size_t lanes = patch.lanes;
  const std::size_t cheapest =
      *std::min_element(entered.begin(), entered.end(),
                        [&](auto a, auto b) { return gates.costs[a] < gates.costs[b]; });
  const std::int32_t base = gates.costs[cheapest];

  HWY_ALIGN std::array<std::uint16_t, max_lanes> least;
  for (std::size_t lane = 0; lane < lanes; lane += simd::Lanes(narrow)) {
    simd::Store(simd::Load(narrow, patch.row(cheapest) + lane), narrow, &least[lane]);
  }

  for (const std::size_t from : entered) {
    // A gate that is as cheap by way of another leads nowhere more cheaply than that one.
    if (least[from] <= gates.costs[from] - base) continue;

    const std::uint16_t* row = patch.row(from);
    const auto start = simd::Set(narrow, static_cast<std::uint16_t>(gates.costs[from] - base));
    for (std::size_t lane = 0; lane < lanes; lane += simd::Lanes(narrow)) {
      const auto through = simd::SaturatedAdd(simd::Load(narrow, row + lane), start);
      simd::Store(simd::Min(through, simd::Load(narrow, &least[lane])), narrow, &least[lane]);
    }
  }
  lower(patch, gates, least.data(), base);
}

std::int32_t take_due(const Patch& patch, GateCosts gates, std::int32_t limit, LaneSet& taken) {
  const std::size_t groups = patch.lanes / group_lanes;
  auto next = simd::Set(wide, never);

  for (std::size_t group = 0; group < groups; ++group) {
    std::uint16_t bits = 0;
    for (std::size_t lane = 0; lane < group_lanes; lane += simd::Lanes(wide)) {
      std::int32_t* due = gates.due + group * group_lanes + lane;
      const auto is_taken = simd::Lt(simd::LoadU(wide, due), simd::Set(wide, limit + 1));
      const auto left = simd::IfThenElse(is_taken, simd::Set(wide, never), simd::LoadU(wide, due));

      simd::StoreU(left, wide, due);
      next = simd::Min(next, left);
      bits |= group_bits(wide, is_taken, lane);
    }
    taken[group] = bits;
  }
  return simd::GetLane(simd::MinOfLanes(wide, next));
}

std::int32_t cost_at(const Patch& patch, const std::int32_t* costs, std::size_t row) {
  auto least = simd::Set(wide, never);
  for (std::size_t lane = 0; lane < patch.lanes; lane += simd::Lanes(wide)) {
    least =
        simd::Min(least, simd::Add(widen(patch.row(row) + lane), simd::LoadU(wide, costs + lane)));
  }
  return simd::GetLane(simd::MinOfLanes(wide, least));
}

LaneSet lanes_at(const Patch& patch, const std::int32_t* costs, std::size_t row,
                 std::int32_t total) {
  const std::uint16_t* distances = patch.row(row);
  const std::size_t lanes = patch.lanes;
  LaneSet found{};

  for (std::size_t lane = 0; lane < lanes; lane += simd::Lanes(wide)) {
    const auto sums = simd::Add(widen(distances + lane), simd::LoadU(wide, costs + lane));
    found[lane / group_lanes] |=
        group_bits(wide, simd::Eq(sums, simd::Set(wide, total)), lane % group_lanes);
  }
  return found;
}

}  // namespace

const LaneLoops* loops_for_target() {
  static constexpr LaneLoops loops{fill_table, start,    locate,  sharpen, lower,
                                   cross,      take_due, cost_at, lanes_at};
  return &loops;
}

}  // namespace isotick::path::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace isotick::path::detail {

HWY_EXPORT(loops_for_target);

const LaneLoops& lane_loops() {
  return *HWY_DYNAMIC_DISPATCH(loops_for_target)();
}

}  // namespace isotick::path::detail
#endif
