#include <algorithm>
#include <mutex>

#include <isotick/replay/storage.hpp>

namespace isotick::replay {
namespace {

class MemoryStorage final : public Storage {
 public:
  MemoryStorage(Bytes bytes, std::string name) : bytes_{std::move(bytes)}, name_{std::move(name)} {}

  [[nodiscard]] std::string name() const override { return name_; }

  Result<std::uint64_t> size() const override {
    const std::lock_guard lock{mutex_};
    return bytes_.size();
  }

  Result<std::size_t> read(std::uint64_t offset, std::span<std::uint8_t> into) const override {
    const std::lock_guard lock{mutex_};
    if (offset >= bytes_.size()) return 0;

    const ByteView rest = ByteView{bytes_}.subspan(static_cast<std::size_t>(offset));
    const std::size_t count = std::min(into.size(), rest.size());
    std::copy_n(rest.begin(), count, into.begin());
    return count;
  }

  Result<> append(ByteView bytes) override {
    const std::lock_guard lock{mutex_};
    bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
    return {};
  }

  Result<> truncate(std::uint64_t size) override {
    const std::lock_guard lock{mutex_};
    bytes_.resize(static_cast<std::size_t>(size));
    return {};
  }

 private:
  mutable std::mutex mutex_;
  Bytes bytes_;
  std::string name_;
};

}  // namespace

SharedStorage memory_storage(Bytes bytes, std::string name) {
  return std::make_shared<MemoryStorage>(std::move(bytes), std::move(name));
}

Result<Bytes> read_all(const Storage& storage) {
  const Result<std::uint64_t> size = storage.size();
  ISOTICK_TRY(size);

  Bytes bytes(static_cast<std::size_t>(*size));
  const Result<std::size_t> count = storage.read(0, bytes);
  ISOTICK_TRY(count);
  bytes.resize(*count);
  return bytes;
}

Result<> write_file(const std::string& path, ByteView bytes, Overwrite overwrite, Readers readers) {
  const Result<SharedStorage> file = create_file(path, overwrite, readers);
  ISOTICK_TRY(file);
  ISOTICK_TRY((*file)->append(bytes));
  return (*file)->publish();
}

}  // namespace isotick::replay
