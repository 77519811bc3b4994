#include "tcp/keys_file.hpp"

#include <filesystem>

#include <isotick/core/text.hpp>

namespace isotick::tcp {
namespace {

constexpr std::size_t size_to_start_afresh = std::size_t{4} << 20;

}  // namespace

Result<std::optional<Keys>> KeysFile::read(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::exists(std::u8string(path.begin(), path.end()), ignored)) {
    return std::optional<Keys>{};
  }

  const Result<replay::SharedStorage> file = replay::open_file(path);
  if (!file) return file.error();
  const Result<Bytes> bytes = replay::read_all(**file);
  if (!bytes) return bytes.error();

  ByteView last;
  for (ByteReader in{*bytes}; !in.rest().empty();) {
    const Hash checksum{in.take<std::uint64_t>()};
    const ByteView entry = in.take_bytes(in.take_count());
    if (!in.failed() && hash_bytes(entry) == checksum) last = entry;
  }

  std::optional<Keys> keys = decode<Keys>(last);
  if (keys) return keys;
  return Error{printable(path) + ": is damaged; move it away to go on with new invites"};
}

Result<KeysFile> KeysFile::create(const std::string& path, replay::Overwrite overwrite) {
  Result<replay::SharedStorage> file = create_file(path, overwrite, replay::Readers::OnlyUser);
  if (!file) return file.error();
  return KeysFile{path, std::move(*file)};
}

Result<> KeysFile::write(const Keys& keys) {
  if (size_ > size_to_start_afresh) {
    file_.reset();
    Result<KeysFile> fresh = create(path_, replay::Overwrite::Allow);
    if (!fresh) return fresh.error();
    *this = std::move(*fresh);
  }

  const Bytes entry = encode(keys);
  Bytes record;
  ByteWriter out{record};
  out.put(static_cast<std::uint64_t>(hash_bytes(entry)));
  out.put(static_cast<std::uint32_t>(entry.size()));
  out.put_bytes(entry);

  ISOTICK_TRY(file_->append(record));
  size_ += record.size();
  return file_->publish();
}

}  // namespace isotick::tcp
