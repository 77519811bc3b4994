#pragma once

// Maps as text. Any line end is accepted, and blank lines and spaces around a line are ignored.

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <isotick/terrain/grid.hpp>

namespace isotick::terrain {

/// A map in the Moving AI Lab format, with an optional `depth` line. `path` is UTF-8.
Result<Grid> read_map(const std::string& path, const TileTable& table = TileTable::stock());

/// The same from memory. Errors call the text `name`.
Result<Grid> parse_map(std::string_view text, std::string_view name = "map",
                       const TileTable& table = TileTable::stock());

/// Words the place of an error, given a level and a line of its text, both counted from 0.
using PlaceInLevel = std::function<std::string(std::size_t level, std::size_t line)>;

/// Rows of tiles with no header, one text for each level, bottom first: `{"@@\n@.", ".T\n.."}`.
Result<Grid> parse_levels(const std::vector<std::string>& levels,
                          const TileTable& table = TileTable::stock(),
                          const PlaceInLevel& place = {});

/// The text of a map file. A kind of tile that has no symbol is written as `?`.
[[nodiscard]] std::string to_map_text(const Grid& grid,
                                      const TileTable& table = TileTable::stock());

}  // namespace isotick::terrain
