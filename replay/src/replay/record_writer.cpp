#include "replay/record_writer.hpp"

#include <fmt/core.h>

#include "replay/tables.hpp"

namespace isotick::replay {
namespace {

constexpr std::size_t max_repeated_settings_bytes = 1024;
constexpr std::size_t full_batch_bytes = std::size_t{256} * 1024;

}  // namespace

RecordWriter::RecordWriter(SharedStorage storage, const Header& header, std::uint64_t size)
    : storage_{std::move(storage)}, size_{size} {
  if (size == 0) {
    gathered_ = make_preamble(format_version);
    add(RecordKind::Header, encode_header(header));
    follows_header_ = true;
  }

  // Playing needs no settings, and they may hold a whole map.
  Header repeated = header;
  if (encode(header.settings).size() > max_repeated_settings_bytes) {
    repeated.settings = {.seed = header.settings.seed};
  }
  repeated_header_ = encode_header(repeated);
}

void RecordWriter::add_keyframe(ByteView encoded) {
  if (!follows_header_) add(RecordKind::Header, repeated_header_);
  follows_header_ = false;
  add(RecordKind::Keyframe, encoded);
}

Result<> RecordWriter::flush() {
  if (!failure_) {
    if (const Result<> appended = storage_->append(gathered_)) {
      size_ += gathered_.size();
    } else {
      failure_ = appended.error();
      static_cast<void>(storage_->truncate(size_));  // A reader stops at a partial record anyway.
    }
  }

  gathered_.clear();
  if (gathered_.capacity() > 2 * full_batch_bytes) gathered_.shrink_to_fit();
  return failure_ ? *failure_ : Result<>{};
}

Result<> RecordWriter::flush_if_full() {
  return gathered_.size() >= full_batch_bytes ? flush() : Result<>{};
}

Result<> RecordWriter::publish() {
  ISOTICK_TRY(flush());
  return storage_->publish();
}

Result<> check_state_size(const Keyframe& keyframe) {
  if (keyframe.state.size() <= max_state_bytes) return {};
  return Error{fmt::format("the state at tick {} takes {} bytes, and the limit is {}",
                           keyframe.tick, keyframe.state.size(), max_state_bytes)};
}

}  // namespace isotick::replay
