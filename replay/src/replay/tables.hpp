#pragma once

// The contents of a file's records, for those who need no FlatBuffers header.

#include <optional>

#include <isotick/replay/header.hpp>
#include <isotick/replay/replay.hpp>

namespace isotick::replay {

struct End {
  Tick tick = 0;
  Hash hash{};
};

[[nodiscard]] Bytes encode_header(const Header& header);
Result<Header> decode_header(ByteView bytes);

[[nodiscard]] Bytes encode_end(const End& end);
[[nodiscard]] std::optional<End> decode_end(ByteView bytes);

/// Copies no order. Counts the commands into `census`, if there is one.
std::optional<Tick> peek_frame_tick(ByteView bytes, Census* census = nullptr);

/// The tick, hash and reason. Decompresses nothing.
[[nodiscard]] std::optional<KeyframeEntry> peek_keyframe(ByteView bytes);
Result<Roster> peek_roster(ByteView keyframe);

}  // namespace isotick::replay
