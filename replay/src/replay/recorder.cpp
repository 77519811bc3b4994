#include <algorithm>
#include <future>

#include <fmt/core.h>

#include <isotick/replay/recorder.hpp>
#include <isotick/replay/replay.hpp>

#include "replay/record_writer.hpp"
#include "replay/tables.hpp"

namespace isotick::replay {
namespace {

// A smaller state compresses in about the time that it takes to start a thread.
constexpr std::size_t least_background_bytes = std::size_t{128} * 1024;

// Frames earn room for a keyframe by their size, less this much each. So a busy match, which is
// dear to simulate, gets keyframes closer together than an idle one.
constexpr std::uint64_t unearned_frame_bytes = 16;

constexpr std::uint64_t frame_bytes_a_keyframe_byte = 3;

// Past some thousands of commands beyond a quiet match's, a seek gets slow, and a keyframe may then
// outweigh the frames.
constexpr std::uint64_t quiet_frame_bytes = 100;
constexpr std::uint64_t busy_frame_bytes = std::uint64_t{384} * 1024;
constexpr std::uint64_t busy_keyframe_share = 10;

/// How many bytes of a replay come before the frames from `tick` on.
Result<std::uint64_t> bytes_before(const Replay& replay, Tick tick) {
  for (const Stretch& stretch : replay.stretches()) {
    if (stretch.last_tick <= tick) continue;
    if (stretch.first_tick >= tick) return stretch.offset;

    FrameReader frames = replay.frames(stretch, tick);
    ISOTICK_TRY(frames.next_encoded());
    return frames.offset();
  }
  return replay.whole_bytes();
}

}  // namespace

class Recorder::Writer {
 public:
  Writer(RecordWriter records, RecorderOptions options)
      : records_{std::move(records)}, options_{options} {}

  RecordWriter& records() { return records_; }
  [[nodiscard]] const RecorderOptions& options() const { return options_; }

  void follow(const KeyframeEntry& keyframe) {
    keyframe_tick_ = keyframe.tick;
    keyframe_bytes_ = keyframe.size;
  }

  Result<> add_frame(const Replica& replica, ByteView encoded) {
    if (encoded.size() > max_frame_bytes) {
      return Error{fmt::format("the commands of tick {} take {} bytes, and the limit is {}",
                               replica.tick(), encoded.size(), max_frame_bytes)};
    }

    // At a fixed tick and not when it is ready, so that one match always gives one file.
    if (replica.tick() - keyframe_tick_ >= options_.keyframe_interval / 2) collect();
    Result<> saved = is_keyframe_due(replica.tick()) ? add_periodic(replica) : Result<>{};

    records_.add(RecordKind::Frame, encoded);
    earned_bytes_ += encoded.size() - std::min<std::uint64_t>(encoded.size(), unearned_frame_bytes);
    ISOTICK_TRY(records_.flush());
    return saved;
  }

  Result<> add_keyframe(const Keyframe& keyframe) {
    ISOTICK_TRY(check_state_size(keyframe));
    collect();

    if (is_evidence(keyframe.reason)) {
      records_.add(RecordKind::Keyframe, encode_keyframe(keyframe));
    } else {
      restart_spacing(keyframe.tick);
      add_encoded(encode_keyframe(keyframe));
    }
    return {};
  }

  Result<> add_state(const Replica& replica, KeyframeReason reason) {
    ISOTICK_TRY(take_keyframe(replica, reason));
    return add_keyframe(taken_);
  }

  Result<> finish(const Replica& replica) {
    collect();
    Result<> saved =
        replica.tick() == keyframe_tick_ ? Result<>{} : add_state(replica, KeyframeReason::Final);

    records_.add(RecordKind::End, encode_end({replica.tick(), replica.hash()}));
    ISOTICK_TRY(records_.flush());
    return saved;
  }

 private:
  [[nodiscard]] bool is_keyframe_due(Tick tick) const {
    if (tick == keyframe_tick_ || tick - keyframe_tick_ < options_.keyframe_interval) return false;
    if (!options_.space_by_size) return true;
    if (earned_bytes_ >= frame_bytes_a_keyframe_byte * keyframe_bytes_) return true;

    const std::uint64_t quiet_bytes = (tick - keyframe_tick_) * quiet_frame_bytes;
    return earned_bytes_ >=
           std::max(quiet_bytes + busy_frame_bytes, keyframe_bytes_ / busy_keyframe_share);
  }

  Result<> take_keyframe(const Replica& replica, KeyframeReason reason) {
    collect();
    Result<Keyframe> keyframe = replica.keyframe(reason, std::move(taken_.state));
    ISOTICK_TRY(keyframe);

    taken_ = std::move(*keyframe);
    return {};
  }

