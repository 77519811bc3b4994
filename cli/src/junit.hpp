#pragma once

#include <span>
#include <string>

#include "batch.hpp"

namespace isotick::cli {

struct TestCase {
  std::string name;
  double seconds = 0;
  FileResult result;
};

/// A desync is a failure, and any other fault an error.
[[nodiscard]] std::string junit_xml(const std::string& suite, std::span<const TestCase> cases);

}  // namespace isotick::cli
