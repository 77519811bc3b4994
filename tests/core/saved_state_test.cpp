#include <gmock/gmock.h>

#include <isotick/core/saved_state.hpp>

#include "support/everything.hpp"

namespace isotick::test {
namespace {

struct Fewer {
  Spot home;
  std::int64_t small = 0;
  std::uint8_t added = 42;
};
ISOTICK_FIELDS(Fewer, home, small, added);

Bytes saved_everything() {
  StateWriter out;
  out.single("all", everything_changed());
  out.begin({.name = "map",
             .kind = SectionKind::Grid,
             .shape = shape_of<Mood>(),
             .extent = {3, 1, 1},
             .bytes = Bytes{1, 7, 1}});
  return std::move(out).finish();
}

TEST(SavedState, LoadsByNameIntoAChangedStruct) {
  const Bytes bytes = saved_everything();
  const Fewer loaded = *SavedState::read(bytes)->single<Fewer>("all");

  EXPECT_EQ(loaded.home, (Spot{0, 1}));
  EXPECT_EQ(loaded.small, -3);
  EXPECT_EQ(loaded.added, 42);
}

TEST(SavedState, RenumbersAGridByName) {
  Shape swapped = shape_of<Mood>();
  swapped.enumerators = {{"very_angry", 0}, {"calm", 2}};

  const Bytes bytes = saved_everything();
  EXPECT_EQ(*SavedState::read(bytes)->bytes_as("map", SectionKind::Grid, swapped),
            (Bytes{2, 0, 2}));
}

TEST(SavedState, NamesACellThatIsNoKind) {
  Bytes bytes = saved_everything();
  bytes.back() = 3;
  EXPECT_EQ(SavedState::read(bytes).error().message, R"(saved "map": 3 is not a value of Mood)");
}

TEST(SavedState, RefusesATypeNestedPastTheLimit) {
  Shape deep = shape_of<bool>();
  for (int i = 0; i < 40; ++i) deep = {.kind = ShapeKind::Optional, .parts = {deep}};

  StateWriter out;
  out.begin({.name = "deep", .shape = deep, .bytes = Bytes{0}});
  EXPECT_THAT(SavedState::read(std::move(out).finish()).error().message,
              testing::HasSubstr("limit of 32 levels"));
}

TEST(SavedState, WithAnyByteChangedIsRefusedOrLoads) {
  const Bytes good = saved_everything();
  std::size_t refused = 0;
  for (std::size_t place = 0; place < good.size(); ++place) {
    Bytes bad = good;
    bad[place] ^= static_cast<std::uint8_t>(1U << place % 8);

    const Result<SavedState> state = SavedState::read(bad);
    refused += state && state->single<Everything>("all") ? 0 : 1;
  }
  EXPECT_GT(refused, good.size() / 3);
}

}  // namespace
}  // namespace isotick::test
