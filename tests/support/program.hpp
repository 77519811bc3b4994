#pragma once

// Runs a built program as a user would, from a shell in a scratch folder.

#include <cstdlib>
#include <string>

#include <sys/wait.h>

#include "support/scratch_folder.hpp"

namespace isotick::test {

struct Ran {
  int exit_code = 0;
  std::string out;
  std::string err;

  [[nodiscard]] std::string last_line() const {
    const std::string lines = out.substr(0, out.size() - 1);
    return lines.substr(lines.rfind('\n') + 1);
  }

  /// The text of a number or a string in the closing line of JSON, or nothing.
  [[nodiscard]] std::string key(const std::string& name) const {
    const std::string line = last_line();
    const std::size_t found = line.find('"' + name + "\":");
    if (found == std::string::npos) return {};

    const std::size_t start = line.find_first_not_of('"', found + name.size() + 3);
    return line.substr(start, line.find_first_of("\",}", start) - start);
  }
};

class Shell : public toy::ScratchFolder {
 public:
  [[nodiscard]] bool has(const std::string& name) const {
    return std::filesystem::exists(path(name));
  }

  /// `isotick` and the examples are on the path.
  Ran operator()(const std::string& line) const {
    const std::string script = "cd '" + path() + "' && PATH='" ISOTICK_PROGRAMS "':$PATH";
    const int status = std::system((script + " && { " + line + "; } >.out 2>.err").c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read(".out"), read(".err")};
  }
};

}  // namespace isotick::test
