#include "path/table_ledger.hpp"

#include <algorithm>

namespace isotick::path::detail {
namespace {

/// A table takes about as long to build as this many nodes take to expand.
constexpr std::int32_t table_price = 9000;
constexpr std::int32_t most_credit = 6 * table_price;

/// These bound the pause after any one search.
constexpr std::size_t builds_at_once = 4;
constexpr std::size_t most_earned = 64;

/// Without it, routes that need more tables than fit would keep replacing each other's.
constexpr std::uint64_t searches_before_eviction = 256;

void add_credit(std::int32_t& credit, std::int32_t amount) {
  credit = std::clamp(credit + amount, 0, most_credit);
}

}  // namespace

void TableLedger::charge_edit(terrain::Size size, std::int32_t x, std::int32_t y) {
  add_credit(credits_[chunk_of(size, x, y)], -table_price);
}

void TableLedger::note_use(std::uint32_t patch, std::uint64_t now) {
  if (last_uses_.size() <= patch) last_uses_.resize(patch + 1);
  last_uses_[patch] = now;
}

void TableLedger::record(const Graph& graph, const Patches& patches, const TableUse& use,
                         std::uint64_t now) {
  // Tile by tile, a search would have covered as large a share of the patch as of its gates.
  for (const TableUse::Crossed& crossed : use.patches) {
    const Patch& patch = patches[crossed.patch];
    const std::size_t gates = std::min<std::size_t>(crossed.gates, patch.gates.size());
    add_credit(credits_[patch.chunk],
               static_cast<std::int32_t>(patch.spots.size() * gates / patch.gates.size()));
    note_use(crossed.patch, now);
  }

  for (const NodeId id : use.sampled_nodes) {
    std::int32_t& credit = credits_[chunk_of(graph.size(), graph[id].x, graph[id].y)];
    add_credit(credit, TableUse::sampling);
    if (credit >= table_price && earned_.size() < most_earned) earned_.push_back(graph[id].tile());
  }
}

void TableLedger::build_earned(Graph& graph, Patches& patches, const Patches::MakeRoom& make_room,
                               std::uint64_t now) {
  std::size_t builds = 0;

  for (const Tile tile : earned_) {
    const NodeId id = graph.find(tile);
    const Seat seat{graph[id].seat};
    std::int32_t& credit = credits_[chunk_of(graph.size(), tile.x, tile.y)];

    const bool is_covered = seat.is_inner() || (seat && !patches.gate(seat).is_loose);
    if (id == no_node || is_covered || credit < table_price) continue;

    const Patches::Built built = patches.build_around(graph, id, make_room);
    for (const std::uint32_t patch : built.patches) note_use(patch, now);

    // A table that cannot be had is not tried for again until it has been paid for again.
    if (built.is_any_refused) credit = 0;

    builds += built.patches.size();
    if (builds >= builds_at_once) break;
  }
  earned_.clear();
}

bool TableLedger::evict(Graph& graph, Patches& patches, std::uint64_t now) {
  last_uses_.resize(patches.id_limit());

  for (std::uint32_t tries = 0; tries < patches.id_limit(); ++tries) {
    const std::uint32_t id = last_evicted_ = (last_evicted_ + 1) % patches.id_limit();
    if (patches[id].lanes == 0 || now - last_uses_[id] < searches_before_eviction) continue;

    credits_[patches[id].chunk] = 0;
    patches.drop(graph, id);
    return true;
  }
  return false;
}

}  // namespace isotick::path::detail