  Result<> add_periodic(const Replica& replica) {
    restart_spacing(replica.tick());
    ISOTICK_TRY(take_keyframe(replica, KeyframeReason::Periodic));

    if (!options_.compress_in_background || taken_.state.size() < least_background_bytes) {
      return add_keyframe(taken_);
    }
    ISOTICK_TRY(check_state_size(taken_));

    // With both policies, a system that has no thread to spare compresses it in `collect`.
    compressing_ = std::async(std::launch::async | std::launch::deferred,
                              [this] { return encode_keyframe(taken_); });
    return {};
  }

  void restart_spacing(Tick tick) {
    keyframe_tick_ = tick;
    earned_bytes_ = 0;
  }

  void collect() {
    if (compressing_.valid()) add_encoded(compressing_.get());
  }

  void add_encoded(ByteView keyframe) {
    keyframe_bytes_ = keyframe.size();
    records_.add_keyframe(keyframe);
  }

  RecordWriter records_;
  RecorderOptions options_;
  Tick keyframe_tick_ = 0;
  std::uint64_t keyframe_bytes_ = 0;
  std::uint64_t earned_bytes_ = 0;

  /// The last keyframe, kept for its memory. Declared first, to outlive the thread that reads it.
  Keyframe taken_;
  std::future<Bytes> compressing_;
};

Recorder::Recorder(std::unique_ptr<Writer> writer) : writer_{std::move(writer)} {}
Recorder::Recorder(Recorder&& other) noexcept = default;
Recorder& Recorder::operator=(Recorder&& other) noexcept = default;
Recorder::~Recorder() = default;

Result<Recorder> Recorder::start(SharedStorage storage, const Header& header,
                                 const Replica& replica, RecorderOptions options) {
  auto writer = std::make_unique<Writer>(RecordWriter{std::move(storage), header}, options);
  ISOTICK_TRY(writer->add_state(replica, KeyframeReason::Start));
  ISOTICK_TRY(writer->records().publish());
  return Recorder{std::move(writer)};
}

Result<Recorder> Recorder::resume(SharedStorage storage, const Game& game, const Replica& replica,
                                  RecorderOptions options) {
  const Result<Replay> replay = Replay::open(storage);
  ISOTICK_TRY(replay);
  ISOTICK_TRY(replay->check_undamaged());

  const std::string way_out = "; record into a new file to go on from it";
  if (const Result<> same = check_rules(game, replay->header()); !same) {
    return Error{same.error().message + way_out}.at(replay->name());
  }
  if (replica.tick() != replay->last_tick()) {
    return Error{fmt::format("{}: ends at tick {}, and not at {}{}", replay->name(),
                             replay->last_tick(), replica.tick(), way_out)};
  }

  if (replay->torn_bytes() > 0) ISOTICK_TRY(storage->truncate(replay->whole_bytes()));
  auto writer = std::make_unique<Writer>(
      RecordWriter{std::move(storage), replay->header(), replay->whole_bytes()}, options);
  writer->follow(replay->stretches().back().keyframes.back());
  return Recorder{std::move(writer)};
}

Result<> Recorder::record(const Replica& replica, ByteView encoded_frame) {
  return writer_->add_frame(replica, encoded_frame);
}

Result<> Recorder::record(const Keyframe& keyframe) {
  ISOTICK_TRY(writer_->add_keyframe(keyframe));
  return writer_->records().flush();
}

Result<> Recorder::rewind(Tick tick) {
  const Result<Replay> replay = Replay::open(storage());
  ISOTICK_TRY(replay);
  const Result<std::uint64_t> size = bytes_before(*replay, tick);
  ISOTICK_TRY(size);

  ISOTICK_TRY(storage()->truncate(*size));
  writer_ = std::make_unique<Writer>(RecordWriter{storage(), replay->header(), *size},
                                     writer_->options());
  return {};
}

Result<> Recorder::finish(const Replica& replica) {
  return writer_->finish(replica);
}

const SharedStorage& Recorder::storage() const {
  return writer_->records().storage();
}

Result<> play_frame(Replica& replica, const Frame& frame, Recorder* recorder) {
  if (recorder != nullptr) ISOTICK_TRY(recorder->record(replica, encode_frame(frame)));
  replica.apply_unchecked(frame);
  return {};
}

Result<> play_tick(Replica& replica, std::vector<Command> commands, Recorder* recorder,
                   Tick hash_interval) {
  return play_frame(replica, replica.close_frame(std::move(commands), false, hash_interval),
                    recorder);
}

}  // namespace isotick::replay
