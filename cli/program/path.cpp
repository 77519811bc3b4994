#include "path.hpp"

#include <chrono>

#include <fmt/core.h>

#include <isotick/path/queries.hpp>
#include <isotick/terrain/map_file.hpp>

#include "query_file.hpp"

namespace isotick::cli {
namespace {

template <class Work>
double seconds_taken_by(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

std::string describe_route(const RouteQuery& query, const path::Route& route) {
  std::string line = fmt::format("{} to {}: ", to_string(query.from), to_string(query.to));

  if (route.outcome == path::Outcome::BadStart) return line + "the start cannot be stood on";
  if (route.outcome == path::Outcome::BadGoal) return line + "the goal cannot be stood on";
  if (!route.found()) return line + "unreachable";

  line += fmt::format("cost {}", route.cost);
  if (!route.tiles.empty()) line += ", by";
  for (const path::Tile tile : route.tiles) line += " " + to_string(tile);
  return line;
}

Value route_value(const path::Route& route) {
  Value::List tiles;
  tiles.reserve(route.tiles.size());
  for (const path::Tile tile : route.tiles) {
    tiles.push_back(
        {Value::List{{std::int64_t{tile.x}}, {std::int64_t{tile.y}}, {std::int64_t{tile.z}}}});
  }
  return {std::move(tiles)};
}

class PathSubcommand final : public Subcommand {
 public:
  [[nodiscard]] std::string name() const override { return "path"; }

  [[nodiscard]] std::string summary() const override {
    return "Find the route that a worker would take, for each pair of tiles in a file";
  }

  void declare(Flags& flags) override {
    flags.add("map", map_path_, "A map file");
    flags.add("--queries", queries_path_, "Lines of `x y z x y z`, or a .scen file");
    flags.require("--queries");
    flags.add("--routes", shows_routes_, "Print every tile of each route");
  }

  Result<Report> run(const Context& context) override {
    Rules rules{"path", 1};
    path::set_table_memory(rules, UINT64_MAX);
    World world{rules};

    Result<> loaded;
    const double build_seconds = seconds_taken_by([&] { loaded = load(world); });
    ISOTICK_TRY(loaded);

    for (const RouteQuery& query : queries_) answer(world, query, context.console);

    context.console.say(
        fmt::format("{} queries in {:.3f} ms, after {:.0f} ms to load and build {} MB of tables",
                    queries_.size(), 1e3 * query_seconds_, 1e3 * build_seconds,
                    path::table_memory(world) >> 20));

    Report report{.json = {{"build_seconds", measured(build_seconds)},
                           {"query_seconds", measured(query_seconds_)}}};
    report.lists.push_back(std::move(costs_));
    if (shows_routes_) report.lists.push_back(std::move(routes_));
    return report;
  }

 private:
  Result<> load(World& world) {
    Result<terrain::Grid> grid = terrain::read_map(map_path_);
    ISOTICK_TRY(grid);
    Result<std::vector<RouteQuery>> queries = read_queries(queries_path_, grid->size());
    ISOTICK_TRY(queries);

    queries_ = *std::move(queries);
    terrain::set_map(world, *std::move(grid));
    path::build_tables(world);
    return {};
  }

  void answer(const World& world, const RouteQuery& query, Console& console) {
    path::Route route;
    query_seconds_ += seconds_taken_by([&] { route = path::route(world, query.from, query.to); });
    if (!shows_routes_) route.tiles.clear();

    if (console.wants_json()) {
      costs_.add({route.found() ? route.cost : -1});
      if (shows_routes_) routes_.add(route_value(route));
    } else {
      console.list(describe_route(query, route));
    }
  }

  std::string map_path_;
  std::string queries_path_;
  bool shows_routes_ = false;

  std::vector<RouteQuery> queries_;
  double query_seconds_ = 0;
  JsonList costs_{"costs"};
  JsonList routes_{"routes"};
};

}  // namespace

std::unique_ptr<Subcommand> path_subcommand() {
  return std::make_unique<PathSubcommand>();
}

}  // namespace isotick::cli
