#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

#include <isotick/core/bytes.hpp>

namespace isotick::replay {

/// The system's own calls on one file, which buffer nothing. A failure leaves its cause in `errno`.
class SystemFile {
 public:
  enum class Mode : std::uint8_t {
    Read,
    Append,
    Create,   ///< Fails if the file exists.
    Private,  ///< As `Create`, for this user alone.
    Scratch,  ///< As `Private`, and gone once it is closed.
  };

  SystemFile() = default;
  SystemFile(const SystemFile&) = delete;
  SystemFile& operator=(const SystemFile&) = delete;
  ~SystemFile() { close(); }

  [[nodiscard]] bool open(const std::filesystem::path& path, Mode mode);
  void close();

  /// Claims to be the one writer, until it is closed. False if another has.
  [[nodiscard]] bool claim() const;

  /// These give -1 on failure. A read or a write may do less than all.
  [[nodiscard]] std::int64_t size() const;
  [[nodiscard]] std::int64_t read(std::uint64_t offset, std::span<std::uint8_t> into) const;
  [[nodiscard]] std::int64_t append(ByteView bytes) const;

  [[nodiscard]] bool truncate(std::uint64_t size) const;
  [[nodiscard]] bool sync() const;

  /// Renames this file, which stays open.
  [[nodiscard]] bool rename(const std::filesystem::path& from, const std::filesystem::path& to);

 private:
  int descriptor_ = -1;
};

}  // namespace isotick::replay
