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

}  // namespace isotick::testkit
