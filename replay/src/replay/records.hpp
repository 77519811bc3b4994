#pragma once

// The framing of a replay file: a preamble, then checksummed records. See docs/formats.md.

#include <cstdint>
#include <optional>

#include <isotick/replay/storage.hpp>

namespace isotick::replay {

inline constexpr std::size_t preamble_bytes = 16;
inline constexpr std::size_t record_head_bytes = 12;

enum class RecordKind : std::uint8_t { Header = 1, Keyframe, Frame, End };

[[nodiscard]] Bytes make_preamble(std::uint32_t version);

/// The format version, if the preamble is whole and sound.
[[nodiscard]] std::optional<std::uint32_t> read_preamble(ByteView bytes);

/// Whether the first bytes of a file are those of a replay, perhaps cut short or damaged.
[[nodiscard]] bool begins_as_replay(ByteView bytes);

void append_record(Bytes& out, RecordKind kind, ByteView payload);

/// What comes next in a file.
struct Record {
  enum class Status : std::uint8_t {
    Whole,
    Damaged,    ///< Bytes that are no sound record, up to where one may begin.
    Exhausted,  ///< The end of the file, after `size` bytes of a record that was never finished.
  };

  Status status = Status::Whole;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  RecordKind kind{};
  ByteView payload;  ///< Good until the next record is read.

  [[nodiscard]] bool is(RecordKind wanted) const {
    return status == Status::Whole && kind == wanted;
  }
};

/// Reads records in order, holding no more than the largest of them.
class RecordReader {
 public:
  RecordReader(SharedStorage storage, std::uint64_t offset)
      : storage_{std::move(storage)}, offset_{offset} {}

  Result<Record> next();

  /// Drops what was read ahead, which a writer that resumed may since have replaced.
  void forget() { held_ = 0; }

  /// An error about the record at `offset`.
  [[nodiscard]] Error error_at(std::uint64_t offset, const std::string& message) const;

 private:
  /// `count` bytes or more, or else all that the file has from there.
  Result<ByteView> view(std::uint64_t offset, std::size_t count);

  /// The bytes from here to the end of the file, if the next `size` end in zeros that last from the
  /// start of a disk block, or from here, until then. A power cut leaves a file so.
  Result<std::optional<std::uint64_t>> zeroed_tail(std::size_t size);

  Result<Record> skip_unsound(std::size_t size, std::uint32_t payload_checksum);
  Result<Record> skip_damage();
  Record advance(Record::Status status, std::uint64_t size);

  SharedStorage storage_;
  std::uint64_t offset_;
  Bytes buffer_;
  std::uint64_t buffer_offset_ = 0;
  std::size_t held_ = 0;
};

}  // namespace isotick::replay
