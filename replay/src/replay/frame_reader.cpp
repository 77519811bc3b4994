#include <fmt/core.h>

#include <isotick/replay/replay.hpp>

#include "replay/records.hpp"
#include "replay/tables.hpp"

namespace isotick::replay {

FrameReader::FrameReader(SharedStorage storage, std::uint64_t offset, Tick tick)
    : records_{std::make_unique<RecordReader>(std::move(storage), offset)}, tick_{tick} {}

FrameReader::FrameReader(FrameReader&& other) noexcept = default;
FrameReader& FrameReader::operator=(FrameReader&& other) noexcept = default;
FrameReader::~FrameReader() = default;

Result<Frame> FrameReader::next() {
  const Result<ByteView> bytes = next_encoded();
  ISOTICK_TRY(bytes);

  Result<Frame> frame = decode_frame(*bytes);
  if (!frame) return records_->error_at(offset_, frame.error().message);
  return frame;
}

Result<ByteView> FrameReader::next_encoded() {
  while (true) {
    const Result<Record> record = records_->next();
    ISOTICK_TRY(record);
    offset_ = record->offset;

    if (record->status != Record::Status::Whole) break;
    if (record->kind != RecordKind::Frame) continue;

    const std::optional<Tick> tick = peek_frame_tick(record->payload);
    if (!tick || *tick > tick_) break;
    if (*tick == tick_) {
      ++tick_;
      return record->payload;
    }
  }
  return records_->error_at(
      offset_,
      fmt::format("frame {} is not there; has the file changed since it was opened?", tick_));
}

void FrameReader::refresh() {
  records_->forget();
}

}  // namespace isotick::replay
