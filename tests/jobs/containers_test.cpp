#include <map>
#include <set>

#include <gtest/gtest.h>

#include <isotick/core/rng.hpp>

#include "jobs/spots.hpp"

namespace isotick::jobs::tests {
namespace {

/// Mostly true in the first half of each 4,000 rounds, so that a container grows and shrinks.
bool is_time_to_add(Rng& rng, int round) {
  return rng.below(8) < (round % 4000 < 2000 ? 7 : 1);
}

TEST(SortedSet, HoldsWhatAStandardSetHolds) {
  Rng rng{1};
  SortedSet<int> ours;
  std::set<int> expected;

  for (int round = 0; round < 16'000; ++round) {
    int value = rng.below(3000);
    if (is_time_to_add(rng, round)) {
      ASSERT_EQ(ours.insert(value), expected.insert(value).second);
    } else {
      if (const auto held = expected.lower_bound(value); held != expected.end()) value = *held;
      ASSERT_EQ(ours.erase(value), expected.erase(value) == 1);
    }

    const int asked = rng.below(3000);
    ASSERT_EQ(ours.contains(asked), expected.contains(asked));
    if (round % 100 != 0) continue;
    ASSERT_EQ(ours.values(), std::vector(expected.begin(), expected.end()));
    ASSERT_TRUE(std::equal(ours.lower_bound(asked), ours.end(), expected.lower_bound(asked),
                           expected.end()));
  }
}

TEST(FlatMap, HoldsWhatAStandardMapHolds) {
  Rng rng{2};
  FlatMap<int> ours;
  std::map<std::uint64_t, int> expected;

  for (int round = 0; round < 16'000; ++round) {
    const std::uint64_t key = rng.below(5000U);
    if (is_time_to_add(rng, round)) {
      ASSERT_EQ(++ours[key], ++expected[key]);
    } else if (const auto held = expected.lower_bound(key); held != expected.end()) {
      ours.erase(held->first);
      expected.erase(held);
    }

    if (round % 100 != 0) continue;
    ASSERT_EQ(ours.size(), expected.size());
    for (const auto& [each, value] : expected) ASSERT_EQ(ours[each], value);
  }
}

TEST(Spots, FindWhatIsInABoxAndWhatIsOnTopOfEachHeap) {
  for (const int side : {3, 20, 300}) {
    Rng rng{3};
    const auto any_tile = [&] {
      return terrain::Tile{rng.below(side), rng.below(side), rng.below(5)};
    };
    Spots ours;
    std::set<Spot> all;

    for (int round = 0; round < 8000; ++round) {
      Spot spot{any_tile(), {rng.below(40U), rng.below(2U)}};
      if (is_time_to_add(rng, round)) {
        ours.insert(spot);
        all.insert(spot);
      } else {
        if (const auto held = all.lower_bound(spot); held != all.end() && round % 8 != 0)
          spot = *held;
        ours.erase(spot);
        all.erase(spot);
      }
      ASSERT_EQ(ours.size(), all.size());
      ASSERT_EQ(ours.contains(spot), all.contains(spot));
      if (round % 40 != 0) continue;

      const TileBox box = TileBox::around(any_tile(), rng.below(side), rng.below(3));
      std::vector<Spot> inside;
      std::copy_if(all.begin(), all.end(), std::back_inserter(inside), [&](const Spot& each) {
        return !box.within({each.tile, each.tile}).is_empty();
      });

      std::multiset<Spot> found;
      ours.each_in(box, [&](const Spot& each) { found.insert(each); });
      ASSERT_EQ(std::vector(found.begin(), found.end()), inside);

      found.clear();
      ours.first_on_each_tile(box, [&](const Spot& each) { found.insert(each); });
      const auto share_a_tile = [](const Spot& a, const Spot& b) { return a.tile == b.tile; };
      inside.erase(std::unique(inside.begin(), inside.end(), share_a_tile), inside.end());
      ASSERT_EQ(std::vector(found.begin(), found.end()), inside);
    }
  }
}

}  // namespace
}  // namespace isotick::jobs::tests
