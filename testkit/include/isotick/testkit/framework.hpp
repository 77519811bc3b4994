#pragma once

#include <string>

namespace isotick::testkit {

/// How the test kit talks to a test framework. <isotick/testkit/google_test.hpp> sets one up.
/// Without one, a check that fails leaves its replay, prints why and aborts.
struct Framework {
  void (*fail)(const std::string& message) = nullptr;  ///< Fails the running test, and returns.
  bool (*has_failed)() = nullptr;                      ///< Whether it has failed, for any cause.
  std::string (*test_name)() = nullptr;                ///< For naming its replay.
};

/// Call it before any test runs. Returns true, so that it can initialise a global.
bool use_framework(Framework framework);

}  // namespace isotick::testkit
