#pragma once

#include <string>

#include <isotick/core/hash.hpp>
#include <isotick/core/result.hpp>

namespace isotick::testkit {

[[nodiscard]] bool test_has_failed();

/// Fails the running test. With no framework, prints the message and aborts.
void fail_test(const std::string& message);

/// A file named after the running test and `hash`. An empty `folder` is the temporary one.
[[nodiscard]] std::string replay_path(const std::string& folder, Hash hash);

/// Writes a failing test's replay, and prints where it is or why it is not.
void leave_replay(const std::string& path, const Result<Bytes>& replay);

/// A new folder, named as `replay_path` names a file. It is removed at the end unless it is kept.
class EvidenceFolder {
 public:
  explicit EvidenceFolder(const std::string& parent);
  EvidenceFolder(const EvidenceFolder&) = delete;
  EvidenceFolder& operator=(const EvidenceFolder&) = delete;
  ~EvidenceFolder();

  [[nodiscard]] const std::string& path() const { return path_; }

  /// Prints, once, where the replay of that name in it is.
  void keep(const std::string& replay_name);

 private:
  std::string path_;
  bool is_kept_ = false;
};

}  // namespace isotick::testkit
