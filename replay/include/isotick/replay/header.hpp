#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <isotick/core/game.hpp>

namespace isotick::replay {

/// The version of the file format, which is apart from those of the rules and the wire.
inline constexpr std::uint32_t format_version = 1;

/// What a replay says of itself.
struct Header {
  RulesIdentity rules;
  std::vector<CommandType> commands;  ///< So that they list in words under any rules.
  MatchSettings settings;
  std::string build;       ///< Such as "isotick 0.1.0, g++ 12.2.0". A game may add its own.
  std::string platform;    ///< Such as "linux x86-64".
  Tick hash_interval = 1;  ///< Frames hold a hash on its multiples. Raise it if hashing is dear.
};

/// The header for a match that this program records.
[[nodiscard]] Header make_header(const Game& game, MatchSettings settings = {});

[[nodiscard]] std::string this_build();
[[nodiscard]] std::string this_platform();

/// Such as "recorded by BUILD on PLATFORM; this is BUILD on PLATFORM", for any mismatch.
[[nodiscard]] std::string describe_builds(const Header& header);

/// Fails if the game has other rules, and says what differs and which builds they are.
Result<> check_rules(const Game& game, const Header& header);

}  // namespace isotick::replay
