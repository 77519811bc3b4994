#pragma once

#include <filesystem>
#include <string>
#include <system_error>

namespace isotick::cli {

[[nodiscard]] inline std::filesystem::path to_path(const std::string& utf8) {
  return std::u8string(utf8.begin(), utf8.end());
}

[[nodiscard]] inline std::string to_utf8(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

[[nodiscard]] inline bool path_exists(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::exists(to_path(path), ignored);
}

/// Where a file is, or would be made, even through a link to one that is not there yet.
[[nodiscard]] inline std::filesystem::path resolved_path(const std::string& utf8) {
  constexpr int max_links = 40;

  std::error_code error;
  std::filesystem::path path = absolute(to_path(utf8), error);
  for (int links = 0; links < max_links && is_symlink(symlink_status(path, error)); ++links) {
    path = path.parent_path() / read_symlink(path, error);
  }

  const std::filesystem::path whole = weakly_canonical(path, error);
  return error ? path : whole;
}

/// Whether two paths name one file, or will once it is made.
[[nodiscard]] inline bool is_same_file(const std::string& a, const std::string& b) {
  std::error_code ignored;
  return std::filesystem::equivalent(to_path(a), to_path(b), ignored) ||
         resolved_path(a) == resolved_path(b);
}

}  // namespace isotick::cli
