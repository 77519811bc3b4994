#include "path/searcher.hpp"

namespace isotick::path::detail {

void Searcher::answer(const Network& network, const Question& question, bool wants_routes) {
  tiles.run(network.graph, question);

  costs.clear();
  routes.resize(std::max(routes.size(), question.targets.size()));
  for (const NodeId target : question.targets) {
    std::vector<Tile>& route = routes[costs.size()];
    costs.push_back(tiles.target_cost(target));
    if (!wants_routes || costs.back() == unreached) continue;

    route.assign(1, network.graph[target].tile());
    tiles.trace(target, route);
  }
}

}  // namespace isotick::path::detail
