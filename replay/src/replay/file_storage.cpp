#include <cerrno>
#include <filesystem>
#include <random>
#include <system_error>

#include <fmt/core.h>

#include <isotick/core/text.hpp>
#include <isotick/replay/storage.hpp>

#include "replay/system_file.hpp"

namespace isotick::replay {
namespace {

namespace fs = std::filesystem;

fs::path native_path(const std::string& utf8) {
#ifdef _WIN32
  return std::u8string(utf8.begin(), utf8.end());
#else
  return utf8;
#endif
}

fs::path unused_name_in(const fs::path& folder) {
  std::random_device random;
  return folder / fmt::format(".isotick-{:08x}{:08x}.part", random(), random());
}

fs::file_type type_of(const fs::path& path) {
  std::error_code ignored;
  return fs::status(path, ignored).type();
}

class FileStorage final : public Storage {
 public:
  explicit FileStorage(const std::string& name) : name_{printable(name)} {}

  ~FileStorage() override {
    file_.close();
    std::error_code ignored;
    if (!draft_.empty()) fs::remove(draft_, ignored);
  }

  Result<> open(const fs::path& path, SystemFile::Mode mode) {
    if (type_of(path) == fs::file_type::directory) return Error{name_ + ": is a folder"};
    if (type_of(path) == fs::file_type::fifo) return Error{name_ + ": is a pipe, not a file"};

    if (!file_.open(path, mode)) {
      const bool is_wrong_path = errno == ENOENT || errno == ENOTDIR || errno == ENAMETOOLONG;
      const bool is_input = is_wrong_path || mode == SystemFile::Mode::Read;
      return failure("cannot be opened", is_input ? Fault::BadInput : Fault::Io);
    }
    if (mode != SystemFile::Mode::Read && type_of(path) == fs::file_type::regular &&
        !file_.claim()) {
      return Error{name_ + ": is being written by another process"};
    }
    return {};
  }

  Result<> create(const fs::path& path, Overwrite overwrite, Readers readers) {
    // Renaming must replace what a link points to, and not the link.
    std::error_code error;
    target_ = fs::weakly_canonical(path, error);
    if (error) target_ = path;
    overwrite_ = overwrite;
    ISOTICK_TRY(check_target());

    // Nor may it replace a device.
    if (fs::exists(target_, error) && type_of(target_) != fs::file_type::regular) {
      return open(target_, SystemFile::Mode::Append);
    }

    const fs::path draft = unused_name_in(target_.parent_path());
    using Mode = SystemFile::Mode;
    ISOTICK_TRY(open(draft, readers == Readers::OnlyUser ? Mode::Private : Mode::Create));
    draft_ = draft;
    return {};
  }

  [[nodiscard]] std::string name() const override { return name_; }

  Result<std::uint64_t> size() const override {
    const std::int64_t size = file_.size();
    if (size < 0) return failure("cannot be read");
    return static_cast<std::uint64_t>(size);
  }

  Result<std::size_t> read(std::uint64_t offset, std::span<std::uint8_t> into) const override {
    std::size_t done = 0;
    while (done < into.size()) {
      const std::int64_t count = file_.read(offset + done, into.subspan(done));
      if (count == 0) break;
      if (count < 0 && errno != EINTR) return failure("cannot be read");
      if (count > 0) done += static_cast<std::size_t>(count);
    }
    return done;
  }

  Result<> append(ByteView bytes) override {
    while (!bytes.empty()) {
      const std::int64_t count = file_.append(bytes);
      if (count < 0 && errno != EINTR) return failure("cannot be written");
      if (count > 0) bytes = bytes.subspan(static_cast<std::size_t>(count));
    }
    return {};
  }

  Result<> truncate(std::uint64_t size) override {
    return file_.truncate(size) ? Result<>{} : failure("cannot be shortened");
  }

  Result<> sync() override { return file_.sync() ? Result<>{} : failure("cannot be written"); }

  Result<> publish() override {
    if (draft_.empty()) return {};
    ISOTICK_TRY(check_target());

    // Or a power cut could leave neither the old file nor the new.
    if (type_of(target_) == fs::file_type::regular) ISOTICK_TRY(sync());

    if (!file_.rename(draft_, target_)) return failure("cannot be created");
    draft_.clear();
    return {};
  }

 private:
  [[nodiscard]] Error failure(std::string_view what, Fault fault = Fault::Io) const {
    const std::string cause = std::generic_category().message(errno);
    return {fmt::format("{}: {}: {}", name_, what, cause), fault};
  }

  Result<> check_target() const {
    if (target_.empty()) return Error{"a file's name may not be empty"};
    if (type_of(target_) == fs::file_type::directory) return Error{name_ + ": is a folder"};

    std::error_code ignored;
    if (!fs::exists(target_, ignored)) return {};
    if (overwrite_ == Overwrite::Refuse) {
      return Error{name_ + ": exists already; choose another name, or give --force to replace it"};
    }

    SystemFile old;
    if (type_of(target_) == fs::file_type::regular && old.open(target_, SystemFile::Mode::Read) &&
        !old.claim()) {
      return Error{name_ + ": is being written by another process"};
    }
    return {};
  }

  std::string name_;
  SystemFile file_;
  fs::path draft_;
  fs::path target_;
  Overwrite overwrite_ = Overwrite::Refuse;
};

Result<SharedStorage> open_storage(const std::string& name, const fs::path& path,
                                   SystemFile::Mode mode) {
  auto file = std::make_shared<FileStorage>(name);
  ISOTICK_TRY(file->open(path, mode));
  return SharedStorage{std::move(file)};
}

}  // namespace

Result<SharedStorage> open_file(const std::string& path) {
  return open_storage(path, native_path(path), SystemFile::Mode::Read);
}

Result<SharedStorage> reopen_file(const std::string& path) {
  return open_storage(path, native_path(path), SystemFile::Mode::Append);
}

Result<SharedStorage> create_file(const std::string& path, Overwrite overwrite, Readers readers) {
  auto file = std::make_shared<FileStorage>(path);
  ISOTICK_TRY(file->create(native_path(path), overwrite, readers));
  return SharedStorage{std::move(file)};
}

Result<SharedStorage> temporary_file() {
  std::error_code error;
  const fs::path folder = fs::temp_directory_path(error);
  if (error) return Error{"there is no folder for temporary files: " + error.message(), Fault::Io};
  return open_storage("a temporary file", unused_name_in(folder), SystemFile::Mode::Scratch);
}

}  // namespace isotick::replay
