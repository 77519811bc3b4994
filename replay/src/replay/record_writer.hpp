#pragma once

#include <cstdint>
#include <optional>

#include <isotick/replay/header.hpp>
#include <isotick/replay/keyframe.hpp>

#include "replay/records.hpp"

namespace isotick::replay {

/// Gathers records and appends them. After a failure the storage ends on a whole record, and every
/// later flush gives the same error.
class RecordWriter {
 public:
  /// For storage that holds `size` bytes of whole records, or that is empty.
  RecordWriter(SharedStorage storage, const Header& header, std::uint64_t size = 0);

  void add(RecordKind kind, ByteView payload) { append_record(gathered_, kind, payload); }

  /// Puts a header before it, so that it opens even if all that comes earlier is lost.
  void add_keyframe(ByteView encoded);

  Result<> flush();

  /// Flushes if a good deal has been gathered.
  Result<> flush_if_full();

  /// Flushes and publishes.
  Result<> publish();

  [[nodiscard]] const SharedStorage& storage() const { return storage_; }

 private:
  SharedStorage storage_;
  std::uint64_t size_;
  Bytes gathered_;
  Bytes repeated_header_;
  bool follows_header_ = false;
  std::optional<Error> failure_;
};

/// Refuses a state that no reader would take.
Result<> check_state_size(const Keyframe& keyframe);

}  // namespace isotick::replay
