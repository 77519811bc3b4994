#include "path/map_picture.hpp"

#include <algorithm>
#include <array>

#include <isotick/core/picture.hpp>
#include <isotick/path/walking.hpp>

namespace isotick::path {
namespace {

MapPoint pictured(Tile tile) {
  return {tile.x, tile.y, tile.z};
}

std::vector<Picture::TileStyle> tile_styles(const World& world) {
  using Texture = Picture::Texture;
  constexpr std::array stock{Texture::Ground, Texture::Mud,  Texture::Stairs, Texture::Rock,
                             Texture::Wall,   Texture::Tree, Texture::Water};
  constexpr std::array by_form{Texture::Patch, Texture::Stairs, Texture::Block, Texture::Block};

  std::vector<Picture::TileStyle> styles;
  for (const std::string& name : world.rules().kinds<terrain::TileKind>()) {
    const std::size_t kind = styles.size();
    const terrain::Form form =
        terrain::of(world).table()[static_cast<terrain::TileKind>(kind)].form;
    styles.push_back(
        {name, kind < stock.size() ? stock[kind] : by_form[static_cast<std::size_t>(form)]});
  }
  return styles;
}

/// Rock at the level itself is seen as rock, and rock further down as the ground on top of it.
Picture::Cell seen_from(const terrain::Terrain& map, Tile eye) {
  Tile tile = eye;
  while (tile.z > 0 && map.at(tile) == terrain::TileKind::Open) --tile.z;
  if (tile != eye && map.table()[map.at(tile)].form == terrain::Form::Solid) ++tile.z;
  return {static_cast<std::uint8_t>(map.at(tile)), static_cast<std::uint8_t>(tile.z)};
}

std::uint8_t tint_of_region(Region region) {
  if (region == Region::None) return 0;
  return static_cast<std::uint8_t>(1 +
                                   static_cast<unsigned>(region) % (Picture::Cell::highlight - 1));
}

Picture::Map picture_of_map(const World& world, const Look& look) {
  const terrain::Terrain& map = terrain::of(world);
  const terrain::Size size = map.size();
  Picture::Map picture{.size = {size.width, size.height, size.depth},
                       .styles = tile_styles(world),
                       .tinted = look.regions,
                       .revision = map.revision()};

  picture.cell = [&world, &map, level = std::min(look.most.z, size.depth - 1),
                  tints = look.regions](std::int32_t x, std::int32_t y) {
    Picture::Cell cell = seen_from(map, {x, y, level});
    if (tints) cell.tint = tint_of_region(region_of(world, {x, y, cell.level}));
    return cell;
  };

  if (const auto changes = map.changes_since(look.map_revision)) {
    picture.changed.emplace();
    for (const terrain::TileChanged& change : *changes) {
      picture.changed->push_back(pictured(change.at));
    }
  }
  return picture;
}

void paint_things(const World& world, const Look& look, Picture& picture) {
  for (const auto [entity, position] : world.each<Position>()) {
    if (!look.sees(pictured(position.tile))) continue;

    Picture::Thing& thing = picture.things.emplace_back();
    thing.entity = entity;
    thing.at = centre_of(position.tile);
    if (const Owned* owned = world.find<Owned>(entity)) thing.owner = owned->owner;
    if (world.has<Walker>(entity)) {
      thing.glyph = Picture::Glyph::Walker;
      if (!look.afar) thing.at = motion_of(world, entity).current;
    }
  }
}

/// A walker under the open sky, if there is one among the first few.
Entity first_walker_to_show(const World& world) {
  constexpr int most_tried = 64;
  const terrain::Terrain& map = terrain::of(world);

  Entity found;
  int tried = 0;
  for (const auto [entity, position] : world.each<Position>()) {
    if (!world.has<Walker>(entity)) continue;

    found = entity;
    const Tile sky{position.tile.x, position.tile.y, map.size().depth - 1};
    if (seen_from(map, sky).level == position.tile.z || ++tried == most_tried) break;
  }
  return found;
}

void paint_selection(const World& world, const Look& look, Picture& picture) {
  const Entity focused = look.selected ? look.selected : first_walker_to_show(world);
  if (const Position* position = world.find<Position>(focused)) {
    picture.focus = pictured(position->tile);
  }

  if (!world.has<Trip>(look.selected)) return;
  for (const Tile tile : route_ahead(world, look.selected)) picture.route.push_back(pictured(tile));
}

}  // namespace

void add_map_picture_to(Rules& rules) {
  rules.picture([](const World& world, const Look& look, Picture& picture) {
    if (terrain::of(world).size().tiles() == 0) return;

    picture.map = picture_of_map(world, look);
    paint_things(world, look, picture);
    paint_selection(world, look, picture);
  });

  rules.signals([](const World& world, std::vector<Signal>& signals) {
    for (const GuardHit& hit : world.events<GuardHit>()) {
      signals.push_back(
          {.kind = Signal::Kind::GuardHit, .entity = hit.walker, .at = pictured(hit.at)});
    }
  });
}

}  // namespace isotick::path
