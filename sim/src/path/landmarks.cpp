#include "path/landmarks.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <utility>

#include "path/table_search.hpp"

namespace isotick::path::detail {
namespace {

/// A nearer search is over before landmarks could pay for looking at them.
constexpr std::int32_t least_guided_distance = 40 * terrain::straight_cost;

}  // namespace

std::uint64_t Landmarks::bytes_each(const Patches& patches) {
  return patches.lanes() * sizeof(std::uint16_t) + patches.id_limit() * sizeof(std::int32_t);
}

bool Landmarks::earn(const Network& network, std::size_t visits) {
  // A landmark's search covers the whole map, and single tiles too where tables are missing.
  constexpr std::size_t nodes_per_visit = 16;
  const std::size_t bare_nodes =
      network.graph.id_limit() - std::min(network.graph.id_limit(), network.patches.rows());

  credit_ += visits;
  return count() < max_count &&
         credit_ > 8 * std::size_t{network.patches.id_limit()} + bare_nodes / nodes_per_visit;
}

std::vector<NodeId> Landmarks::next_places(const Network& network) const {
  std::map<std::uint32_t, std::pair<std::int32_t, NodeId>> farthest_by_region;

  for (std::uint32_t id = 1; id < network.patches.id_limit(); ++id) {
    const Patch& patch = network.patches[id];
    if (patch.lanes == 0) continue;

    const NodeId gate = network.graph.find(patch.tile(patch.spots[0]));
    const std::int32_t apart =
        count() == 0 ? 0 : *std::min_element(samples_[id].begin(), samples_[id].begin() + count());

    auto& farthest =
        farthest_by_region.try_emplace(network.region(gate), apart, gate).first->second;
    if (apart > farthest.first) farthest = {apart, gate};
  }

  std::vector<NodeId> places;
  places.reserve(farthest_by_region.size());
  for (const auto& entry : farthest_by_region) places.push_back(entry.second.second);
  return places;
}

void Landmarks::add(const Network& network, TableSearch& search) {
  const Patches& patches = network.patches;
  samples_.resize(patches.id_limit());
  first_lanes_.resize(patches.id_limit());
  bytes_each_ = bytes_each(patches);
  credit_ = 0;

  const std::vector<NodeId> places = next_places(network);
  TableUse unused;
  const bool is_complete = search.run(network, {places, {}}, unused);

  // A landmark that is at no distance from anything tells nothing, but is not tried again.
  std::vector<std::int32_t> costs(patches.lanes());
  for (std::uint32_t id = 1, first = 0; id < patches.id_limit(); first += patches[id++].lanes) {
    first_lanes_[id] = first;
    if (!is_complete || patches[id].lanes == 0) continue;

    std::copy_n(search.gate_costs(id), patches[id].gates.size(), costs.begin() + first);
    samples_[id][count()] = costs[first];
  }

  Landmark& added = landmarks_.emplace_back();
  const std::int32_t largest = costs.empty() ? 0 : *std::max_element(costs.begin(), costs.end());
  while (largest >> added.shift > no_way) ++added.shift;

  added.distances.reserve(costs.size());
  for (const std::int32_t cost : costs) {
    added.distances.push_back(static_cast<std::uint16_t>(cost >> added.shift));
  }
}

Landmarks::Guide Landmarks::guide(const Patches& patches, Seat source, Seat target) const {
  Guide guide;
  if (count() == 0 || !source || !target) return guide;

  std::array<std::int32_t, max_count> gaps{};
  for (std::size_t i = 0; i < max_count; ++i) {
    gaps[i] = std::abs(samples_[source.patch()][i] - samples_[target.patch()][i]);
  }

  while (guide.count < guide.views.size()) {
    const auto widest = std::max_element(gaps.begin(), gaps.end());
    if (std::exchange(*widest, 0) < least_guided_distance) break;

    const Landmark& landmark = landmarks_[widest - gaps.begin()];
    guide.views[guide.count++] = {landmark.distances.data(), landmark.shift};
  }

  lane_loops().locate(patches[target.patch()], first_lane(target.patch()), target.row(),
                      {guide.views.data(), guide.count});
  return guide;
}

}  // namespace isotick::path::detail
