#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "section.hpp"

namespace isotick::colony {

/// Whole tables of a TOML text, which mean the same when they are parsed apart from the rest.
struct TomlPiece {
  std::string_view text;
  std::uint32_t lines_before = 0;
};

/// Splits a long text into pieces, and refuses what toml++ would crash or stall on. It frees nested
/// tables by recursion, and looks each dotted key up among all that it has seen. `top` places
/// errors.
Result<std::vector<TomlPiece>> split_toml(std::string_view text, const Section& top);

}  // namespace isotick::colony
