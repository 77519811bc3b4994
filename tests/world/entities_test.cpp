#include <gmock/gmock.h>

#include "herd.hpp"

namespace isotick::test {
namespace {

using testing::ElementsAre;

TEST(Entities, ReuseTheLowestIndexAndLeaveOldIdsStale) {
  World world{herd_rules()};
  const Entity first = world.spawn(Age{1});
  const Entity second = world.spawn(Age{2});
  world.destroy(first);
  world.destroy(second);

  const Entity next = world.spawn(Age{3});
  EXPECT_EQ(next, (Entity{0, 1}));
  EXPECT_FALSE(world.alive(first));
  EXPECT_EQ(world.find<Age>(first), nullptr);

  world.destroy(first);
  EXPECT_EQ(world.get<Age>(next).years, 3);
  EXPECT_FALSE(world.alive({}));
}

TEST(Entities, MayComeAndGoInALoopOverThem) {
  World world{herd_rules()};
  for (std::uint8_t years = 0; years < 4; ++years) world.spawn(Age{years});

  std::vector<int> visited;
  for (auto [animal, age] : world.edit<Age>()) {
    for (int i = 0; i < 500; ++i) world.spawn(Age{99});
    visited.push_back(age.years);
    if (age.years == 1) world.destroy({2, 0});
    if (age.years == 3) world.destroy(animal);
  }
  EXPECT_THAT(visited, ElementsAre(0, 1, 3));
}

TEST(Observers, SeeTheWholeEntityOnceAndMayDestroyIt) {
  Rules rules = herd_rules();
  std::vector<int> seen;
  rules.on_remove<Owned>([&](World& world, Entity animal) {
    seen.push_back(world.get<Age>(animal).years);
    world.destroy(animal);
  });

  World world{rules};
  world.destroy(world.spawn(Age{1}, Owned{}));
  world.remove<Owned>(world.spawn(Age{2}, Owned{}));
  world.add(world.spawn(Age{3}, Owned{}), Owned{});

  EXPECT_THAT(seen, ElementsAre(1, 2, 3));
  EXPECT_EQ(world.count<Age>(), 0U);
  EXPECT_EQ(world.count<Owned>(), 0U);
}

TEST(Components, CanBeAddedByName) {
  World world{herd_rules()};
  const Entity animal = world.spawn();

  ASSERT_TRUE(world.add(animal, "Age", {Value::Record{{"weight", {std::string{"1.5"}}}}}));
  EXPECT_EQ(world.get<Age>(animal).weight, Fixed::ratio(3, 2));
  EXPECT_EQ(world.singleton<Census>().births, 1U);
  EXPECT_EQ(world.add(animal, "aeg", {}).error().message,
            R"(component "aeg" is unknown; did you mean "age"?)");
}

TEST(MistakeDeathTest, AStaleIdIsNamed) {
  World world{herd_rules()};
  const Entity animal = world.spawn(Age{});
  EXPECT_DEATH(world.edit<Owned>(animal), "entity 0 has no Owned");

  world.destroy(animal);
  EXPECT_DEATH(world.edit<Age>(animal), "entity 0 is stale");
}

TEST(MistakeDeathTest, ANameUsedTwiceIsNamed) {
  Rules rules = herd_rules();
  EXPECT_DEATH(rules.component<Spot>("age"), "\"age\" is registered twice");
  EXPECT_DEATH(rules.system("live", {}), "system \"live\" is registered twice");
}

TEST(MistakeDeathTest, RegisteringLateOrNeverIsNamed) {
  Rules rules = herd_rules();
  World world{rules};
  EXPECT_DEATH(world.spawn(Spot{}), "Spot is not registered");
  EXPECT_DEATH(rules.component<Spot>("spot"), "register everything before");
}

}  // namespace
}  // namespace isotick::test
