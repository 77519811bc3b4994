#pragma once

#include <optional>

#include <isotick/replay/recorder.hpp>

namespace isotick::testkit {

/// A playtest's replay, in memory. A change made between ticks becomes a keyframe to go on from.
class Journal {
 public:
  explicit Journal(replay::Header header) : header_{std::move(header)} {}

  /// Records a tick and runs it.
  Result<> play(replay::Replica& replica, std::vector<Command> commands);

  /// The replay so far, ending in the replica's state.
  Result<Bytes> bytes(const replay::Replica& replica);

 private:
  Result<> catch_up(const replay::Replica& replica);

  replay::Header header_;
  std::optional<replay::Recorder> recorder_;
  Hash last_hash_{};
};

}  // namespace isotick::testkit
