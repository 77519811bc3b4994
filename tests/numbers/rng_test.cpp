#include <array>
#include <map>
#include <set>

#include <gtest/gtest.h>

#include <isotick/core/fields.hpp>

#include "samples.hpp"

namespace isotick {
namespace {

/// Expects `draw` to give `outcomes` different results, each within 5% of its fair share.
template <class Draw>
void expect_even(std::size_t outcomes, Draw draw) {
  constexpr int share = 10'000;

  std::map<decltype(draw()), int> counts;
  for (std::size_t round = 0; round < outcomes * share; ++round) ++counts[draw()];

  EXPECT_EQ(counts.size(), outcomes);
  for (const auto& [outcome, count] : counts) EXPECT_NEAR(count, share, 0.05 * share);
}

TEST(Rng, GoesOnAlikeAfterSaving) {
  Rng rng = Rng::stream(7, "weather");
  rng.next();

  Rng loaded = *decode<Rng>(encode(rng));
  EXPECT_EQ(loaded.next(), rng.next());
  EXPECT_EQ(loaded.draws, 2U);
}

TEST(Rng, StreamsAndBranchesShareNoNumbers) {
  std::vector<Rng> streams{Rng{}};
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    for (const char* name : {"", "a", "b", "ab", "ba"}) streams.push_back(Rng::stream(seed, name));
    streams.push_back(Rng::stream(0, "a").branch(seed));
  }

  std::set<std::uint64_t> seen;
  for (Rng& stream : streams) {
    for (int draw = 0; draw < 100; ++draw) ASSERT_TRUE(seen.insert(stream.next()).second);
  }
}

TEST(Rng, NeighbouringSeedsAreUnrelated) {
  Rng first{1};
  Rng second{2};
  expect_even(16, [&] { return std::pair{first.below(4), second.below(4)}; });
}

TEST(Rng, EveryBitIsFair) {
  Rng rng;
  for (int bit = 0; bit < 64; ++bit) expect_even(2, [&] { return rng.next() >> bit & 1; });
}

TEST(Rng, RangesIncludeBothEnds) {
  Rng rng{3};

  std::set<int> seen;
  for (int draw = 0; draw < 200; ++draw) seen.insert(rng.between(-2, 2));
  EXPECT_EQ(seen, (std::set{-2, -1, 0, 1, 2}));

  expect_even(2, [&] { return rng.between(INT64_MIN, INT64_MAX) < 0; });
  expect_even(3, [&] { return rng.between(Fixed{5}, Fixed{8}).floor(); });
}

TEST(Rng, HugeRangesAreUnbiased) {
  // A plain remainder would favour the lowest third of this range, and plain scaling every third.
  constexpr std::uint64_t third = std::uint64_t{1} << 62;

  Rng rng{4};
  expect_even(3, [&] { return rng.below(3 * third) / third; });
  expect_even(3, [&] { return rng.below(3 * third) % 3; });
}

TEST(Rng, ShufflesIntoEveryOrderAlike) {
  Rng rng{5};
  expect_even(6, [&] {
    std::array items{1, 2, 3};
    rng.shuffle(items);
    return items;
  });
}

TEST(Rng, ChanceFollowsItsProbability) {
  Rng rng{6};
  expect_even(2, [&] { return rng.chance(Fixed::ratio(1, 2)); });
  expect_even(1, [&] { return rng.chance(0) || !rng.chance(1); });
}

TEST(RngDeathTest, AnEmptyRangeIsAnAssertion) {
  EXPECT_DEATH(Rng{}.below(0), "positive count");
  EXPECT_DEATH(Rng{}.between(2, 1), "low <= high");
}

}  // namespace
}  // namespace isotick
