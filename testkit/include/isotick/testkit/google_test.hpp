#pragma once

// Include this in a GoogleTest program. A playtest's checks then fail the running test, and a test
// that fails for any cause leaves a replay. Nothing else in the test kit knows GoogleTest.

#include <gtest/gtest.h>

#include <isotick/testkit/framework.hpp>
#include <isotick/testkit/playtest.hpp>

namespace isotick::testkit {

inline const bool uses_google_test = use_framework({
    .fail = [](const std::string& message) { ADD_FAILURE() << message; },
    .has_failed = [] { return testing::Test::HasFailure(); },
    .test_name =
        [] {
          const testing::TestInfo* test = testing::UnitTest::GetInstance()->current_test_info();
          return test != nullptr ? std::string{test->test_suite_name()} + "." + test->name() : "";
        },
});

}  // namespace isotick::testkit

namespace isotick::terrain {

inline void PrintTo(Tile tile, std::ostream* out) {
  *out << to_string(tile);
}

}  // namespace isotick::terrain
