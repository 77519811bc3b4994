#pragma once

// What every FlatBuffers table here needs, on the way in and on the way out.

#include <cstdint>
#include <string>
#include <vector>

#include <flatbuffers/flatbuffers.h>

#include <isotick/core/bytes.hpp>

namespace isotick::replay {

/// A verified root table, or none. The verifier accepts a misaligned buffer, so one is copied.
template <class Table>
class Verified {
 public:
  explicit Verified(ByteView bytes) {
    if (bytes.size() < 8 || bytes.size() >= INT32_MAX) return;

    if (reinterpret_cast<std::uintptr_t>(bytes.data()) % sizeof(std::uint64_t) != 0) {
      aligned_.assign(bytes.begin(), bytes.end());
      bytes = aligned_;
    }

    // Real tables take 8 bytes or more, so this bounds the work that shared offsets can cause.
    const auto most_tables = static_cast<flatbuffers::uoffset_t>(bytes.size() / 8);
    flatbuffers::Verifier verifier{bytes.data(), bytes.size(), 4, most_tables};
    if (verifier.VerifyBuffer<Table>(nullptr)) table_ = flatbuffers::GetRoot<Table>(bytes.data());
  }

  Verified(const Verified&) = delete;
  Verified& operator=(const Verified&) = delete;
  ~Verified() = default;

  explicit operator bool() const { return table_ != nullptr; }
  const Table* operator->() const { return table_; }

 private:
  Bytes aligned_;
  const Table* table_ = nullptr;
};

/// Counts what is copied out of a buffer. Only shared offsets can make that more than its size.
class CopyBudget {
 public:
  explicit CopyBudget(ByteView buffer) : left_{buffer.size()} {}

  [[nodiscard]] bool spend(std::size_t bytes) {
    if (bytes > left_) return false;
    left_ -= bytes;
    return true;
  }

 private:
  std::size_t left_;
};

/// Empty for an absent field.
template <class Byte>
ByteView view_of(const flatbuffers::Vector<Byte>* field) {
  return field == nullptr ? ByteView{} : ByteView{field->Data(), field->size()};
}

inline flatbuffers::Offset<flatbuffers::Vector<std::uint8_t>> add_bytes(
    flatbuffers::FlatBufferBuilder& builder, ByteView bytes) {
  return builder.CreateVector(bytes.data(), bytes.size());
}

template <class Table>
Bytes finish_table(flatbuffers::FlatBufferBuilder& builder, flatbuffers::Offset<Table> root) {
  builder.Finish(root);
  return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

}  // namespace isotick::replay
