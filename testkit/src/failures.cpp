#include "failures.hpp"

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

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
  std::string name = framework_in_use.test_name != nullptr ? framework_in_use.test_name() : "";
  if (name.empty()) name = "playtest";

  const auto is_unsafe = [](unsigned char letter) {
    return !std::isalnum(letter) && letter != '.';
  };
  std::replace_if(name.begin(), name.end(), is_unsafe, '_');

  return (folder.empty() ? temporary_folder() : folder) + "/" + name + "-" + to_string(hash) +
         ".replay";
}

void leave_replay(const std::string& path, const Result<Bytes>& replay) {
  const Result<> written =
      replay ? replay::write_file(path, *replay, replay::Overwrite::Allow) : replay.error();

  if (written) {
    std::fprintf(stderr, "The replay of this test is %s\n", path.c_str());
  } else {
    std::fprintf(stderr, "This test left no replay: %s\n", written.error().message.c_str());
  }
}

}  // namespace isotick::testkit
