#pragma once

// The isotick program, as real processes on loopback. Tests wait for what they can see, and their
// time limits only keep a failure from hanging.

#include <csignal>
#include <cstdlib>
#include <thread>

#include <gmock/gmock.h>

#include <isotick/replay/replay.hpp>

#include "child_process.hpp"
#include "support/scratch_folder.hpp"

namespace isotick::toy {

using testing::HasSubstr;
using testing::Not;
using Words = std::vector<std::string>;

inline Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

inline bool eventually(const std::function<bool()>& holds) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::seconds{100};
  while (!holds()) {
    if (std::chrono::steady_clock::now() > end) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds{5});
  }
  return true;
}

struct Running {
  cli::ChildProcess process;
  std::string output_path;

  /// Standard output and error, so far.
  [[nodiscard]] std::string output() const {
    std::ifstream in{output_path};
    return {std::istreambuf_iterator<char>{in}, {}};
  }

  [[nodiscard]] bool says(const std::string& words) const {
    return eventually([&] { return output().find(words) != std::string::npos; });
  }

  /// -1 if it does not end.
  int exit_code() {
    eventually([&] { return process.exit_code().has_value(); });
    return process.exit_code().value_or(-1);
  }

  int end_with(int signal) {
    process.signal(signal);
    return exit_code();
  }

  /// A number or a string of the closing JSON, as text.
  std::string result(const std::string& key) {
    exit_code();
    const std::string text = output();
    const std::size_t place = text.rfind('"' + key + "\":");
    if (place == std::string::npos) return "no " + key + " in " + text;

    const std::size_t first = text.find_first_not_of(" \"", place + key.size() + 3);
    return text.substr(first, text.find_first_of("\",}", first) - first);
  }
};

class Processes : public testing::Test {
 protected:
  Processes() {
    setenv("XDG_STATE_HOME", folder.path("state").c_str(), 1);
    setenv("TMPDIR", folder.path().c_str(), 1);
  }

  ~Processes() override { unsetenv("TMPDIR"); }

  Running start_program(const Words& words) {
    const std::string output = folder.path("output-" + std::to_string(++started_));
    return {*cli::ChildProcess::start(words, output), output};
  }

  Running start(const Words& words) {
    return start_program(Words{ISOTICK_PROGRAM} + words + Words{"--json"});
  }

  [[nodiscard]] Words host_flags() const { return {"--tick-rate", "500", "--invite-file", invite}; }

  Running host(const Words& more = {}) {
    Running running = start(Words{"host", scenario, "--record", record} + host_flags() + more);
    EXPECT_TRUE(eventually([&] { return std::filesystem::exists(invite); }));
    return running;
  }

  Running join(const std::string& name, const Words& more = {}) {
    return start(Words{"join", "--invite-file", invite, "--bot", "--name", name} + more);
  }

  [[nodiscard]] Tick recorded_tick() const {
    const Result<replay::Replay> replay = replay::Replay::open(record);
    return replay ? replay->last_tick() : 0;
  }

  [[nodiscard]] bool plays_on(Tick ticks = 100) const {
    const Tick from = recorded_tick();
    return eventually([&] { return recorded_tick() >= from + ticks; });
  }

  void expect_clean_end(Running& the_host, const std::vector<Running*>& peers) {
    EXPECT_EQ(the_host.end_with(SIGTERM), 0) << the_host.output();
    for (Running* peer : peers) {
      EXPECT_EQ(peer->exit_code(), 0) << peer->output();
      EXPECT_EQ(peer->result("hash"), the_host.result("hash"));
    }
    EXPECT_EQ(start({"verify", record}).result("hash"), the_host.result("hash"));
  }

  ScratchFolder folder;
  const std::string record = folder.path("match.replay");
  const std::string invite = folder.path("invite");
  const std::string scenario = folder.write("match.toml",
                                            "[terrain]\nsize = [32, 32, 8]\n"
                                            "[[worker]]\ncount = 3\n"
                                            "[[worker]]\ncount = 3\nowner = 1\n");

 private:
  int started_ = 0;
};

}  // namespace isotick::toy
