#include "failures.hpp"

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <utility>

#include <isotick/replay/storage.hpp>
#include <isotick/testkit/framework.hpp>

namespace isotick::testkit {
namespace {

constinit Framework framework_in_use;

std::string temporary_folder() {
  std::error_code ignored;
  const std::u8string folder = std::filesystem::temp_directory_path(ignored).u8string();
  return folder.empty() ? "." : std::string{folder.begin(), folder.end()};
}

std::filesystem::path native_path(const std::string& utf8) {
  return std::u8string{utf8.begin(), utf8.end()};
}

std::string named_after_test(const std::string& folder) {
  std::string name = framework_in_use.test_name != nullptr ? framework_in_use.test_name() : "";
  if (name.empty()) name = "playtest";

  const auto is_unsafe = [](unsigned char letter) {
    return !std::isalnum(letter) && letter != '.';
  };
  std::replace_if(name.begin(), name.end(), is_unsafe, '_');

  std::error_code reported_on_writing;
  if (!folder.empty()) {
    std::filesystem::create_directories(native_path(folder), reported_on_writing);
  }
  return (folder.empty() ? temporary_folder() : folder) + "/" + name;
}

void print_replay_path(const std::string& path) {
  std::fprintf(stderr, "The replay of this test is %s\n", path.c_str());
}

}  // namespace

bool use_framework(Framework framework) {
  framework_in_use = framework;
  return true;
}

bool test_has_failed() {
  return framework_in_use.has_failed != nullptr && framework_in_use.has_failed();
}

void fail_test(const std::string& message) {
  if (framework_in_use.fail != nullptr) return framework_in_use.fail(message);

  std::fprintf(stderr, "%s\n", message.c_str());
  std::abort();
}

std::string replay_path(const std::string& folder, Hash hash) {
  return named_after_test(folder) + "-" + to_string(hash) + ".replay";
}

void leave_replay(const std::string& path, const Result<Bytes>& replay) {
  const Result<> written =
      replay ? replay::write_file(path, *replay, replay::Overwrite::Allow) : replay.error();

  if (written) {
    print_replay_path(path);
  } else {
    std::fprintf(stderr, "This test left no replay: %s\n", written.error().message.c_str());
  }
}

EvidenceFolder::EvidenceFolder(const std::string& parent) {
  const std::string stem = named_after_test(parent) + "-";

  std::error_code error;
  for (std::uint32_t number = 1;; ++number) {
    path_ = stem + std::to_string(number);
    if (std::filesystem::create_directory(native_path(path_), error)) return;
    ISOTICK_ASSERT(!error, path_ + ": " + error.message());
  }
}

EvidenceFolder::~EvidenceFolder() {
  std::error_code ignored;
  if (!is_kept_) std::filesystem::remove_all(native_path(path_), ignored);
}

void EvidenceFolder::keep(const std::string& replay_name) {
  if (!std::exchange(is_kept_, true)) print_replay_path(path_ + "/" + replay_name);
}

}  // namespace isotick::testkit
