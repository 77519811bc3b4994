#pragma once

#include <atomic>
#include <cstdint>

#include <isotick/terrain/terrain.hpp>

#include "path/graph.hpp"
#include "path/patches.hpp"
#include "path/regions.hpp"
#include "path/table_ledger.hpp"

namespace isotick::path::detail {

/// All that is cached about the terrain for one movement class. It starts empty.
class Network {
 public:
  [[nodiscard]] bool is_current(const terrain::Terrain& terrain) const {
    return revision_.load(std::memory_order_acquire) == terrain.revision();
  }

  void catch_up(const terrain::Terrain& terrain, const terrain::TileTable& table);

  /// 0 for `no_node`.
  [[nodiscard]] std::uint32_t region(NodeId id) const { return regions.of(graph[id]); }

  Graph graph;
  Regions regions;
  Patches patches;
  TableLedger ledger;

 private:
  std::atomic<std::uint64_t> revision_{0};
  ColumnEdit edit_;
};

}  // namespace isotick::path::detail
