#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "path/patches.hpp"

namespace isotick::path::detail {

/// What a search tells about the tables that it used, or would have.
struct TableUse {
  /// A search by tables takes as long as expanding this many nodes, so they cannot save on those.
  static constexpr std::uint32_t unavoidable_nodes = 256;

  /// Of the nodes that were expanded after those, one in this many is listed.
  static constexpr std::int32_t sampling = 32;

  struct Crossed {
    std::uint32_t patch = 0;
    std::uint32_t gates = 0;  ///< How many it passed a cost on from.
  };

  /// `count` says how many the search has expanded, with this one.
  void note_expansion(NodeId id, std::size_t count) {
    if (count % sampling == 0 && count > unavoidable_nodes) sampled_nodes.push_back(id);
  }

  std::vector<NodeId> sampled_nodes;
  std::vector<Crossed> patches;
};

/// Decides which tables are worth their time and memory. A chunk earns what searches spend in it,
/// or save by its tables, and each edit costs it the price of a table. So tables come where far
/// routes outnumber edits, and come back at once there after an edit.
class TableLedger {
 public:
  TableLedger() = default;
  explicit TableLedger(terrain::Size size) : credits_(chunk_limit(size)) {}

  void charge_edit(terrain::Size size, std::int32_t x, std::int32_t y);

  /// `now` counts the searches so far.
  void record(const Graph& graph, const Patches& patches, const TableUse& use, std::uint64_t now);

  /// Builds a few of the tables that have paid for themselves.
  void build_earned(Graph& graph, Patches& patches, const Patches::MakeRoom& make_room,
                    std::uint64_t now);

  /// Drops a table that no search has used for a while. False if there is none.
  bool evict(Graph& graph, Patches& patches, std::uint64_t now);

 private:
  void note_use(std::uint32_t patch, std::uint64_t now);

  std::vector<std::int32_t> credits_;     ///< By chunk, in nodes expanded.
  std::vector<std::uint64_t> last_uses_;  ///< By patch.
  std::vector<Tile> earned_;
  std::uint32_t last_evicted_ = 0;
};

}  // namespace isotick::path::detail
