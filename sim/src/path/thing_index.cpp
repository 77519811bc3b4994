#include "path/thing_index.hpp"

#include <algorithm>

namespace isotick::path::walk {

ThingIndex::ThingIndex(const World& world)
    : world_{&world},
      across_{terrain::of(world).size().width / side + 1},
      down_{terrain::of(world).size().height / side + 1},
      squares_(static_cast<std::size_t>(across_) * static_cast<std::size_t>(down_)) {
  for (const auto [thing, position] : world.each<Position>()) add(thing, position.tile);
}

void ThingIndex::add(Entity thing, Tile tile) {
  std::vector<Entry>& things = squares_[square_of(tile)];

  if (thing.index >= places_.size()) places_.resize(thing.index + 1);
  places_[thing.index] = static_cast<std::uint32_t>(things.size());
  things.push_back({thing, tile, world_->has<Walker>(thing)});
}

void ThingIndex::remove(Entity thing, Tile tile) {
  std::vector<Entry>& things = squares_[square_of(tile)];
  const std::uint32_t place = places_[thing.index];
  ISOTICK_ASSERT(place < things.size() && things[place].thing == thing,
                 "the Position of entity " + to_string(thing) + " was edited; use path::place");

  things[place] = things.back();
  places_[things[place].thing.index] = place;
  things.pop_back();
}

std::size_t ThingIndex::square_of(Tile tile) const {
  const std::int32_t column = std::clamp(tile.x / side, 0, across_ - 1);
  const std::int32_t row = std::clamp(tile.y / side, 0, down_ - 1);
  return static_cast<std::uint32_t>(row * across_ + column);
}

void refile(World& world, Entity thing, Tile to) {
  Tile& tile = world.edit<Position>(thing).tile;

  if (auto* index = world.cache_if_built<ThingIndex>()) {
    index->remove(thing, tile);
    index->add(thing, to);
  }
  tile = to;
}

}  // namespace isotick::path::walk

namespace isotick::path {

std::vector<Entity> things_at(const World& world, Tile tile) {
  std::vector<Entity> things;
  for (const walk::ThingIndex::Entry& entry : world.cache<walk::ThingIndex>().around(tile)) {
    if (!entry.walks && entry.filed_at != tile) continue;

    const auto* position = world.find<Position>(entry.thing);
    if (position != nullptr && position->tile == tile) things.push_back(entry.thing);
  }

  std::sort(things.begin(), things.end());
  return things;
}

}  // namespace isotick::path
