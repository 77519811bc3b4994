// Replay::refresh, which sorts a file's records into stretches and damage.

#include <fmt/core.h>

#include <isotick/replay/replay.hpp>

#include "replay/records.hpp"
#include "replay/tables.hpp"

namespace isotick::replay {

class Replay::Scanner {
 public:
  explicit Scanner(Replay& replay) : replay_{replay} {}

  void take(const Record& record) {
    replay_.ends_cleanly_ = false;
    if (record.status == Record::Status::Damaged) {
      note_damage(record, "a record fails its checksum");
    } else if (const Result<> taken = take_whole(record); !taken) {
      note_damage(record, taken.error().message);
    }
  }

 private:
  Result<> take_whole(const Record& record) {
    if (record.kind == RecordKind::Frame) return take_frame(record);
    if (record.kind == RecordKind::Keyframe) return take_keyframe(record);
    if (record.kind == RecordKind::Header) return take_header(record);
    return take_end(record);
  }

  // The header is repeated before each keyframe, in case the first is damaged.
  Result<> take_header(const Record& record) {
    if (replay_.header_) return {};

    Result<Header> header = decode_header(record.payload);
    ISOTICK_TRY(header);
    replay_.header_ = std::make_shared<Header>(std::move(*header));
    return {};
  }

  Result<> take_frame(const Record& record) {
    const std::optional<Tick> tick = peek_frame_tick(record.payload, &replay_.census_);
    if (!tick || *tick == UINT64_MAX) return Error{"a frame is malformed"};

    Stretch* stretch = open_stretch();
    if (stretch == nullptr && !replay_.after_damage_) return Error{"the first keyframe is missing"};
    if (stretch == nullptr) stretch = &begin_stretch(*tick, record.offset);
    if (*tick != stretch->last_tick) {
      return Error{fmt::format("frame {} stands where frame {} should", *tick, stretch->last_tick)};
    }

    ++stretch->last_tick;
    stretch->last_hash.reset();
    return {};
  }

  Result<> take_keyframe(const Record& record) {
    std::optional<KeyframeEntry> entry = peek_keyframe(record.payload);
    if (!entry) return Error{"a keyframe is malformed"};
    entry->offset = record.offset;
    entry->size = record.size;
    entry->frames_offset = record.offset + record.size;

    Stretch* stretch = open_stretch();
    const bool is_in_stretch = stretch != nullptr && entry->tick <= stretch->last_tick;
    if (is_evidence(entry->reason)) {
      if (is_in_stretch && stretch->keyframe_before(entry->tick) != nullptr)
        stretch->evidence.push_back(*entry);
      return {};
    }

    const bool follows_from_frames =
        entry->reason == KeyframeReason::Periodic || entry->reason == KeyframeReason::Final;
    if (stretch == nullptr || !follows_from_frames) {
      stretch = &begin_stretch(entry->tick, record.offset);
    } else if (!is_in_stretch) {
      return Error{
          fmt::format("the frames before the keyframe of tick {} are missing", entry->tick)};
    }
    add_keyframe(*stretch, *entry);
    return {};
  }

  void add_keyframe(Stretch& stretch, KeyframeEntry entry) {
    if (entry.tick < stretch.first_tick) return;
    if (!stretch.keyframes.empty() && entry.tick <= stretch.keyframes.back().tick) return;

    if (entry.tick == stretch.last_tick) {
      stretch.last_hash = entry.hash;
    } else {
      // It was compressed in the background, while the frames after it were being written.
      const bool is_past_anchor = replay_.anchor_tick_ <= entry.tick;
      entry.frames_offset = is_past_anchor ? replay_.anchor_offset_ : stretch.offset;
    }
    stretch.keyframes.push_back(entry);

    replay_.anchor_tick_ = stretch.last_tick;
    replay_.anchor_offset_ = entry.offset + entry.size;
  }

  Result<> take_end(const Record& record) {
    const std::optional<End> end = decode_end(record.payload);
    if (!end) return Error{"the end record is malformed"};

    if (Stretch* stretch = open_stretch()) {
      if (end->tick != stretch->last_tick) {
        return Error{fmt::format("the frames before the end at tick {} are missing", end->tick)};
      }
      stretch->last_hash = end->hash;
    }
    replay_.ends_cleanly_ = true;
    return {};
  }

  // The stretch that the next record may add to, if there is one.
  Stretch* open_stretch() {
    if (replay_.after_damage_ || replay_.stretches_.empty()) return nullptr;
    return &replay_.stretches_.back();
  }

  Stretch& begin_stretch(Tick tick, std::uint64_t offset) {
    std::vector<Stretch>& stretches = replay_.stretches_;
    stretches.push_back({.first_tick = tick,
                         .last_tick = tick,
                         .offset = offset,
                         .follows_damage = replay_.after_damage_});
    replay_.after_damage_ = false;
    replay_.anchor_tick_ = tick;
    replay_.anchor_offset_ = offset;
    return stretches.back();
  }

  void note_damage(const Record& record, std::string cause) {
    std::vector<Damage>& damage = replay_.damage_;
    replay_.after_damage_ = true;

    if (!damage.empty() && damage.back().offset + damage.back().size == record.offset) {
      damage.back().size += record.size;
      return;
    }
    damage.push_back({.offset = record.offset, .size = record.size, .cause = std::move(cause)});
    if (!replay_.stretches_.empty()) damage.back().after_tick = replay_.stretches_.back().last_tick;
  }

  Replay& replay_;
};

Result<bool> Replay::refresh() {
  RecordReader records{storage_, whole_bytes_};
  Scanner scanner{*this};

  for (bool grew = false;; grew = true) {
    const Result<Record> record = records.next();
    ISOTICK_TRY(record);

    if (record->status == Record::Status::Exhausted) {
      torn_bytes_ = record->size;
      ends_cleanly_ = ends_cleanly_ && torn_bytes_ == 0;
      return grew;
    }
    scanner.take(*record);
    whole_bytes_ += record->size;
  }
}

}  // namespace isotick::replay
