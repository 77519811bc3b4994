// Whole routes on one thread, beside Boost.Graph and beside our own plain A*. Each pair is asked
// once, so no answer finds its tables in the processor's cache from an earlier round.

#include <cmath>
#include <optional>

#include <isotick/core/rng.hpp>
#include <isotick/path/queries.hpp>
#include <isotick/terrain/generator.hpp>
#include <isotick/terrain/map_file.hpp>

#include "boost_router.hpp"
#include "comparison.hpp"
#include "path/navigator.hpp"
#include "plain_route.hpp"
#include "query_file.hpp"

namespace isotick::bench {
namespace {

using RoutePairs = std::vector<cli::RouteQuery>;

constexpr std::size_t pairs_a_map = 200;

std::unique_ptr<World> route_world(terrain::Grid grid, std::uint64_t table_bytes) {
  Rules rules{"routes", 1};
  path::set_table_memory(rules, table_bytes);

  auto world = std::make_unique<World>(rules);
  terrain::set_map(*world, std::move(grid));
  path::prepare(*world);
  return world;
}

/// A map with pairs of tiles on it.
struct Course {
  terrain::Grid grid;
  RoutePairs far;
  RoutePairs near;
  RoutePairs unreachable;

  void add(const World& world, const cli::RouteQuery& pair, RoutePairs& if_reachable) {
    (path::reachable(world, pair.from, pair.to) ? if_reachable : unreachable).push_back(pair);
  }
};

/// Evenly spaced, since published files are sorted by length.
RoutePairs thinned(const RoutePairs& pairs, std::size_t count) {
  count = std::min(count, pairs.size());
  RoutePairs kept;
  for (std::size_t i = 0; i < count; ++i) kept.push_back(pairs[i * pairs.size() / count]);
  return kept;
}

std::optional<Course> published_course(const std::string& name, bool has_levels) {
  const std::string stem = ISOTICK_SOURCE_DIR "/../shared/maps/" + name;
  Result<terrain::Grid> grid = terrain::read_map(stem + ".map");
  if (!grid) return std::nullopt;

  Course course{*std::move(grid)};
  const auto world = route_world(course.grid, 0);
  const auto read = [&](const char* ending, RoutePairs& pairs) {
    for (const auto& pair : *cli::read_queries(stem + ending, course.grid.size())) {
      course.add(*world, pair, pairs);
    }
  };

  read(has_levels ? ".far.queries" : ".map.scen", course.far);
  if (has_levels) read(".near.queries", course.near);
  course.far = thinned(course.far, pairs_a_map);
  return course;
}

Course generated_course(std::uint64_t seed) {
  Course course{terrain::generate({512, 512, 24}, seed)};
  const auto world = route_world(course.grid, 0);
  const std::vector<path::Tile> tiles = path::largest_region(*world);
  Rng rng{seed};

  for (std::size_t i = 0; i < pairs_a_map; ++i) {
    const path::Tile from = tiles[rng.below(tiles.size())];
    course.far.push_back({from, tiles[rng.below(tiles.size())]});

    std::vector<path::Tile> around;
    const auto add = [&](path::Tile tile, path::Cost /*cost*/) {
      around.push_back(tile);
      return true;
    };
    path::flood(*world, {&from, 1}, add, {.cutoff = 64 * terrain::straight_cost});
    course.near.push_back({from, around[rng.below(around.size())]});
  }
  return course;
}

std::vector<Course> published_courses(std::initializer_list<const char*> names, bool has_levels) {
  std::vector<Course> courses;
  for (const char* name : names) {
    std::optional<Course> course = published_course(name, has_levels);
    if (course) courses.push_back(*std::move(course));
  }
  return courses;
}

const std::vector<Course>& level_courses() {
  static const std::vector<Course> courses = [] {
    std::vector<Course> all =
        published_courses({"levels/hills-512", "levels/fort-512", "levels/caves-512"}, true);
    all.push_back(generated_course(8101));
    all.push_back(generated_course(8102));
    return all;
  }();
  return courses;
}

path::Cost our_route(const World& world, const cli::RouteQuery& pair) {
  return path::route(world, pair.from, pair.to).cost;
}

struct RouteTiming {
  double seconds_each = 0;
  path::Cost total_cost = 0;
};

template <class Find>
RouteTiming time_routes(const RoutePairs& pairs, Find find) {
  path::Cost total = 0;
  const double seconds = seconds_of([&] {
    for (const cli::RouteQuery& pair : pairs) total += find(pair);
  });
  return {seconds / static_cast<double>(pairs.size()), total};
}

class GeometricMean {
 public:
  void add(double value) {
    logarithms_ += std::log(value);
    ++count_;
  }

