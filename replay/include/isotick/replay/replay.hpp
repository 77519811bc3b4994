#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <isotick/replay/frame.hpp>
#include <isotick/replay/header.hpp>
#include <isotick/replay/keyframe.hpp>
#include <isotick/replay/storage.hpp>

namespace isotick::replay {

class RecordReader;

/// Where a keyframe is, and what it says of itself.
struct KeyframeEntry {
  Tick tick = 0;
  Hash hash{};
  KeyframeReason reason = KeyframeReason::Start;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  std::uint64_t frames_offset = 0;  ///< The frame of its tick is here or a little further on.
};

/// Frames without a gap. A rejoin, a repair or damage starts a new stretch.
struct Stretch {
  Tick first_tick = 0;
  Tick last_tick = 0;             ///< Of the state after its last frame.
  std::optional<Hash> last_hash;  ///< Of that state, unless the stretch ends without warning.
  std::uint64_t offset = 0;
  bool follows_damage = false;
  std::vector<KeyframeEntry> keyframes;  ///< Those to play from, by ascending tick.
  std::vector<KeyframeEntry> evidence;

  /// The last keyframe at or before `tick`, or null.
  [[nodiscard]] const KeyframeEntry* keyframe_before(Tick tick) const;
};

/// Bytes that are not what was written.
struct Damage {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  std::optional<Tick> after_tick;  ///< The last good tick before it.
  std::string cause;
};

/// Such as "damaged at byte 4120 (44 bytes), after tick 87: a record fails its checksum".
[[nodiscard]] std::string to_string(const Damage& damage);

/// What a replay's frames hold, in sum.
struct Census {
  std::uint64_t commands = 0;
  std::map<std::uint16_t, std::uint64_t> orders_by_type;
  std::map<PlayerId, Player> joined;  ///< Each with their latest name and owner.
};

/// Reads the frames of one stretch in order.
class FrameReader {
 public:
  FrameReader(SharedStorage storage, std::uint64_t offset, Tick tick);
  FrameReader(FrameReader&& other) noexcept;
  FrameReader& operator=(FrameReader&& other) noexcept;
  ~FrameReader();

  /// Of the frame that comes next. Stop at the stretch's `last_tick`.
  [[nodiscard]] Tick tick() const { return tick_; }

  /// Where the frame that was read last begins.
  [[nodiscard]] std::uint64_t offset() const { return offset_; }

  Result<Frame> next();

  /// As `next`, giving the bytes from `encode_frame`. They are good until the next call.
  Result<ByteView> next_encoded();

  /// Drops what was read ahead. Call it after `Replay::refresh`.
  void refresh();

 private:
  std::unique_ptr<RecordReader> records_;
  Tick tick_;
  std::uint64_t offset_ = 0;
};

/// An open replay. Opening checks every record's checksum, needs no game, and keeps nothing but a
/// few numbers for each keyframe. Threads may share one that none of them refreshes.
class Replay {
 public:
  /// A replay that ends early or is damaged still opens, if it has a header and a keyframe.
  static Result<Replay> open(SharedStorage storage);
  static Result<Replay> open(const std::string& path);

  /// Takes in what has been appended since, and says whether there was anything.
  Result<bool> refresh();

  [[nodiscard]] std::string name() const { return storage_->name(); }
  [[nodiscard]] const SharedStorage& storage() const { return storage_; }
  [[nodiscard]] const Header& header() const { return *header_; }

  /// In the order of the file. Only one that follows damage can lack a keyframe at its start.
  [[nodiscard]] const std::vector<Stretch>& stretches() const { return stretches_; }
  [[nodiscard]] const std::vector<Damage>& damage() const { return damage_; }
  [[nodiscard]] const Census& census() const { return census_; }

  /// The first and last ticks whose states can be reached.
  [[nodiscard]] Tick first_tick() const;
  [[nodiscard]] Tick last_tick() const;

  /// False after a crash, and while it is still being written.
  [[nodiscard]] bool ends_cleanly() const { return ends_cleanly_; }

  /// The bytes up to the end of the last whole record, and those of a partial one after it.
  [[nodiscard]] std::uint64_t whole_bytes() const { return whole_bytes_; }
  [[nodiscard]] std::uint64_t torn_bytes() const { return torn_bytes_; }

  /// The first damage, as an error.
  Result<> check_undamaged() const;

  /// As the function of that name, with the replay's name in the error.
  Result<> check_rules(const Game& game) const;

  /// The last stretch in which `tick` can be reached. The error says why there is none.
  Result<const Stretch*> stretch_at(Tick tick) const;

  Result<Keyframe> read(const KeyframeEntry& entry) const;

  /// Only its roster, which spares unpacking the state.
  Result<Roster> read_roster(const KeyframeEntry& entry) const;

  /// From `tick`, which must be in that stretch.
  [[nodiscard]] FrameReader frames(const Stretch& stretch, Tick tick) const;

 private:
  class Scanner;

  explicit Replay(SharedStorage storage) : storage_{std::move(storage)} {}

  SharedStorage storage_;
  std::shared_ptr<const Header> header_;
  std::vector<Stretch> stretches_;
  std::vector<Damage> damage_;
  Census census_;
  std::uint64_t whole_bytes_ = 0;
  std::uint64_t torn_bytes_ = 0;
  bool ends_cleanly_ = false;

  // Where `refresh` left off.
  bool after_damage_ = false;
  Tick anchor_tick_ = 0;
  std::uint64_t anchor_offset_ = 0;
};

/// Whether a file begins as a replay does. False for a scenario, and for one that cannot be read.
[[nodiscard]] bool is_replay_file(const std::string& path);

}  // namespace isotick::replay
