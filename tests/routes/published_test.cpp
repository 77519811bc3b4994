// The maps and known distances in ../shared/maps.

#include <algorithm>
#include <fstream>
#include <sstream>

#include <gtest/gtest.h>

#include "query_file.hpp"
#include "routes/worlds.hpp"

namespace isotick::path {
namespace {

constexpr const char* published_folder = ISOTICK_SOURCE_DIR "/../shared/maps/";

class Published : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::ifstream{path_of("README.md")}) GTEST_SKIP() << "no maps in " << published_folder;
  }

  static std::string path_of(const std::string& name) { return published_folder + name; }

  /// Published lengths count a diagonal as the square root of 2.
  static void expect_length(const Route& found, double length) {
    ASSERT_EQ(found.found(), length >= 0);
    if (!found.found()) return;
    ASSERT_NEAR(static_cast<double>(found.cost) / 70, length, 0.0051 + 0.0001 * length);
  }

  static std::vector<Grid> read_patches(const std::string& name) {
    std::ifstream in{path_of(name)};
    std::vector<Grid> patches;
    std::size_t height = 0;

    for (std::string word; in >> word;) {
      if (word == "height") in >> height;
      if (word != "map") continue;

      std::string rows;
      for (std::size_t y = 0; y < height && in >> word; ++y) rows += word + "\n";
      patches.push_back(*terrain::parse_levels({rows}));
    }
    return patches;
  }

  static void lay(World& world, const Grid& patch, Tile corner) {
    for (std::int32_t y = 0; y < patch.size().height; ++y) {
      for (std::int32_t x = 0; x < patch.size().width; ++x) {
        terrain::set_tile(world, {corner.x + x, corner.y + y, 0}, patch.at({x, y, 0}));
      }
    }
  }
};

TEST_F(Published, LengthsOnFlatMaps) {
  for (const std::string name : {"16room_000", "AR0011SR", "Aftershock", "Berlin_0_256", "brc202d",
                                 "den520d", "maze512-8-0", "random512-10-0"}) {
    const auto world = world_of(*terrain::read_map(path_of("flat/" + name + ".map")));
    build_tables(*world);

    const auto queries =
        *cli::read_queries(path_of("flat/" + name + ".map.scen"), terrain::of(*world).size());
    ASSERT_GT(queries.size(), 800U);

    for (const cli::RouteQuery& query : queries) {
      ASSERT_NO_FATAL_FAILURE(
          expect_length(route(*world, query.from, query.to), std::stod(query.published)))
          << name << " from " << to_string(query.from) << " to " << to_string(query.to);
    }
  }
}

TEST_F(Published, CostsOnLevels) {
  for (const std::string name : {"levels/hills-512", "levels/fort-512", "levels/caves-512"}) {
    const auto world = world_of(*terrain::read_map(path_of(name + ".map")));
    build_tables(*world);

    for (const char* ending : {".near.queries", ".far.queries"}) {
      const auto queries = *cli::read_queries(path_of(name + ending), terrain::of(*world).size());
      ASSERT_EQ(queries.size(), 400U);

      for (const cli::RouteQuery& query : queries) {
        const Route found = route(*world, query.from, query.to);
        ASSERT_EQ(found.found() ? found.cost : -1, std::stoll(query.published))
            << name << " from " << to_string(query.from) << " to " << to_string(query.to);
      }
    }
  }
}

TEST_F(Published, LengthsWhileTheMapIsEdited) {
  const std::vector<Grid> patches = read_patches("editing/dao_arena2.patch");
  const auto world = world_of(Grid{{281, 209, 1}});
  std::ifstream in{path_of("editing/dao_arena2.scen")};
  int queries = 0;

  for (std::string line; std::getline(in, line);) {
    std::istringstream columns{line};
    std::string kind;
    int bucket = 0;
    Tile at;
    columns >> kind >> bucket;

    if (std::size_t patch = 0; kind == "P" && columns >> patch >> at.x >> at.y) {
      lay(*world, patches.at(patch), at);
    } else if (kind == "Q") {
      Tile to;
      double length = 0;
      columns >> at.x >> at.y >> to.x >> to.y >> length;
      ASSERT_NO_FATAL_FAILURE(expect_length(route(*world, at, to), length)) << line;
      ++queries;
    }
  }
  EXPECT_GT(queries, 1000);
}

}  // namespace
}  // namespace isotick::path
