#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <isotick/core/hash.hpp>
#include <isotick/core/ids.hpp>
#include <isotick/core/result.hpp>

namespace isotick::replay {

/// The most bytes in a saved state, before compression.
inline constexpr std::size_t max_state_bytes = std::size_t{1} << 30;

/// Someone who has joined or given an order.
struct Player {
  PlayerId id{};
  Owner owner{};
  std::string name;
  bool present = false;             ///< Has joined, and not left since.
  std::uint64_t last_sequence = 0;  ///< Of the last order of theirs that was applied.

  bool operator==(const Player&) const = default;
};

/// By ascending id. It follows from the frames alone, so it is the same on every peer.
using Roster = std::vector<Player>;

/// Why a keyframe was written. The numbers are part of the file format.
enum class KeyframeReason : std::uint8_t {
  Start,     ///< The recording begins here.
  Periodic,  ///< To seek by.
  Final,     ///< The recording stopped cleanly here.
  Rejoin,    ///< A peer missed some frames and goes on from here. That is no fault.
  Repair,    ///< A break: the state was replaced after a desync.
  Diverged,  ///< Evidence: a state that missed its frame's hash. Play never goes on from it.
  Rebuilt,   ///< Evidence: the host's state at that tick, simulated again from its journal.
};

/// In lower case, such as "periodic".
[[nodiscard]] std::string_view to_string(KeyframeReason reason);

[[nodiscard]] constexpr bool is_evidence(KeyframeReason reason) {
  return reason == KeyframeReason::Diverged || reason == KeyframeReason::Rebuilt;
}

/// A whole state, with all else that play needs to go on from it.
struct Keyframe {
  Tick tick = 0;
  Hash hash{};
  KeyframeReason reason = KeyframeReason::Start;
  Roster roster;
  Bytes state;         ///< From `Simulation::save`.
  std::string holder;  ///< Of evidence: the name of the player whose state it is.

  bool operator==(const Keyframe&) const = default;
};

/// Compresses the state, which takes milliseconds for each megabyte. Any thread may call it.
[[nodiscard]] Bytes encode_keyframe(const Keyframe& keyframe);

/// The bytes may be hostile, and need no alignment. A state past `state_limit` is refused before
/// anything is allocated for it.
Result<Keyframe> decode_keyframe(ByteView bytes, std::size_t state_limit = max_state_bytes);

}  // namespace isotick::replay
