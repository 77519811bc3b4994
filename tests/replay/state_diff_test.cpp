#include <isotick/replay/state_diff.hpp>

#include "replay/fixtures.hpp"

namespace isotick::replay {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

struct Spot {
  std::int32_t x = 0;
  std::int32_t y = 0;
};
ISOTICK_TUPLE(Spot, x, y);

struct Resting {
  std::int32_t until = 0;
};
ISOTICK_FIELDS(Resting, until);

struct Camp {
  std::vector<Spot> route;
  std::map<std::string, Resting> streams;
  std::optional<Resting> guard;
  std::variant<std::monostate, Resting> mood;
};
ISOTICK_FIELDS(Camp, route, streams, guard, mood);

struct NewerResting {
  std::int32_t dreams = 0;
  std::int64_t until = 0;
};
ISOTICK_FIELDS(NewerResting, dreams, until);

template <class T>
Bytes saved_as_camp(const T& value) {
  StateWriter writer;
  writer.single("camp", value);
  return std::move(writer).finish();
}

std::vector<std::string> differences(const Bytes& a, const Bytes& b,
                                     Compare compare = Compare::AllFields) {
  const StateDiff diff = *diff_states(a, b, compare);
  std::vector<std::string> lines;
  for (const Difference& difference : diff.listed) lines.push_back(to_string(difference));
  return lines;
}

TEST(StateDiff, NamesTheInnermostFieldOfEachKindOfValue) {
  const Camp a{{{1, 2}, {3, 4}}, {{"fire", {1}}, {"rain", {2}}}, Resting{5}, Resting{7}};
  const Camp b{{{1, 2}, {3, 9}}, {{"rain", {3}}, {"wind", {4}}}, Resting{6}, {}};

  EXPECT_THAT(differences(saved_as_camp(a), saved_as_camp(b)),
              ElementsAre("camp.route[1]: [3, 4] against [3, 9]",
                          R"(camp.streams["fire"]: {until: 1} against none)",
                          R"(camp.streams["rain"].until: 2 against 3)",
                          R"(camp.streams["wind"]: none against {until: 4})",
                          "camp.guard.until: 5 against 6", testing::StartsWith("camp.mood: {")));
  EXPECT_THAT(differences(saved_as_camp(a), saved_as_camp(a)), IsEmpty());
}

TEST(StateDiff, ShowsWhereListsOfTwoLengthsPart) {
  const Camp a{.route = {{1, 1}, {2, 2}, {3, 3}}};
  const Camp b{.route = {{1, 1}, {3, 3}}};

  EXPECT_THAT(
      differences(saved_as_camp(a), saved_as_camp(b)),
      ElementsAre("camp.route.length: 3 against 2", "camp.route[1]: [2, 2] against [3, 3]"));
}

TEST(StateDiff, NamesEntitiesAndCells) {
  const toy::State a{.purses = {{Owner{1}, {5, 1}}, {Owner{2}, {6, 1}}}};
  toy::State b{.purses = {{Owner{2}, {7, 1}}, {Owner{3}, {}}}};
  b.board[9] = 4;

  EXPECT_THAT(differences(toy::ToySimulation{a}.save(), toy::ToySimulation{b}.save()),
              ElementsAre("entity 1, purse: {coins: 5, orders: 1} against none",
                          "entity 2, purse.coins: 6 against 7",
                          "entity 3, purse: none against {coins: 0, orders: 0}",
                          "board[1, 2, 0]: 0 against 4"));
}

TEST(StateDiff, CanCompareOnlyTheFieldsThatBothRulesHave) {
  const Bytes older = saved_as_camp(Resting{3});

  EXPECT_THAT(differences(older, saved_as_camp(NewerResting{9, 3}), Compare::SharedFields),
              IsEmpty());
  EXPECT_THAT(differences(older, saved_as_camp(NewerResting{9, 4}), Compare::SharedFields),
              ElementsAre("camp.until: 3 against 4"));
  EXPECT_THAT(differences(older, saved_as_camp(NewerResting{9, 3})),
              ElementsAre("camp.dreams: none against 9"));
}

TEST(StateDiff, ComparesOpaqueSavesByByteOffsetAndCountsPastWhatItLists) {
  EXPECT_THAT(differences({1, 2, 3}, {1, 9, 3, 4}),
              ElementsAre("state.length: 3 against 4", "state.byte 1: 2 against 9"));

  const StateDiff diff = *diff_states(Bytes(5000, 1), Bytes(5000, 2));
  EXPECT_EQ(diff.count, 5000U);
  EXPECT_EQ(diff.listed.size(), max_listed_differences);
}

}  // namespace
}  // namespace isotick::replay
