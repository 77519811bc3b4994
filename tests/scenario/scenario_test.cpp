#include <fstream>
#include <set>

#include <gmock/gmock.h>

#include <isotick/colony/colony.hpp>
#include <isotick/colony/scenario.hpp>
#include <isotick/core/text.hpp>
#include <isotick/terrain/generator.hpp>

namespace isotick::colony {
namespace {

using testing::ElementsAre;

struct Hunger {
  Fixed level;
  std::uint8_t meals = 3;
};
ISOTICK_FIELDS(Hunger, level, meals);

struct Feed {
  Entity worker;
  Fixed amount;
};
ISOTICK_FIELDS(Feed, worker, amount);

Rules hungry_rules() {
  Rules hungry{"hungry", 1};
  add_to(hungry);
  hungry.component<Hunger>("hunger");
  hungry.command<Feed>("feed", [](World&, const Sender&, const Feed&) { return Result<>{}; });
  return hungry;
}

/// A scenario of six by two tiles, with `tables` after its terrain.
Scenario on_meadow(const std::string& tables, const Rules& game = rules()) {
  return *parse_scenario(game, "[terrain]\nlevels = ['''\n.....T\n.@@@..\n''']\n" + tables);
}

const World& world_of(const Scenario& scenario) {
  return World::of(*scenario.simulation);
}

template <class Component>
std::vector<Tile> tiles_of(const Scenario& scenario) {
  std::vector<Tile> tiles;
  for (const auto [entity, component] : world_of(scenario).each<Component>()) {
    tiles.push_back(world_of(scenario).get<path::Position>(entity).tile);
  }
  return tiles;
}

std::vector<std::string> orders_of(const Scenario& scenario) {
  std::vector<std::string> orders;
  for (const TimedOrder& timed : scenario.orders) {
    orders.push_back(std::to_string(timed.tick) + " " +
                     describe(world_of(scenario).rules().commands(), timed.order));
  }
  return orders;
}

TEST(Scenario, PlacesWorkersFirstAndInFileOrder) {
  const Scenario scenario = on_meadow(R"(
    [[item]]
    kind = "log"
    at = [2, 0, 0]
    [[worker]]
    at = [4, 1, 0]
    owner = 2
    [[storage]]
    at = [0, 1, 0]
    accepts = "log"
    capacity = 5
    [[worker]]
    at = [0, 0, 0]
    [[bot]]
    owner = 2
  )");
  const World& world = world_of(scenario);

  EXPECT_THAT(tiles_of<jobs::Worker>(scenario), ElementsAre(Tile{4, 1, 0}, Tile{0, 0, 0}));
  EXPECT_TRUE(world.owns(Owner{2}, Entity::from_id(0)));
  EXPECT_THAT(tiles_of<jobs::Item>(scenario), ElementsAre(Tile{2, 0, 0}));

  const auto& storage = world.get<jobs::Storage>(Entity::from_id(2));
  EXPECT_THAT(storage.accepts, ElementsAre(stock(world).log));
  EXPECT_EQ(storage.capacity, 5U);

  EXPECT_THAT(scenario.bots, ElementsAre(Owner{2}));
  EXPECT_THAT(scenario.settings.slots, ElementsAre(Slot{Owner{0}}, Slot{Owner{2}}));
  EXPECT_EQ(scenario.ticks, std::nullopt);
}

TEST(Scenario, TheSeedGeneratesAndScatters) {
  const std::string tables = "\nticks = 9\n[terrain]\nsize = [32, 32, 8]\n[[worker]]\ncount = 50";
  const Scenario scenario = *parse_scenario(rules(), "seed = 7" + tables);
  const std::vector<Tile> workers = tiles_of<jobs::Worker>(scenario);

  EXPECT_EQ(scenario.ticks, 9U);
  EXPECT_EQ(terrain::of(world_of(scenario)).grid(), terrain::generate({32, 32, 8}, 7));
  EXPECT_EQ(std::set(workers.begin(), workers.end()).size(), 50U);
  EXPECT_THAT(workers, testing::IsSubsetOf(path::largest_region(world_of(scenario))));
  EXPECT_EQ(workers, tiles_of<jobs::Worker>(*parse_scenario(rules(), "seed = 7" + tables)));
}

TEST(Scenario, ScattersMoreWorkersThanTilesOverTheLargestRegionOnly) {
  const Scenario scenario =
      *parse_scenario(rules(), "[terrain]\nlevels = '.W..'\n[[worker]]\ncount = 4");

  EXPECT_THAT(
      tiles_of<jobs::Worker>(scenario),
      testing::UnorderedElementsAre(Tile{2, 0, 0}, Tile{2, 0, 0}, Tile{3, 0, 0}, Tile{3, 0, 0}));
}

TEST(Scenario, FindsAMapBesideTheFileHoweverBothWereSaved) {
  const std::string folder = testing::TempDir();
  const std::string mark = "\xef\xbb\xbf";
  std::ofstream{folder + "isotick-pr\xc3\xa9.map"} << mark << "height 1\r\nwidth 2\r\nmap\r\n.T";
  std::ofstream{folder + "isotick-beside.toml"} << mark
                                                << "[terrain]\r\nfile = 'isotick-pr\xc3\xa9.map'";

  const Scenario scenario = *rules().read_scenario(folder + "isotick-beside.toml");
  EXPECT_EQ(terrain::of(world_of(scenario)).at({1, 0, 0}), terrain::TileKind::Tree);
}

TEST(Scenario, OrdersGoByTickAndThenAsWritten) {
  const Scenario scenario = on_meadow(R"(
    [[worker]]
    count = 2
    [[order]]
    tick = 10
    do = "fell"
    at = [5, 0, 0]
    [[order]]
    do = "move"
    worker = 1
    at = [4, 0, 0]
    [[order]]
    do = "dig"
    at = [1, 1, 0]
    to = [3, 1, 0]
  )");

  EXPECT_THAT(orders_of(scenario), ElementsAre("0 move {worker: 1, to: [4, 0, 0]}",
                                               "0 dig {at: [1, 1, 0], to: [3, 1, 0], priority: 0}",
                                               "10 fell {at: [5, 0, 0], to: none, priority: 0}"));
}

TEST(Scenario, WordsIgnoreCase) {
  const std::string tables = R"(
    [[ITEM]]
    Kind = "Log"
    AT = [0, 0, 0]
    [[Order]]
    Do = "BUILD"
    What = "Wall"
    At = [1, 0, 0]
  )";
  const Scenario shouted = on_meadow(tables);
  const Scenario plain = on_meadow(lower_case(tables));

