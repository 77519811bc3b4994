#include "replay/system_file.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <mutex>

#include <fcntl.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <io.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

namespace isotick::replay {
namespace {

int open_flags(SystemFile::Mode mode) {
  if (mode == SystemFile::Mode::Read) return O_RDONLY;
  return O_RDWR | O_APPEND | (mode == SystemFile::Mode::Append ? 0 : O_CREAT | O_EXCL);
}

}  // namespace

#ifdef _WIN32

namespace {

// Windows reads and appends through one position for each file.
std::mutex position_mutex;

unsigned chunk_size(std::size_t size) {
  return static_cast<unsigned>(std::min(size, std::size_t{1} << 30));
}

}  // namespace

bool SystemFile::open(const std::filesystem::path& path, Mode mode) {
  const int scratch = mode == Mode::Scratch ? _O_TEMPORARY : 0;
  descriptor_ = _wopen(path.c_str(), open_flags(mode) | _O_BINARY | _O_NOINHERIT | scratch,
                       _S_IREAD | _S_IWRITE);
  return descriptor_ >= 0;
}

void SystemFile::close() {
  if (descriptor_ >= 0) _close(descriptor_);
  descriptor_ = -1;
}

bool SystemFile::claim() const {
  return true;
}

std::int64_t SystemFile::size() const {
  const std::lock_guard lock{position_mutex};
  return _filelengthi64(descriptor_);
}

std::int64_t SystemFile::read(std::uint64_t offset, std::span<std::uint8_t> into) const {
  const std::lock_guard lock{position_mutex};
  if (_lseeki64(descriptor_, static_cast<std::int64_t>(offset), SEEK_SET) < 0) return -1;
  return _read(descriptor_, into.data(), chunk_size(into.size()));
}

std::int64_t SystemFile::append(ByteView bytes) const {
  const std::lock_guard lock{position_mutex};
  return _write(descriptor_, bytes.data(), chunk_size(bytes.size()));
}

bool SystemFile::truncate(std::uint64_t size) const {
  const std::lock_guard lock{position_mutex};
  return _chsize_s(descriptor_, static_cast<std::int64_t>(size)) == 0;
}

bool SystemFile::sync() const {
  return _commit(descriptor_) == 0;
}

bool SystemFile::rename(const std::filesystem::path& from, const std::filesystem::path& to) {
  close();
  std::error_code error;
  std::filesystem::rename(from, to, error);
  if (error) errno = error.default_error_condition().value();
  return !error && open(to, Mode::Append);
}

#else

bool SystemFile::open(const std::filesystem::path& path, Mode mode) {
  const bool is_scratch = mode == Mode::Scratch;
  const bool is_private = is_scratch || mode == Mode::Private;
  descriptor_ = ::open(path.c_str(), open_flags(mode) | O_CLOEXEC, is_private ? 0600 : 0666);
  if (descriptor_ >= 0 && is_scratch) ::unlink(path.c_str());
  return descriptor_ >= 0;
}

void SystemFile::close() {
  if (descriptor_ >= 0) ::close(descriptor_);
  descriptor_ = -1;
}

bool SystemFile::claim() const {
  return ::flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

std::int64_t SystemFile::size() const {
  struct stat status {};
  return ::fstat(descriptor_, &status) == 0 ? status.st_size : -1;
}

std::int64_t SystemFile::read(std::uint64_t offset, std::span<std::uint8_t> into) const {
  return ::pread(descriptor_, into.data(), into.size(), static_cast<off_t>(offset));
}

std::int64_t SystemFile::append(ByteView bytes) const {
  return ::write(descriptor_, bytes.data(), bytes.size());
}

bool SystemFile::truncate(std::uint64_t size) const {
  return ::ftruncate(descriptor_, static_cast<off_t>(size)) == 0;
}

bool SystemFile::sync() const {
  return ::fsync(descriptor_) == 0 || errno == EINVAL;  // A device has nothing to flush.
}

bool SystemFile::rename(const std::filesystem::path& from, const std::filesystem::path& to) {
  return std::rename(from.c_str(), to.c_str()) == 0;
}

#endif

}  // namespace isotick::replay
