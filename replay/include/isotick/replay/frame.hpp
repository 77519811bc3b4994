#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <isotick/core/command.hpp>
#include <isotick/core/hash.hpp>

namespace isotick::replay {

/// The most bytes in one encoded frame.
inline constexpr std::size_t max_frame_bytes = std::size_t{64} << 20;

/// One tick's commands, in the order in which they apply.
struct Frame {
  Tick tick = 0;
  std::optional<Hash> hash;  ///< Of the state that they apply to. See `Header::hash_interval`.
  std::vector<Command> commands;
  bool paused = false;

  bool operator==(const Frame&) const = default;
};

/// The bytes that the file and every peer get. They hold no length, and are the same on every
/// platform. A frame without commands takes at most 32, or 40 if it is paused.
[[nodiscard]] Bytes encode_frame(const Frame& frame);

/// The bytes may be hostile, and need no alignment.
Result<Frame> decode_frame(ByteView bytes);

/// Such as `player 2, for owner 1: fell {at: [5, 0, 0]}`, safe for a terminal.
[[nodiscard]] std::string describe(std::span<const CommandType> types, const Command& command);

}  // namespace isotick::replay
