#include <cstdio>
#include <cstdlib>

#include <fmt/core.h>

#include <isotick/core/assert.hpp>

namespace isotick {

void fail_assertion(const char* file, int line, std::string_view message) {
  const std::string_view path{file};
  fmt::print(stderr, "isotick: {} ({}:{})\n", message, path.substr(path.find_last_of("/\\") + 1),
             line);
  std::abort();
}

}  // namespace isotick
