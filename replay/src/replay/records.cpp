#include "replay/records.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <isotick/core/hash.hpp>
#include <isotick/replay/keyframe.hpp>

namespace isotick::replay {
namespace {

// The last byte keeps the file from passing for text.
constexpr std::string_view magic = "ISOTICK\x1a";

constexpr std::size_t read_ahead_bytes = std::size_t{64} * 1024;

// Left empty before what is read, so that a large record's payload is aligned and needs no copy.
constexpr std::size_t lead_bytes = 16 - record_head_bytes;

constexpr std::uint64_t disk_block_bytes = 512;

// The largest state, should it not compress, and its roster.
constexpr std::size_t max_payload_bytes = max_state_bytes + max_state_bytes / 8;

std::uint32_t checksum(ByteView bytes) {
  return static_cast<std::uint32_t>(hash_bytes(bytes));
}

struct RecordHead {
  std::uint32_t payload_size;
  std::uint32_t payload_checksum;
  RecordKind kind;
};

// The head has a checksum of its own, or a damaged size would pass for a file that was cut short.
std::uint32_t seal(ByteView size_and_checksum, RecordKind kind) {
  const auto number = static_cast<std::uint8_t>(kind);
  return static_cast<std::uint32_t>(hash_bytes(size_and_checksum, number)) << 8 | number;
}

std::optional<RecordHead> read_head(ByteView bytes) {
  ByteReader in{bytes};
  const auto size = in.take<std::uint32_t>();
  const auto payload_checksum = in.take<std::uint32_t>();
  const auto sealed = in.take<std::uint32_t>();
  const auto kind = static_cast<RecordKind>(sealed & 0xFF);

  if (in.failed() || kind < RecordKind::Header || kind > RecordKind::End) return std::nullopt;
  if (size > max_payload_bytes || sealed != seal(bytes.first(8), kind)) return std::nullopt;
  return RecordHead{size, payload_checksum, kind};
}

bool are_zeros(ByteView bytes) {
  return std::all_of(bytes.begin(), bytes.end(), [](std::uint8_t byte) { return byte == 0; });
}

// A sound payload may end in a few zeros too, so those alone do not show that a power cut tore it.
bool may_be_one_bit_off(ByteView payload, std::uint32_t expected) {
  constexpr std::size_t max_searched_bytes = 4096;
  constexpr std::size_t telling_zeros = 16;
  if (payload.size() > max_searched_bytes) return !are_zeros(payload.last(telling_zeros));

  Bytes trial(payload.begin(), payload.end());
  for (std::uint8_t& byte : trial) {
    const std::uint8_t found = byte;
    for (unsigned bit = 0; bit < 8; ++bit) {
      byte = static_cast<std::uint8_t>(found ^ (1U << bit));
      if (checksum(trial) == expected) return true;
    }
    byte = found;
  }
  return false;
}

}  // namespace

Bytes make_preamble(std::uint32_t version) {
  Bytes bytes(magic.begin(), magic.end());
  ByteWriter out{bytes};
  out.put(version);
  out.put(checksum(bytes));
  return bytes;
}

std::optional<std::uint32_t> read_preamble(ByteView bytes) {
  if (bytes.size() < preamble_bytes) return std::nullopt;

  const auto version = ByteReader{bytes.subspan(magic.size())}.take<std::uint32_t>();
  const Bytes expected = make_preamble(version);
  if (!std::equal(expected.begin(), expected.end(), bytes.begin())) return std::nullopt;
  return version;
}

bool begins_as_replay(ByteView bytes) {
  const std::string_view start = text_of(bytes).substr(0, magic.size());
  if (!start.empty() && magic.starts_with(start)) return true;

  for (std::size_t offset = 0; offset < bytes.size(); ++offset) {
    if (read_head(bytes.subspan(offset))) return true;
  }
  return false;
}

void append_record(Bytes& out, RecordKind kind, ByteView payload) {
  ByteWriter writer{out};
  writer.put(static_cast<std::uint32_t>(payload.size()));
  writer.put(checksum(payload));
  writer.put(seal(ByteView{out}.last(8), kind));
  writer.put_bytes(payload);
}

Result<Record> RecordReader::next() {
  Result<ByteView> bytes = view(offset_, record_head_bytes);
  ISOTICK_TRY(bytes);
  if (bytes->size() < record_head_bytes) return advance(Record::Status::Exhausted, bytes->size());

  const std::optional<RecordHead> head = read_head(*bytes);
  if (!head) return skip_damage();

  const std::size_t size = record_head_bytes + head->payload_size;
  bytes = view(offset_, size);
  ISOTICK_TRY(bytes);
  if (bytes->size() < size) return advance(Record::Status::Exhausted, bytes->size());

  const ByteView payload = bytes->subspan(record_head_bytes, head->payload_size);
  if (checksum(payload) != head->payload_checksum)
    return skip_unsound(size, head->payload_checksum);

  Record record = advance(Record::Status::Whole, size);
  record.kind = head->kind;
  record.payload = payload;
  return record;
}

Error RecordReader::error_at(std::uint64_t offset, const std::string& message) const {
  return {fmt::format("{}: at byte {}: {}", storage_->name(), offset, message)};
}

Result<ByteView> RecordReader::view(std::uint64_t offset, std::size_t count) {
  if (offset >= buffer_offset_ && offset + count <= buffer_offset_ + held_) {
    return ByteView{buffer_}
        .subspan(lead_bytes, held_)
        .subspan(static_cast<std::size_t>(offset - buffer_offset_));
  }

  // By the file's size, so that a record which lies about its own allocates nothing.
  const Result<std::uint64_t> size = storage_->size();
  ISOTICK_TRY(size);
  const auto wanted = static_cast<std::size_t>(
      std::min<std::uint64_t>(std::max(count, read_ahead_bytes), *size - std::min(*size, offset)));

  // With room to spare, since each keyframe tends to be a little larger than the last.
  if (lead_bytes + wanted > buffer_.size()) buffer_ = Bytes(lead_bytes + wanted + wanted / 4);

  held_ = 0;
  const Result<std::size_t> read =
      storage_->read(offset, std::span{buffer_}.subspan(lead_bytes, wanted));
  ISOTICK_TRY(read);
  buffer_offset_ = offset;
  held_ = *read;
  return ByteView{buffer_}.subspan(lead_bytes, held_);
}

Result<std::optional<std::uint64_t>> RecordReader::zeroed_tail(std::size_t size) {
  const std::uint64_t last_block = (offset_ + size - 1) / disk_block_bytes * disk_block_bytes;

  for (std::uint64_t place = std::max(offset_, last_block);;) {
    const Result<ByteView> bytes = view(place, 1);
    ISOTICK_TRY(bytes);

    if (bytes->empty()) return std::optional<std::uint64_t>{place - offset_};
    if (!are_zeros(*bytes)) return std::optional<std::uint64_t>{};
    place += bytes->size();
  }
}

Result<Record> RecordReader::skip_unsound(std::size_t size, std::uint32_t payload_checksum) {
  const Result<std::optional<std::uint64_t>> tail = zeroed_tail(size);
  ISOTICK_TRY(tail);
  const std::uint64_t torn_bytes = tail->value_or(0);
  if (torn_bytes == 0) return advance(Record::Status::Damaged, size);

  const Result<ByteView> bytes = view(offset_, size);
  ISOTICK_TRY(bytes);
  const bool is_flipped =
      torn_bytes == size && bytes->size() >= size &&
      may_be_one_bit_off(bytes->first(size).subspan(record_head_bytes), payload_checksum);
  return advance(is_flipped ? Record::Status::Damaged : Record::Status::Exhausted, torn_bytes);
}

Result<Record> RecordReader::skip_damage() {
  const Result<std::optional<std::uint64_t>> tail = zeroed_tail(record_head_bytes);
  ISOTICK_TRY(tail);
  if (const std::optional<std::uint64_t> torn_bytes = *tail) {
    return advance(Record::Status::Exhausted, *torn_bytes);
  }

  for (std::uint64_t skipped = 0;; ++skipped) {
    const Result<ByteView> bytes = view(offset_ + skipped, record_head_bytes);
    ISOTICK_TRY(bytes);

    if (bytes->size() < record_head_bytes) {
      return advance(Record::Status::Damaged, skipped + bytes->size());
    }
    if (read_head(*bytes)) return advance(Record::Status::Damaged, skipped);
  }
}

Record RecordReader::advance(Record::Status status, std::uint64_t size) {
  const Record record{.status = status, .offset = offset_, .size = size};
  if (status != Record::Status::Exhausted) offset_ += size;
  return record;
}

}  // namespace isotick::replay
