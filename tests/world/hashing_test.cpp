#include <gmock/gmock.h>

#include "herd.hpp"

namespace isotick::test {
namespace {

TEST(StateHash, ChangesWithAnyOneFieldAndReturnsWithIt) {
  World world{herd_rules()};
  for (int i = 0; i < 200; ++i) world.spawn(Everything{});
  const Hash before = world.hash();

  std::set<Hash> hashes{before};
  for (const std::uint32_t index : {0U, 63U, 64U, 199U}) {
    for (const auto& change : one_field_changes()) {
      change(world.edit<Everything>({index, 0}));
      EXPECT_TRUE(hashes.insert(world.hash()).second);

      world.edit<Everything>({index, 0}) = {};
      EXPECT_EQ(world.hash(), before);
    }
  }
}

TEST(StateHash, CoversWhoHasWhatAndAllThatIsNoComponent) {
  World world{herd_rules()};
  for (int i = 0; i < 130; ++i) world.spawn();

  std::set<Hash> hashes{world.hash()};
  const auto is_new = [&] { return hashes.insert(world.hash()).second; };

  for (const std::uint32_t index : {0U, 1U, 64U}) {
    world.add({index, 0}, Owned{});
    EXPECT_TRUE(is_new()) << index;
    world.edit<Owned>({index, 0}).owner = Owner{1};
    EXPECT_TRUE(is_new()) << index;
    world.remove<Owned>({index, 0});
    EXPECT_FALSE(is_new()) << index;
  }

  world.destroy({5, 0});
  EXPECT_TRUE(is_new());
  world.spawn();
  EXPECT_TRUE(is_new());
  ++world.edit_singleton<Census>().births;
  EXPECT_TRUE(is_new());
  world.random("any").next();
  EXPECT_TRUE(is_new());
  world.random("any").next();
  EXPECT_TRUE(is_new());
}

TEST(StateHash, MissesAnUnmarkedWriteThatAFullRehashFinds) {
  World world{herd_rules()};
  Age& kept = world.edit<Age>(world.spawn(Age{}));
  EXPECT_EQ(world.full_hash(), world.hash());

  kept.years = 9;
  EXPECT_NE(world.full_hash(), world.hash());
}

TEST(StateHash, FollowsRowsHashedOneByOneAsTheirPagesComeAndGo) {
  Rules rules{"sparse", 1};
  rules.component<Age, Edits::Few>("age");
  World world{rules};
  std::vector<Entity> animals(200);
  for (Entity& animal : animals) animal = world.spawn();

  Rng rng{1};
  for (int round = 0; round < 2000; ++round) {
    const Entity animal = animals[rng.below(std::size_t{10}) * 20];
    const Hash before = world.hash();
    if (!world.has<Age>(animal)) {
      world.add(animal, Age{});
    } else if (rng.below(2) == 0) {
      ++world.edit<Age>(animal).years;
    } else {
      world.remove<Age>(animal);
    }
    ASSERT_NE(world.hash(), before);

    if (rng.below(2) == 0) step_with(world);
    ASSERT_EQ(world.hash(), world.full_hash());
  }
}

}  // namespace
}  // namespace isotick::test
