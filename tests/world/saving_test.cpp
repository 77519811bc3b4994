#include <gmock/gmock.h>

#include "herd.hpp"

namespace isotick::test {
namespace {

enum class Crop : std::uint8_t {};
ISOTICK_ENUM(Crop);

struct OldField {
  Crop crop{};
  std::uint8_t ripeness = 0;
  std::string acres;
};
ISOTICK_FIELDS(OldField, crop, ripeness, acres);

struct NewField {
  std::uint32_t acres = 0;
  Fixed growth;
  Crop crop{};
};
ISOTICK_FIELDS(NewField, acres, growth, crop);

struct AcresInWords {
  std::string old_acres;
};
ISOTICK_FIELDS(AcresInWords, old_acres);

Bytes old_farm() {
  Rules rules{"farm", 1};
  rules.component<OldField>("field");
  rules.kind<Crop>("rye");
  const Crop corn = rules.kind<Crop>("corn");

  World world{rules};
  world.spawn(OldField{corn, 3, "twelve"});
  return world.save();
}

TEST(Saving, AtAnyTickGoesOnWithTheSameHashes) {
  const Rules rules = herd_rules();
  World steady{rules, 11};
  std::unique_ptr<World> reloaded = *rules.load_world(steady.save());

  for (int tick = 0; tick < 120; ++tick) {
    const std::vector orders{rules.order(Breed{static_cast<std::uint8_t>(tick % 3)})};
    step_with(steady, orders);
    step_with(*reloaded, orders);
    ASSERT_EQ(reloaded->hash(), steady.hash()) << tick;
    ASSERT_EQ(steady.full_hash(), steady.hash()) << tick;
    reloaded = *rules.load_world(reloaded->save());
  }
  EXPECT_GT(steady.singleton<Census>().births, steady.count<Age>() + 100);
  EXPECT_EQ(reloaded->save(), steady.save());
}

TEST(Saving, SurvivesRenamesReorderingAndAChangeOfType) {
  Rules rules{"farm", 2};
  rules.component<NewField>("plot");
  const Crop maize = rules.kind<Crop>("maize");
  rules.kind<Crop>("rye");

  const auto count_acres = [](World& world, const SavedState& old) {
    for (const auto& [plot, words] : *old.rows<AcresInWords>("plot")) {
      world.edit<NewField>(plot).acres = words.old_acres == "twelve" ? 12 : 1;
    }
    return Result<>{};
  };
  rules.migration(2, {.renames = {{"", "field", "plot"},
                                  {"plot", "ripeness", "growth"},
                                  {"plot", "acres", "old_acres"},
                                  {"Crop", "corn", "maize"}},
                      .convert = count_acres});

  const auto migrated = *rules.load_world(old_farm());
  const auto loaded_again = *rules.load_world(migrated->save());
  const NewField& plot = loaded_again->get<NewField>({0, 0});
  EXPECT_EQ(plot.crop, maize);
  EXPECT_EQ(plot.growth, 3);
  EXPECT_EQ(plot.acres, 12U);
}

TEST(Saving, NamesAKindThatIsGone) {
  Rules rules{"farm", 2};
  rules.component<OldField>("field");
  rules.kind<Crop>("acorn");

  EXPECT_EQ(rules.load_world(old_farm()).error().message,
            R"(saved "field": crop: crop "corn" is unknown; did you mean "acorn"?)");
}

TEST(Saving, IsCheckedForSenseOnLoad) {
  Rules rules = herd_rules();
  rules.check_on_load("no_animals", [](const World& world) {
    return world.count<Age>() == 0 ? Result<>{} : Error{"there is one"};
  });

  World world{rules};
  world.spawn(Age{});
  EXPECT_EQ(rules.load_world(world.save()).error().message,
            "the saved state makes no sense: no_animals: there is one");
}

TEST(Identity, FollowsWhatIsRegistered) {
  Rules extended = herd_rules();
  extended.kind<Crop>("rye");

  EXPECT_EQ(herd_rules().identity(), herd_rules().identity());
  EXPECT_EQ(describe_mismatch(herd_rules().identity(), "ours", extended.identity(), "theirs"),
            "Crop rye is only in theirs");
}

TEST(SaveOver, LeavesNothingOfWhatWasThere) {
  const World world{Rules{"empty", 1}};
  Bytes earlier(100'000, 0xFF);

  world.save_over(earlier);
  EXPECT_EQ(earlier, world.save());
  EXPECT_GE(earlier.capacity(), 100'000U);
}

}  // namespace
}  // namespace isotick::test
