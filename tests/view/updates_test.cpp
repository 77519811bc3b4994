#include <gmock/gmock.h>

#include <isotick/colony/colony.hpp>

#include "json.hpp"
#include "support/toy_match.hpp"
#include "view/tab.hpp"
#include "view/timeline.hpp"

namespace isotick::cli::view {
namespace {

using terrain::TileKind;
using testing::HasSubstr;
using testing::Not;

struct Mood {
  std::string word;
  std::uint64_t seed = 0;
};
ISOTICK_FIELDS(Mood, word, seed);

/// A meadow of 4 x 4 chunks. Worker 0 stands in one corner, and worker 1 in the opposite one.
Rules meadow_rules() {
  Rules rules{"meadow", 1};
  colony::add_to(rules);
  rules.component<Mood>("mood");

  rules.on_start([](World& world, const MatchSettings& /*settings*/) -> Result<> {
    terrain::Grid grid{{128, 128, 1}};
    grid.set({4, 1, 0}, TileKind::Tree);
    for (const terrain::Tile tile : {terrain::Tile{2, 126, 0}, {2, 127, 0}})
      grid.set(tile, TileKind::Rock);
    for (const terrain::Tile tile : {terrain::Tile{0, 125, 0}, {1, 125, 0}})
      grid.set(tile, TileKind::Rock);
    grid.set({0, 127, 0}, TileKind::Tree);
    terrain::set_map(world, std::move(grid));

    world.add(jobs::spawn_worker(world, Owner{}, {1, 1, 0}), Mood{"merry", UINT64_MAX});
    jobs::spawn_worker(world, Owner{}, {126, 126, 0});
    return {};
  });
  return rules;
}

/// Worker 0 fells the tree beside it. The tree behind the rocks is marked at tick 5.
replay::Replay meadow_replay(const Rules& rules) {
  toy::ToyMatch match{rules, {}, {}};
  while (match.replica.tick() < 200) {
    const Tick tick = match.replica.tick();
    const colony::Fell fell{tick == 0 ? terrain::Tile{4, 1, 0} : terrain::Tile{0, 127, 0}};
    const Command command{PlayerId::Host, Owner{}, tick + 1, rules.order(fell)};
    match.step(tick == 0 || tick == 5 ? std::vector{command} : std::vector<Command>{});
  }
  return match.finish();
}

/// One tab on a replay, with no server between them.
struct Onlooker {
  Onlooker(const Game& game, replay::Replay file)
      : source{*replay_source(game, std::move(file))}, tab{*source} {}

  Value next() {
    now += std::chrono::seconds{1};
    tab.confirm_drawn();
    return *from_json(tab.update(*source, now).value_or("{}"));
  }

  Value watch(const Watch& wish) {
    tab.watch(wish);
    return next();
  }

  Value steer(const Steer& wish) {
    source->steer(wish);
    source->poll(now);
    return next();
  }

