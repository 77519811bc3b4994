#include "player_key.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/core.h>

#include <isotick/core/text.hpp>

#include "paths.hpp"

namespace isotick::cli {
namespace {

constexpr int max_keys_for_a_purpose = 512;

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
  return key;
}

Result<PlayerKey> claim_usual_key(const std::string& purpose) {
  const Result<std::filesystem::path> folder = key_folder();
  if (!folder) return folder.error();

  const std::string stem = to_utf8(*folder / to_string(hash_bytes(bytes_of(purpose))));
  for (int number = 1;; ++number) {
    Result<PlayerKey> key = claim_key_file(fmt::format("{}-{}.key", stem, number));
    if (key || key.error().fault == Fault::Io || number == max_keys_for_a_purpose) return key;
  }
}

}  // namespace isotick::cli