  EXPECT_EQ(shouted.simulation->hash(), plain.simulation->hash());
  EXPECT_EQ(orders_of(shouted), orders_of(plain));
}

TEST(Scenario, NamesAGamesOwnComponentsAndCommands) {
  const std::string tables = R"(
    [[worker]]
    at = [0, 0, 0]
    [[entity]]
    at = [1, 0, 0]
    worker = {}
    hunger = { level = 0.1 }
    [[order]]
    do = "feed"
    worker = 0
    amount = 2.5
  )";
  const Scenario scenario = on_meadow(tables, hungry_rules());
  const auto& hunger = world_of(scenario).get<Hunger>(Entity::from_id(1));

  EXPECT_EQ(hunger.level, Fixed::ratio(1, 10));
  EXPECT_EQ(hunger.meals, 3);
  EXPECT_EQ(world_of(scenario).count<jobs::Worker>(), 2U);
  EXPECT_THAT(orders_of(scenario), ElementsAre("0 feed {worker: 0, amount: 2.5}"));
}

TEST(Scenario, DeclaredContentWorksInASaveThatHasNoScenario) {
  const Scenario scenario = on_meadow(R"(
    [job_assignment]
    retries = 7
    [walking]
    search_budget = 99
    [[workstation]]
    at = [2, 0, 0]
    recipe = "Bake"
    batches = 2
    input = [1, 0, 0]
    output = [3, 0, 0]
    [[recipe]]
    name = "bake"
    inputs = { flour = 2 }
    outputs = { bread = 3 }
    work_ticks = 10
    [[item_kind]]
    name = "flour"
    [[item_kind]]
    name = "bread"
    [[storage]]
    at = [0, 0, 0]
    starting_items = { flour = 5 }
    [[worker]]
    at = [0, 0, 0]
  )");

  const std::unique_ptr<World> world = *rules().load_world(scenario.simulation->save());
  for (Tick tick = 0; tick < 500; ++tick) world->step({.tick = tick});

  EXPECT_EQ(world->singleton<jobs::JobAssignment>().retries, 7U);
  EXPECT_EQ(world->singleton<path::WalkSettings>().search_budget, 99U);
  EXPECT_EQ(jobs::count_items(*world).at({"bread"}), 6U);
  EXPECT_EQ(jobs::count_items(*world).at({"flour"}), 1U);
}

TEST(LongScenario, KeepsEachPartWithItsTable) {
  const std::string comment = "#" + std::string(20'000, '-') + "\n";
  const std::string dig = "[[order]]\ndo = 'dig'\nat = [1, 1, 0]\n" + comment;
  const std::string corner = "[order.to]\nx = 2\ny = 1\n";

  const std::array texts{dig + dig + corner, dig + dig + "[[bot]]\n" + corner};
  for (const std::string& tables : texts) {
    EXPECT_THAT(orders_of(on_meadow(tables)),
                ElementsAre("0 dig {at: [1, 1, 0], to: none, priority: 0}",
                            "0 dig {at: [1, 1, 0], to: [2, 1, 0], priority: 0}"));
  }
}

TEST(LongScenario, IsNotSplitInsideAList) {
  const std::string comment = "#" + std::string(20'000, '-') + "\n";
  const Scenario scenario = on_meadow(comment + "[[worker]]\n" + comment + "at = [\n2, 0, 0]\n");

  EXPECT_THAT(tiles_of<jobs::Worker>(scenario), ElementsAre(Tile{2, 0, 0}));
}

}  // namespace
}  // namespace isotick::colony