  std::unique_ptr<Source> source;
  Tab tab;
  Time now{};
};

/// As JSON, with the keys of each object in the order of the alphabet.
std::string part(const Value& update, std::string_view name) {
  return update.find(name) != nullptr ? to_json(*update.find(name)) : "";
}

std::size_t count_of(const Value& update, std::string_view name) {
  return update.find(name) != nullptr ? update.find(name)->as<Value::List>()->size() : 0;
}

class Updates : public testing::Test {
 protected:
  Rules rules = meadow_rules();
  Onlooker onlooker{rules, meadow_replay(rules)};
};

TEST_F(Updates, HoldOnlyWhatIsInView) {
  const Value near = onlooker.watch({.most = {20, 20, 0}});
  EXPECT_EQ(count_of(near, "chunks"), 1U);
  EXPECT_EQ(part(near, "things"), R"([[0,32,32,0,1,0,"worker","",0,0]])");

  const Value far = onlooker.watch({.least = {100, 100, 0}, .most = {500, 500, 0}});
  EXPECT_EQ(part(far, "chunks"), "[[0,0],[3,3,[1024,0]]]");
  EXPECT_EQ(part(far, "gone"), "[0]");
  EXPECT_THAT(part(far, "things"), testing::StartsWith("[[1,"));
}

TEST_F(Updates, HoldOnlyWhatHasChanged) {
  EXPECT_EQ(count_of(onlooker.watch({.most = {127, 127, 0}}), "chunks"), 16U);
  EXPECT_EQ(to_json(onlooker.next()), "{}");

  std::string of_the_map;
  for (int step = 0; step < 200; ++step) {
    const Value update = onlooker.steer({.step = 1});
    of_the_map += part(update, "chunks") + part(update, "cells");
    EXPECT_THAT(part(update, "things"), Not(HasSubstr("[1,")));
  }
  EXPECT_EQ(of_the_map, "[4,1,0]") << "where the tree was felled";
  EXPECT_EQ(count_of(onlooker.steer({.tick = 0}), "chunks"), 1U) << "it stands again";
}

TEST_F(Updates, HoldOnlyDotsFromAfar) {
  onlooker.watch({.most = {127, 127, 0}});
  const Value afar = onlooker.watch({.least = {-8, 0, 0}, .most = {99, 99, 0}, .afar = true});

  const std::string worker = std::to_string((1 * 2048 + 9) << 5);
  EXPECT_EQ(part(afar, "dots"), R"({"corner":[-8,0,0],"packed":[)" + worker + "]}");
  EXPECT_EQ(part(afar, "gone"), "[0,1]");
}

TEST_F(Updates, ShowAGamesOwnComponentWithNoViewerCode) {
  EXPECT_THAT(part(onlooker.watch({.selected = Entity::from_id(0)}), "inspector"),
              HasSubstr(R"({"children":[{"name":"word","text":"merry"},)"
                        R"({"name":"seed","text":"18446744073709551615"}],"name":"mood"})"));
  EXPECT_THAT(part(onlooker.watch({}), "inspector"), HasSubstr("job_assignment"));

  const Entity stale{0, 1};
  EXPECT_THAT(part(onlooker.watch({.selected = stale}), "inspector"), HasSubstr(R"("fields":[])"));
}

TEST_F(Updates, ListBlockedJobsFirstAndFilterByTheStartOfWords) {
  onlooker.steer({.tick = 20});
  const auto jobs = [this](const std::string& filter) {
    return part(onlooker.watch({.panel = "Jobs", .filter = filter}), "panels");
  };

  EXPECT_THAT(jobs(""), testing::ContainsRegex("\"matches\":2.*unreachable.*\"claimed\",\"0\""));
  EXPECT_THAT(jobs("claimed"), Not(HasSubstr("unreachable")));
  EXPECT_THAT(jobs("UNREA  fell"), testing::ContainsRegex("\"matches\":1.*unreachable"));
  EXPECT_THAT(jobs("dig"), Not(HasSubstr("\"cells\"")));
}

TEST_F(Updates, HighlightThePocketOfAnUnreachableJob) {
  onlooker.steer({.tick = 20});
  const Entity job = jobs::mark_at(World::of(*onlooker.source->simulation()), Owner{}, {0, 127, 0});
  const std::string highlighted = std::to_string(Picture::Cell::highlight << 16);
  onlooker.watch({.most = {127, 127, 0}});

  const Value selected = onlooker.watch({.most = {127, 127, 0}, .selected = job});
  EXPECT_EQ(count_of(selected, "chunks"), 1U);
  EXPECT_THAT(part(selected, "chunks"), HasSubstr(",2," + highlighted));
  EXPECT_THAT(part(onlooker.watch({.most = {127, 127, 0}}), "chunks"),
              testing::AllOf(HasSubstr("[[0,3,"), Not(HasSubstr(highlighted))));
}

TEST_F(Updates, CountAlertsThatArePlayedThroughAndNotThoseThatAreSkipped) {
  onlooker.next();
  EXPECT_EQ(part(onlooker.steer({.tick = 50}), "alerts"), "");

  onlooker.steer({.tick = 5});
  EXPECT_THAT(part(onlooker.steer({.step = 1}), "alerts"),
              HasSubstr(R"("count":1,"entity":3,"text":"fell at [0, 127, 0]: unreachable")"));
}

TEST_F(Updates, ChangeNoHash) {
  for (std::uint64_t step = 0; step < 200; ++step) {
    onlooker.watch({.most = {40, 40, 0},
                    .selected = Entity::from_id(step % 5),
                    .regions = step % 2 == 0,
                    .panel = step % 3 == 0 ? "Jobs" : "Entities"});
    ASSERT_THAT(part(onlooker.steer({.step = 1}), "clock"), HasSubstr(R"("problem":"")"));
  }
}

TEST_F(Updates, KeepSeekingWithinTheReplay) {
  EXPECT_THAT(part(onlooker.steer({.tick = UINT64_MAX}), "clock"), HasSubstr("\"tick\":200"));
  EXPECT_THAT(part(onlooker.steer({.step = -1}), "clock"), HasSubstr("\"tick\":199"));
  EXPECT_THAT(part(onlooker.steer({.step = -500}), "clock"), HasSubstr("\"tick\":0"));
}

TEST(Timeline, MarksCommandsAlertsAndKeyframes) {
  const Rules rules = meadow_rules();
  Timeline timeline{rules, meadow_replay(rules)};
  while (!timeline.is_done()) timeline.advance();

  const Value marks = timeline.describe();
  EXPECT_EQ(part(marks, "commands"), "[[0,1],[5,1]]");
  EXPECT_EQ(part(marks, "alerts"), "[[6,1]]");
  EXPECT_THAT(part(marks, "keyframes"), testing::StartsWith("[[0,1]"));
}

TEST(GameWithoutHooks, GetsTheInspectorFromItsSave) {
  const toy::ToyGame game;
  Onlooker onlooker{game, toy::ToyMatch{game}.play_to(5).finish()};
  EXPECT_EQ(part(onlooker.steer({.tick = 4}), "map"), "null");

  const Value update = onlooker.watch({.selected = Entity::from_id(1), .panel = "Entities"});
  EXPECT_THAT(part(update, "panels"), HasSubstr(R"("cells":["1","purse"])"));
  EXPECT_THAT(part(update, "inspector"), HasSubstr(R"({"name":"coins","text":"3"})"));
}

TEST(AlteredReplay, StopsAtTheBadTickAndSaysWhy) {
  const toy::ToyGame game;
  const replay::SharedStorage bytes = replay::memory_storage(toy::with_altered_command(game, 12));
  Onlooker onlooker{game, *replay::Replay::open(bytes)};

  const std::string clock = part(onlooker.steer({.tick = 15}), "clock");
  EXPECT_THAT(clock, HasSubstr("\"tick\":13"));
  EXPECT_THAT(clock, HasSubstr("hash"));
  EXPECT_THAT(part(onlooker.steer({.tick = 3}), "clock"), HasSubstr(R"("problem":"")"));
}

}  // namespace
}  // namespace isotick::cli::view
