#include "path/thing_index.hpp"

#include <algorithm>
#include <bit>

namespace isotick::path::walk {
namespace {

std::uint32_t lists_along(std::int32_t side) {
  constexpr std::int32_t most = 2048;
  return std::bit_ceil(static_cast<std::uint32_t>(std::clamp(side, 1, most)));
}

}  // namespace

ThingIndex::ThingIndex(const World& world)
    : across_{lists_along(terrain::of(world).size().width)},
      down_{lists_along(terrain::of(world).size().height)},
      heads_(std::size_t{across_} * down_, none) {
  for (const auto [thing, position] : world.each<Position>()) add(thing, position.tile);
}

void ThingIndex::add(Entity thing, Tile tile) {
  if (thing.index >= links_.size()) links_.resize(thing.index + 1);
  if (links_[thing.index].is_listed) unlink(thing.index);

  std::uint32_t& head = heads_[list_of(tile.x, tile.y)];
  if (head != none) links_[head].previous = thing.index;
  links_[thing.index] = {.generation = thing.generation,
                         .next = std::exchange(head, thing.index),
                         .x = static_cast<std::uint16_t>(tile.x),
                         .y = static_cast<std::uint16_t>(tile.y),
                         .z = static_cast<std::uint8_t>(tile.z),
                         .is_listed = true};
}

bool ThingIndex::remove(Entity thing, Tile tile) {
  if (thing.index >= links_.size() || !links_[thing.index].is_listed) return false;

  const Link& link = links_[thing.index];
  ISOTICK_ASSERT((Tile{link.x, link.y, link.z} == tile),
                 "the Position of entity " + to_string(thing) + " was edited; use path::place");
  unlink(thing.index);
  return true;
}

void ThingIndex::unlink(std::uint32_t index) {
  Link& link = links_[index];
  link.is_listed = false;
  (link.previous != none ? links_[link.previous].next : heads_[list_of(link.x, link.y)]) =
      link.next;
  if (link.next != none) links_[link.next].previous = link.previous;
}

void set_position(World& world, Entity thing, Tile to) {
  const Tile from = std::exchange(world.edit<Position>(thing).tile, to);
  auto* index = world.cache_if_built<ThingIndex>();
  if (index != nullptr && index->remove(thing, from)) index->add(thing, to);
}

}  // namespace isotick::path::walk

namespace isotick::path {

std::vector<Entity> things_at(const World& world, Tile tile) {
  std::vector<Entity> things;
  world.cache<walk::ThingIndex>().each_in_column(tile.x, tile.y, [&](Entity thing, std::int32_t z) {
    if (z == tile.z) things.push_back(thing);
  });
  std::sort(things.begin(), things.end());
  return things;
}

std::vector<Entity> things_in(const World& world, Area area) {
  const terrain::Size size = terrain::of(world).size();
  const auto& index = world.cache<walk::ThingIndex>();

  std::vector<Entity> things;
  for (std::int32_t y = std::max(area.top, 0); y <= std::min(area.bottom, size.height - 1); ++y) {
    for (std::int32_t x = std::max(area.left, 0); x <= std::min(area.right, size.width - 1); ++x) {
      index.each_in_column(x, y,
                           [&](Entity thing, std::int32_t /*z*/) { things.push_back(thing); });
    }
  }
  std::sort(things.begin(), things.end());
  return things;
}

}  // namespace isotick::path
