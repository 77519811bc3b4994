#include <isotick/terrain/tile.hpp>

namespace isotick::terrain {

std::string to_string(Tile tile) {
  return "[" + std::to_string(tile.x) + ", " + std::to_string(tile.y) + ", " +
         std::to_string(tile.z) + "]";
}

TileTable::TileTable() {
  TileTable& table = *this;
  table[TileKind::Open] = {.symbol = '.'};
  table[TileKind::Mud] = {.weight = 2, .symbol = '~'};
  table[TileKind::Stairs] = {.form = Form::Stairs, .symbol = 'X'};
  table[TileKind::Rock] = {.form = Form::Solid, .symbol = '@'};
  table[TileKind::Wall] = {.form = Form::Obstacle, .symbol = '#'};
  table[TileKind::Tree] = {.form = Form::Obstacle, .symbol = 'T'};
  table[TileKind::Water] = {.form = Form::Obstacle, .symbol = 'W'};
}

const TileTable& TileTable::stock() {
  static const TileTable table;
  return table;
}

}  // namespace isotick::terrain
