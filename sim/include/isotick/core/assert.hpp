#pragma once

#include <string_view>

namespace isotick {

/// Prints the place and the message to standard error, and aborts.
[[noreturn]] void fail_assertion(const char* file, int line, std::string_view message);

}  // namespace isotick

/// Stops the program if an invariant is broken, in every build. `message` is evaluated only then.
#define ISOTICK_ASSERT(condition, message) \
  ((condition) ? void() : ::isotick::fail_assertion(__FILE__, __LINE__, message))
