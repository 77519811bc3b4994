#include "jobs/spots.hpp"

namespace isotick::jobs {

void Spots::insert(Spot spot) {
  Block& block = blocks_[key_of(spot.tile.x, spot.tile.y)];
  const auto heap = seek(block.begin(), block.end(), spot.tile);

  if (heap == block.end() || heap->place != place_of(spot.tile)) {
    block.insert(heap, {.place = place_of(spot.tile), .top = spot.entity});
  } else {
    if (spot.entity == heap->top) return;
    if (spot.entity.id() < heap->top.id()) std::swap(spot.entity, heap->top);
    if (!under_.insert(spot)) return;
    ++heap->under;
  }
  ++size_;
}

void Spots::erase(Spot spot) {
  const std::uint64_t key = key_of(spot.tile.x, spot.tile.y);
  Block* block = blocks_.find(key);
  if (block == nullptr) return;

  const auto heap = seek(block->begin(), block->end(), spot.tile);
  if (heap == block->end() || heap->place != place_of(spot.tile)) return;

  if (heap->under > 0) {
    if (spot.entity == heap->top) spot.entity = heap->top = under_.lower_bound(spot)->entity;
    if (!under_.erase(spot)) return;
    --heap->under;
  } else {
    if (spot.entity != heap->top) return;
    block->erase(heap);
    if (block->empty()) blocks_.erase(key);
  }
  --size_;
}

bool Spots::contains(Spot spot) const {
  const Block* block = blocks_.find(key_of(spot.tile.x, spot.tile.y));
  if (block == nullptr) return false;

  const auto heap = seek(block->begin(), block->end(), spot.tile);
  if (heap == block->end() || heap->place != place_of(spot.tile)) return false;
  return heap->top == spot.entity || under_.contains(spot);
}

std::vector<Entity> Spots::entities_at(terrain::Tile tile) const {
  std::vector<Entity> entities;
  each_in({tile, tile}, [&](const Spot& spot) { entities.push_back(spot.entity); });
  return entities;
}

}  // namespace isotick::jobs
