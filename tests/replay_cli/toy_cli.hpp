#pragma once

#include <cstdlib>
#include <string>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <sys/wait.h>

#include "support/scratch_folder.hpp"

namespace isotick::toy {

using testing::HasSubstr;

struct Ran {
  int exit_code = 0;
  std::string out;
  std::string errors;

  /// The output, which is one line under `--json`.
  [[nodiscard]] nlohmann::json json() const { return nlohmann::json::parse(out); }
};

/// Runs the toy program in a folder that holds `match.toml`: 40 ticks, with a bot and one order.
class ToyCli : public testing::Test {
 protected:
  ToyCli() { folder.write("match.toml", "seed 7 ticks 40 bot 1 add 20 5"); }

  Ran toy(const std::string& arguments, const std::string& bug = "") const {
    const std::string command = "cd '" + folder.path() + "' && TOY_BUG=" + bug +
                                " '" TOY_PROGRAM "' " + arguments + " >'" + logs_.path("out") +
                                "' 2>'" + logs_.path("errors") + "'";
    const int status = std::system(command.c_str());
    return {WEXITSTATUS(status), logs_.read("out"), logs_.read("errors")};
  }

  /// Gives the final hash.
  std::string record(const std::string& name, const std::string& bug = "") const {
    return toy("run match.toml --json --record " + name, bug).json().at("hash");
  }

  ScratchFolder folder;

 private:
  ScratchFolder logs_;
};

}  // namespace isotick::toy
