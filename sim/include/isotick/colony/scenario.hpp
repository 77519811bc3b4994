#pragma once

// Scenario files, as docs/scenarios.md describes them. `colony::add_to` makes this the reader of
// its rules, so a game's own commands, components and content can all be named in one.

#include <cstdint>
#include <string>
#include <string_view>

#include <isotick/world/rules.hpp>

namespace isotick::colony {

inline constexpr std::uint64_t max_scenario_bytes = std::uint64_t{64} << 20;

/// The most entities that one scenario places.
inline constexpr std::uint32_t max_scenario_entities = 1'000'000;

/// `path` is UTF-8. An error names the file and the line.
Result<Scenario> read_scenario(const Rules& rules, const std::string& path);

/// The same from memory, as if `text` had been read from `path`, which need not exist.
Result<Scenario> parse_scenario(const Rules& rules, std::string_view text,
                                const std::string& path = "scenario");

}  // namespace isotick::colony
