#include "jobs/spots.hpp"

namespace isotick::jobs {

void Spots::insert(Spot spot) {
  std::vector<Spot>& cell = cells_[cell_of(spot.tile)];
  const auto place = std::lower_bound(cell.begin(), cell.end(), spot);
  if (place != cell.end() && *place == spot) return;

  cell.insert(place, spot);
  ++size_;
}

void Spots::erase(Spot spot) {
  const auto cell = cells_.find(cell_of(spot.tile));
  if (cell == cells_.end()) return;

  std::vector<Spot>& spots = cell->second;
  const auto place = std::lower_bound(spots.begin(), spots.end(), spot);
  if (place == spots.end() || *place != spot) return;

  spots.erase(place);
  --size_;
  if (spots.empty()) cells_.erase(cell);
}

bool Spots::contains(Spot spot) const {
  const auto cell = cells_.find(cell_of(spot.tile));
  return cell != cells_.end() && std::binary_search(cell->second.begin(), cell->second.end(), spot);
}

std::vector<Entity> Spots::entities_in(const TileBox& box) const {
  std::vector<Entity> entities;
  each_in(box, [&](const Spot& spot) { entities.push_back(spot.entity); });
  return entities;
}

}  // namespace isotick::jobs
