#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include <isotick/core/bytes.hpp>
#include <isotick/core/result.hpp>

namespace isotick::replay {

/// Where a replay's bytes live. Any threads may read while one appends. Errors name the storage.
class Storage {
 public:
  Storage() = default;
  Storage(const Storage&) = delete;
  Storage& operator=(const Storage&) = delete;
  virtual ~Storage() = default;

  /// For messages: a file's path, safe to print.
  [[nodiscard]] virtual std::string name() const = 0;

  virtual Result<std::uint64_t> size() const = 0;

  /// Fills `into`, or as much of it as there is, and gives the count.
  virtual Result<std::size_t> read(std::uint64_t offset, std::span<std::uint8_t> into) const = 0;

  /// Once this returns, the bytes outlive a crash of the process. A failure may leave some of them.
  virtual Result<> append(ByteView bytes) = 0;

  virtual Result<> truncate(std::uint64_t size) = 0;

  /// Makes what was appended outlive a power cut too. It waits for the disk, so keep it off the
  /// tick.
  virtual Result<> sync() { return {}; }

  /// Gives a new file its name. One that is dropped before that leaves nothing behind.
  virtual Result<> publish() { return {}; }
};

using SharedStorage = std::shared_ptr<Storage>;

enum class Overwrite : std::uint8_t { Refuse, Allow };

/// `OnlyUser` is for secrets: mode 0600, from the moment that the file exists.
enum class Readers : std::uint8_t { Any, OnlyUser };

/// For reading. Paths are UTF-8.
Result<SharedStorage> open_file(const std::string& path);

/// A new file, which appears at `path`, and replaces any that is there, only when it is published.
Result<SharedStorage> create_file(const std::string& path, Overwrite overwrite,
                                  Readers readers = Readers::Any);

/// For reading and appending. Refused while another process is writing the file.
Result<SharedStorage> reopen_file(const std::string& path);

/// A file that is gone once it is dropped or the process ends.
Result<SharedStorage> temporary_file();

[[nodiscard]] SharedStorage memory_storage(Bytes bytes = {}, std::string name = "replay");

Result<Bytes> read_all(const Storage& storage);

/// Creates, fills and publishes a file: it is whole or it is not there.
Result<> write_file(const std::string& path, ByteView bytes, Overwrite overwrite,
                    Readers readers = Readers::Any);

}  // namespace isotick::replay
