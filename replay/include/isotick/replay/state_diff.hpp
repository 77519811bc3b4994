#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <isotick/core/value.hpp>

namespace isotick::replay {

/// The most differences that a comparison keeps. It counts them all.
inline constexpr std::size_t max_listed_differences = 100;

/// One field in which two saved states differ. A side that lacks it has no value.
struct Difference {
  Entity entity;          ///< None for a singleton or a grid.
  std::string component;  ///< Or the singleton's or the grid's name, or "state" for an opaque save.
  std::string field;  ///< Such as `route[3].x`, a cell `[5, 0, 2]`, or `byte 40`. Empty for all.
  Value a;
  Value b;
  std::vector<std::string> systems;  ///< Those that wrote it on that tick, where that is known.
};

/// Such as `entity 12, hunger.level: 0.5 against 0.75, written by get_hungry`.
[[nodiscard]] std::string to_string(const Difference& difference);

struct StateDiff {
  std::vector<Difference> listed;
  std::uint64_t count = 0;
};

enum class Compare : std::uint8_t {
  AllFields,
  SharedFields,  ///< Leaves out the components and fields that only one state's rules have.
};

/// Needs no game. Saves that do not describe themselves are compared byte by byte.
Result<StateDiff> diff_states(ByteView a, ByteView b, Compare compare = Compare::AllFields);

}  // namespace isotick::replay
