#include "path/network.hpp"

namespace isotick::path::detail {

void Network::catch_up(const terrain::Terrain& terrain, const terrain::TileTable& table) {
  const terrain::Ground ground{terrain.grid(), table};
  const auto changes = terrain.changes_since(revision_);

  if (changes) {
    for (const terrain::TileChanged& change : *changes) {
      edit_.x = change.at.x;
      edit_.y = change.at.y;

      // A node depends on the tiles next to it in its column. Another edit there may have made any
      // of them wrong.
      const std::int32_t reach = changes->size() == 1 ? 1 : graph.size().depth;
      edit_.lowest = std::max(change.at.z - reach, 0);
      edit_.highest = std::min(change.at.z + reach, graph.size().depth - 1);
      if (!graph.plan(ground, edit_)) continue;

      patches.drop_around(graph, edit_.removed);
      regions.before_edit(graph, edit_);
      graph.apply(edit_);
      regions.after_edit(graph, edit_);
      patches.drop_around(graph, edit_.added);
      ledger.charge_edit(graph.size(), edit_.x, edit_.y);
    }
  } else {
    patches = {};
    ledger = TableLedger{ground.size()};
    graph = Graph{terrain.grid(), table};
    regions = Regions{graph};
  }

  revision_.store(terrain.revision(), std::memory_order_release);
}

}  // namespace isotick::path::detail
