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

/// Whether two paths name one file, or will once it is made.
[[nodiscard]] inline bool is_same_file(const std::string& a, const std::string& b) {
  std::error_code ignored;
  const auto resolved = [&](const std::string& path) {
    return weakly_canonical(absolute(to_path(path), ignored), ignored);
  };
  return std::filesystem::equivalent(to_path(a), to_path(b), ignored) || resolved(a) == resolved(b);
}

}  // namespace isotick::cli
