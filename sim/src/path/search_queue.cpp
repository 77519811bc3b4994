// Which of the waiting walkers get their routes this tick. That follows from the state alone, and
// is settled before any thread runs.

#include <algorithm>
#include <cstdlib>
#include <set>
#include <tuple>

#include "path/trips.hpp"

namespace isotick::path::walk {
namespace {

/// Walkers with the same destination share one search.
using Destination = std::pair<MovementClass, Tile>;

struct Request {
  Entity walker;
  Destination destination;
  Tile start;
  std::int64_t length = 0;  ///< In tiles, as the crow flies.
  Tick since = 0;
  bool chosen = false;

  [[nodiscard]] std::int64_t charge_for_search() const {
    return 16 + length + length * length / 256;
  }

  [[nodiscard]] std::int64_t charge_for_sharing() const { return 1 + length / 64; }
};

struct SharedSearch {
  std::span<const Request> requests;
  std::vector<std::optional<KeptRoute>> routes;
};

/// Those that need a search. A new request that cannot succeed fails here, without waiting.
std::vector<Request> gather_requests(const World& world, News& news) {
  const terrain::Size size = terrain::of(world).size();
  std::vector<Request> requests;
  requests.reserve(world.count<Searching>());

  for (const auto [walker, searching] : world.each<Searching>()) {
    const MovementClass movement = world.get<Walker>(walker).movement_class;
    const Tile start = world.get<Position>(walker).tile;
    const Tile goal = world.get<Trip>(walker).goal;
    if (start == goal) continue;

    const bool is_new = world.time() - searching.since <= 1;
    if (!size.contains(goal) || (is_new && !reachable(world, start, goal, movement))) {
      news.add(walker, News::Kind::Unreachable);
      continue;
    }

    const Cost length = terrain::octile_distance(start, goal) / terrain::straight_cost;
    requests.push_back(
        {walker, {movement, goal}, start, length + std::abs(start.z - goal.z), searching.since});
  }
  return requests;
}

/// Chooses requests by ascending `rank` and then id, until `budget` is spent.
template <class Rank>
void choose_by(std::vector<Request>& requests, std::int64_t budget, Rank rank) {
  std::vector<std::pair<std::uint64_t, std::size_t>> line;
  for (std::size_t index = 0; index < requests.size(); ++index) {
    if (!requests[index].chosen) line.emplace_back(rank(requests[index]), index);
  }
  std::make_heap(line.begin(), line.end(), std::greater{});

  for (; budget > 0 && !line.empty(); line.pop_back()) {
    std::pop_heap(line.begin(), line.end(), std::greater{});
    Request& request = requests[line.back().second];
    request.chosen = true;
    budget -= request.charge_for_search();
  }
}

/// Adds those whose destination is being searched anyway. They pay only for reading their route.
void choose_sharers(std::vector<Request>& requests, std::int64_t budget) {
  std::set<Destination> searched;
  for (const Request& request : requests) {
    if (request.chosen) searched.insert(request.destination);
  }

  for (Request& request : requests) {
    if (budget <= 0) return;
    if (request.chosen || !searched.contains(request.destination)) continue;

    request.chosen = true;
    budget -= request.charge_for_sharing();
  }
}

/// The shortest go first. A quarter of the budget is for the oldest, so that none waits for ever.
void keep_affordable(std::vector<Request>& requests, std::int64_t budget) {
  std::int64_t total = 0;
  for (const Request& request : requests) total += request.charge_for_search();
  if (total <= budget) return;

  const std::int64_t for_oldest = (budget + 2) / 4;
  choose_by(requests, budget - for_oldest, [](const Request& request) { return request.length; });
  choose_by(requests, for_oldest, [](const Request& request) { return request.since; });
  choose_sharers(requests, budget);

  std::erase_if(requests, [](const Request& request) { return !request.chosen; });
}

std::vector<SharedSearch> group_by_destination(std::vector<Request>& requests) {
  std::sort(requests.begin(), requests.end(), [](const Request& a, const Request& b) {
    return std::tie(a.destination, a.walker) < std::tie(b.destination, b.walker);
  });

  std::vector<SharedSearch> searches;
  for (std::size_t first = 0, end = 0; first < requests.size(); first = end) {
    while (end < requests.size() && requests[end].destination == requests[first].destination) ++end;
    searches.push_back({std::span{requests}.subspan(first, end - first), {}});
  }
  return searches;
}

void run_search(const World& world, SharedSearch& search) {
  const auto& [movement, goal] = search.requests.front().destination;

  std::vector<Tile> starts;
  starts.reserve(search.requests.size());
  for (const Request& request : search.requests) starts.push_back(request.start);

  for (const Route& route : routes(world, starts, {&goal, 1}, {.movement = movement})) {
    search.routes.push_back(route.found() ? pack(route.tiles) : std::nullopt);
  }
}

void hand_out_routes(World& world, SharedSearch& search, News& news) {
  for (std::size_t index = 0; index < search.requests.size(); ++index) {
    const Entity walker = search.requests[index].walker;

    if (std::optional<KeptRoute>& route = search.routes[index]) {
      follow(world, walker, std::move(*route));
    } else {
      news.add(walker, News::Kind::Unreachable);
    }
  }
}

}  // namespace

void search_routes(World& world) {
  if (world.count<Searching>() == 0) return;

  News news{world};
  std::vector<Request> requests = gather_requests(world, news);
  keep_affordable(requests, world.singleton<WalkSettings>().search_budget);
  std::vector<SharedSearch> searches = group_by_destination(requests);

  for (const SharedSearch& search : searches) {
    prepare(world, search.requests.front().destination.first);
  }
  world.parallel_for(searches.size(),
                     [&](std::size_t index) { run_search(world, searches[index]); });

  count_searches(world, searches.size());
  for (SharedSearch& search : searches) hand_out_routes(world, search, news);
  news.announce();
}

}  // namespace isotick::path::walk

namespace isotick::path {

void count_searches(World& world, std::uint64_t started) {
  if (started > 0) world.edit_singleton<walk::SearchCount>().started += started;
}

std::uint64_t searches_started(const World& world) {
  return world.singleton<walk::SearchCount>().started;
}

}  // namespace isotick::path
