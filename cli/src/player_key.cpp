#include "player_key.hpp"

#include <chrono>
#include <cstdlib>

#include <fmt/core.h>

#include <isotick/core/text.hpp>

#include "paths.hpp"

namespace isotick::cli {
namespace {

constexpr int max_keys_for_a_purpose = 512;
constexpr std::chrono::days unused_key_life{90};

Result<std::filesystem::path> key_folder() {
  const std::pair<const char*, const char*> homes[] = {
      {"XDG_STATE_HOME", "isotick"}, {"HOME", ".local/state/isotick"}, {"LOCALAPPDATA", "isotick"}};

  for (const auto& [variable, below] : homes) {
    const char* home = std::getenv(variable);
    if (home == nullptr || *home == '\0') continue;

    std::filesystem::path folder = to_path(home) / below;
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (!error) return folder;
    return Error{printable(to_utf8(folder)) + ": " + error.message(), Fault::Io};
  }
  return Error{"neither XDG_STATE_HOME nor HOME is set"};
}

Result<PlayerKey> claim_first_free(const std::filesystem::path& stem) {
  for (int number = 1;; ++number) {
    Result<PlayerKey> key = claim_key_file(fmt::format("{}-{}.key", to_utf8(stem), number));
    if (key || key.error().fault == Fault::Io || number == max_keys_for_a_purpose) return key;
  }
}

/// Whether `claim_usual_key` would give a file this name. Users may keep their own keys there too.
bool is_usual_key(const std::filesystem::path& path) {
  const std::string stem = to_utf8(path.stem());
  return path.extension() == ".key" && stem.find_first_not_of("0123456789abcdef") == 16 &&
         stem[16] == '-';
}

// Each new invite makes a key, and nothing says when its match is over for good.
void remove_unused_keys(const std::filesystem::path& folder) {
  const auto oldest = std::filesystem::file_time_type::clock::now() - unused_key_life;

  std::error_code error;
  std::error_code ignored;
  for (std::filesystem::directory_iterator entry{folder, error}, end; entry != end;
       entry.increment(error)) {
    if (!is_usual_key(entry->path()) || entry->last_write_time(ignored) >= oldest) continue;

    const bool is_held = !replay::reopen_file(to_utf8(entry->path()));
    if (!is_held) std::filesystem::remove(entry->path(), ignored);
  }
}

}  // namespace

Result<PlayerKey> claim_key_file(const std::string& path) {
  const Result<> made =
      write_file(path, net::random_secret(), replay::Overwrite::Refuse, replay::Readers::OnlyUser);
  if (!made && !path_exists(path)) return made.error();

  const Result<replay::SharedStorage> file = replay::reopen_file(path);
  if (!file) return file.error();

  PlayerKey key{.file = *file};
  const Result<std::uint64_t> size = key.file->size();
  if (!size || *size != key.secret.size()) {
    return Error{printable(path) + ": is not a player's key; name a new file to make one"};
  }

  ISOTICK_TRY(key.file->read(0, key.secret));

  std::error_code ignored;
  last_write_time(to_path(path), std::filesystem::file_time_type::clock::now(), ignored);
  return key;
}

Result<PlayerKey> claim_usual_key(const std::string& purpose) {
  const Result<std::filesystem::path> folder = key_folder();
  if (!folder) return folder.error();

  Result<PlayerKey> key = claim_first_free(*folder / to_string(hash_bytes(bytes_of(purpose))));
  remove_unused_keys(*folder);
  return key;
}

}  // namespace isotick::cli
