#pragma once

#include <memory>

#include <isotick/replay/header.hpp>
#include <isotick/replay/replica.hpp>
#include <isotick/replay/storage.hpp>

namespace isotick::replay {

struct RecorderOptions {
  /// The fewest ticks between periodic keyframes.
  Tick keyframe_interval = 1000;

  /// Spaces them further where they would outweigh the frames between them, unless those hold
  /// thousands of commands.
  bool space_by_size = true;

  /// Compresses a large periodic keyframe on a thread, and appends it some frames later.
  bool compress_in_background = true;
};

/// Appends a match to a replay. One that is dropped without `finish` leaves a replay that ends
/// early, as a crash does.
///
/// After a `Fault::Io`, such as a full disk, the replay is valid up to there, and every later call
/// gives the same error.
class Recorder {
 public:
  /// Writes the header and the replica's state to empty storage, and publishes it.
  static Result<Recorder> start(SharedStorage storage, const Header& header, const Replica& replica,
                                RecorderOptions options = {});

  /// Goes on with a replay after its last whole record, and drops any part of one after that.
  /// `replica` must be at its last tick: see `continue_from`. A damaged replay is refused, and so
  /// is one from other rules.
  static Result<Recorder> resume(SharedStorage storage, const Game& game, const Replica& replica,
                                 RecorderOptions options = {});

  Recorder(Recorder&& other) noexcept;
  Recorder& operator=(Recorder&& other) noexcept;
  ~Recorder();

  /// Call after `replica.check(frame)` and before the frame is sent or applied. Writes a keyframe
  /// if one is due, then the frame. If that keyframe's audit fails, the frame is still written and
  /// the result is the `Fault::Desync`.
  Result<> record(const Replica& replica, ByteView encoded_frame);

  /// Writes evidence, or a `Rejoin` or `Repair` from whose tick the frames then go on.
  Result<> record(const Keyframe& keyframe);

  /// Drops the frames from `tick` on. A `Rejoin` or a `Repair` must come next.
  Result<> rewind(Tick tick);

  /// Marks a clean stop, with the final state and its hash.
  Result<> finish(const Replica& replica);

  [[nodiscard]] const SharedStorage& storage() const;

 private:
  class Writer;

  explicit Recorder(std::unique_ptr<Writer> writer);

  std::unique_ptr<Writer> writer_;
};

/// Offline play: records a frame from `close_frame`, if there is a recorder, and applies it.
Result<> play_frame(Replica& replica, const Frame& frame, Recorder* recorder);

/// Closes a frame, and plays it.
Result<> play_tick(Replica& replica, std::vector<Command> commands, Recorder* recorder,
                   Tick hash_interval = 1);

}  // namespace isotick::replay