  /// Adds how many times faster ours was, and shows both times.
  void add(benchmark::State& state, RouteTiming ours, RouteTiming baseline) {
    ISOTICK_ASSERT(ours.total_cost == baseline.total_cost, "the baseline found other costs");
    state.counters["ours_us_" + std::to_string(count_)] = 1e6 * ours.seconds_each;
    state.counters["baseline_us_" + std::to_string(count_)] = 1e6 * baseline.seconds_each;
    add(baseline.seconds_each / ours.seconds_each);
  }

  [[nodiscard]] bool is_empty() const { return count_ == 0; }
  [[nodiscard]] double value() const { return std::exp(logarithms_ / count_); }

 private:
  double logarithms_ = 0;
  int count_ = 0;
};

struct BesideBoost {
  GeometricMean routes;
  GeometricMean building;
};

BesideBoost time_beside_boost(benchmark::State& state, const std::vector<Course>& courses) {
  BesideBoost means;
  for ([[maybe_unused]] auto round : state) {
    for (const Course& course : courses) {
      const auto world = route_world(course.grid, path::default_table_bytes);
      const double build_seconds = seconds_of([&] { path::build_tables(*world); });
      const RouteTiming ours =
          time_routes(course.far, [&](auto& pair) { return our_route(*world, pair); });

      BoostRouter boost{path::ground(*world)};
      const RouteTiming baseline =
          time_routes(course.far, [&](auto& pair) { return boost.route(pair.from, pair.to); });

      means.routes.add(state, ours, baseline);
      means.building.add(build_seconds / baseline.seconds_each);
    }
  }
  return means;
}

void routes_on_flat_maps(benchmark::State& state) {
  const std::vector<Course> courses =
      published_courses({"flat/16room_000", "flat/AR0011SR", "flat/Aftershock", "flat/Berlin_0_256",
                         "flat/brc202d", "flat/den520d", "flat/maze512-8-0", "flat/random512-10-0"},
                        false);
  if (courses.empty()) return state.SkipWithError("the published maps are not in ../shared/maps");

  report({"routes on flat maps", "Boost.Graph A*", time_beside_boost(state, courses).routes.value(),
          "times faster", at_least(115)});
}
BENCHMARK(routes_on_flat_maps)->Iterations(1)->Unit(benchmark::kSecond);

void far_routes_on_levels(benchmark::State& state) {
  const BesideBoost means = time_beside_boost(state, level_courses());

  report({"far routes on levels", "Boost.Graph A*", means.routes.value(), "times faster",
          at_least(100)});
  report({"building every table for 512 x 512 x 24", "one far Boost.Graph A*",
          means.building.value(), "times as long", at_most(100)});
}
BENCHMARK(far_routes_on_levels)->Iterations(1)->Unit(benchmark::kSecond);

void near_routes_on_levels(benchmark::State& state) {
  GeometricMean near;
  GeometricMean unreachable;

  for ([[maybe_unused]] auto round : state) {
    for (const Course& course : level_courses()) {
      const auto world = route_world(course.grid, path::default_table_bytes);
      path::build_tables(*world);
      plain_route(*world, course.near.front());

      const auto find = [&](auto& pair) { return our_route(*world, pair); };
      const RouteTiming ours = time_routes(course.near, find);
      near.add(state, ours,
               time_routes(course.near, [&](auto& pair) { return plain_route(*world, pair); }));

      if (course.unreachable.empty()) continue;
      unreachable.add(time_routes(course.unreachable, find).seconds_each / ours.seconds_each);
    }
  }

  report({"near routes on levels", "our plain A*", near.value(), "times faster", at_least(2)});
  if (unreachable.is_empty()) return;
  report({"an unreachable pair", "a near route", unreachable.value(), "times as long", at_most(1)});
}
BENCHMARK(near_routes_on_levels)->Iterations(1)->Unit(benchmark::kSecond);

/// Walls up tiles that can be stood on, all over the map, and opens each again 100 edits later.
class ScatteredEdits {
 public:
  explicit ScatteredEdits(World& world) : world_{world}, tiles_{path::largest_region(world)} {}

