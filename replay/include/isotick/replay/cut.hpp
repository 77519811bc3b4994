#pragma once

#include <isotick/replay/replay.hpp>
#include <isotick/replay/replica.hpp>

namespace isotick::replay {

/// Writes the ticks `from` to `to` as a replay of their own into empty storage, and publishes it.
/// `from == to` gives a save. There may be damage outside that range, and none within it.
Result<> cut(const Game& game, const Replay& replay, Tick from, Tick to, const SharedStorage& out);

/// Writes a save, which is a replay of one keyframe, into empty storage, and publishes it.
Result<> write_save(const Header& header, const Replica& replica, const SharedStorage& out);

struct DesyncReport {
  Bytes file;                ///< A replay up to the bad tick, with both states, for `diff`.
  bool blames_host = false;  ///< The host's journal does not lead to the hash that it sent.
};

/// Simulates the host's state at the tick of a peer's `Diverged` keyframe again, from its journal.
/// That takes as long as a seek, so keep it off the tick. The journal may grow meanwhile.
Result<DesyncReport> make_desync_report(const Game& game, const SharedStorage& journal,
                                        const Keyframe& diverged);

}  // namespace isotick::replay
