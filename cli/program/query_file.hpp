#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <isotick/terrain/grid.hpp>

namespace isotick::cli {

struct RouteQuery {
  terrain::Tile from;
  terrain::Tile to;
  std::string published;  ///< The next column, where files keep the known cost or length.

  bool operator==(const RouteQuery&) const = default;
};

/// Lines of `x y z x y z` or, after a `version` line or in a file named `.scen`, the Moving AI
/// Lab's rows. Columns are split at spaces, tabs, commas and semicolons, and may be quoted. Blank
/// lines and those that start with `#` are skipped. A tile outside the map is an error.
Result<std::vector<RouteQuery>> parse_queries(std::string_view text, std::string_view name,
                                              terrain::Size map_size);

/// The same from a file. `path` is UTF-8.
Result<std::vector<RouteQuery>> read_queries(const std::string& path, terrain::Size map_size);

}  // namespace isotick::cli