  void make(int count) {
    for (; count > 0; --count) {
      std::optional<terrain::TileChanged>& wall = walls_[made_++ % walls_.size()];
      if (wall) {
        terrain::set_tile(world_, wall->at, wall->before);
        wall.reset();
      } else {
        const path::Tile at = tiles_[rng_.below(tiles_.size())];
        wall = {at, terrain::of(world_).at(at)};
        terrain::set_tile(world_, at, terrain::TileKind::Wall);
      }
    }
  }

 private:
  World& world_;
  std::vector<path::Tile> tiles_;
  std::array<std::optional<terrain::TileChanged>, 100> walls_;
  std::size_t made_ = 0;
  Rng rng_{1};
};

/// Both sides pay for the edits and for keeping regions right. Only the last lap counts, by when
/// the tables are as the edits leave them.
template <class Find>
RouteTiming time_with_edits(const Course& course, std::uint64_t table_bytes, int edits, int laps,
                            Find find) {
  const auto world = route_world(course.grid, table_bytes);
  path::build_tables(*world);
  ScatteredEdits scattered{*world};

  for (int lap = 1; lap < laps; ++lap) {
    for (const cli::RouteQuery& pair : course.far) {
      scattered.make(edits);
      if (table_bytes > 0) find(*world, pair);
    }
  }
  path::prepare(*world);
  return time_routes(course.far, [&](auto& pair) {
    scattered.make(edits);
    return find(*world, pair);
  });
}

double times_faster_with_edits(benchmark::State& state, int edits, int laps) {
  GeometricMean mean;
  for ([[maybe_unused]] auto round : state) {
    for (const Course& course : level_courses()) {
      const RouteTiming ours =
          time_with_edits(course, path::default_table_bytes, edits, laps, our_route);
      mean.add(state, ours, time_with_edits(course, 0, edits, laps, plain_route));
    }
  }
  return mean.value();
}

void one_edit_for_each_route(benchmark::State& state) {
  report({"one edit, then one far route, in turn", "our plain A*",
          times_faster_with_edits(state, 1, 6), "times faster", at_least(3)});
}
BENCHMARK(one_edit_for_each_route)->Iterations(1)->Unit(benchmark::kSecond);

void fifty_edits_for_each_route(benchmark::State& state) {
  report({"50 scattered edits for each far route", "our plain A*",
          times_faster_with_edits(state, 50, 2), "times faster", at_least(1)});
}
BENCHMARK(fifty_edits_for_each_route)->Iterations(1)->Unit(benchmark::kSecond);

/// What an edit costs before the next `reachable` can answer.
void keeping_regions_right(benchmark::State& state) {
  const auto world = route_world(level_courses().back().grid, 0);
  ScatteredEdits scattered{*world};

  for ([[maybe_unused]] auto round : state) {
    scattered.make(1);
    path::prepare(*world);
  }
}
BENCHMARK(keeping_regions_right)->Iterations(100'000)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace isotick::bench
