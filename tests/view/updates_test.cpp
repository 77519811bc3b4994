#include <gmock/gmock.h>

#include <isotick/colony/colony.hpp>

#include "json.hpp"
#include "support/toy_match.hpp"
#include "view/descriptions.hpp"
#include "view/seeker.hpp"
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
    do {
      source->poll(now);
    } while (source->simulation() == nullptr);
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

  const auto dot = [](int x, int y, int look) { return std::to_string((y * 100 + x) << 5 | look); };
  EXPECT_EQ(part(afar, "dots"), R"({"box":[0,0,100,100],"changes":[)" + dot(1, 1, 10) + "]}");
  EXPECT_EQ(part(afar, "gone"), "[0,1]");

  // The tree is marked, and the worker has gone to stand beside it.
  EXPECT_EQ(part(onlooker.steer({.tick = 50}), "dots"),
            R"({"changes":[)" + dot(3, 1, 10) + "," + dot(4, 1, 1) + "," + dot(1, 1, 0) + "]}");
  EXPECT_EQ(part(onlooker.steer({.step = 1}), "dots"), "");
  EXPECT_EQ(part(onlooker.watch({}), "dots"), R"({"box":[0,0,0,0],"changes":[]})");
}

TEST_F(Updates, ShowASeeksProgressAndNoStateOnItsWay) {
  onlooker.watch({.most = {127, 127, 0}});
  onlooker.source->steer({.tick = 150});

  // Its clock is long past, so each poll has time for one step.
  for (int polls = 0; polls < 15; ++polls) onlooker.source->poll({});
  const Value update = onlooker.next();
  EXPECT_THAT(part(update, "clock"), HasSubstr(R"("seeking":{"percent":10,"tick":150})"));
  EXPECT_EQ(part(update, "things"), "");

  EXPECT_THAT(part(onlooker.steer({.step = -149}), "clock"),
              HasSubstr(R"("seeking":null,"speed":100,"tick":1})"));
}

TEST(Seeker, StepsBackFromAStateThatItSavedWithinItsBound) {
  const Rules rules = meadow_rules();
  const auto start_of_step_back = [&](std::size_t most_bytes) {
    replay::Playback playback = *replay::Playback::open(rules, meadow_replay(rules));
    Seeker seeker{{.least_work = {}, .most_bytes = most_bytes}};

    Tick start = 0;
    for (const Tick tick : {Tick{150}, Tick{149}}) {
      EXPECT_TRUE(seeker.begin(playback, tick, true));
      start = playback.tick();
      while (seeker.target()) EXPECT_TRUE(seeker.advance(playback));
      EXPECT_EQ(playback.tick(), tick);
    }
    return start;
  };

  EXPECT_GT(start_of_step_back(SIZE_MAX), 0U);
  EXPECT_EQ(start_of_step_back(100), 0U);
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

TEST(Inspector, CutsLongListsAndTextsShortAndSaysSo) {
  const Value list{Value::List(250, Value{std::string(3000, 'a')})};
  EXPECT_THAT(
      to_json(describe_fields({{"list", list}})),
      testing::AllOf(HasSubstr('"' + std::string(2000, 'a') + "..."), HasSubstr("150 more")));

  const Value numbers{Value::List(99, integer_value(1))};
  EXPECT_THAT(to_json(describe_fields(Value::Record(60, {"list", numbers}))), HasSubstr("10 more"));
}

TEST(News, KeepsTheLatestGuardHitsAndLines) {
  Rules rules = meadow_rules();
  rules.system("stumble", [](World& world) {
    world.emit(path::GuardHit{.at = {static_cast<std::int32_t>(world.tick()), 0, 0}});
  });
  const std::unique_ptr<Simulation> simulation = *rules.start({});

  News news;
  for (Tick tick = 0; tick < 300; ++tick) {
    simulation->step({.tick = tick});
    news.hear(*simulation, std::nullopt);
    news.add_line("info", "a line");
  }
  EXPECT_THAT(to_json(news.guard_hits()), testing::StartsWith("[[44,0,0],"));
  EXPECT_THAT(to_json(news.lines()), testing::StartsWith(R"([{"number":251,)"));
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
