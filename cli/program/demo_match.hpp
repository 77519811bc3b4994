#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include <isotick/cli/subcommand.hpp>
#include <isotick/replay/replay.hpp>

#include "child_process.hpp"

namespace isotick::cli {

/// The demo's four processes, and the folder that they write to.
class DemoMatch {
 public:
  static constexpr Tick ticks = 3000;
  static constexpr Tick drill_tick = 1000;
  static constexpr int workers_each = 20;

  /// The host, and then its peers.
  static constexpr std::array<const char*, 4> names{"host", "alder", "birch", "cedar"};
  static constexpr std::size_t drilled_peer = 2;

  struct Options {
    std::optional<std::string> map;
    std::optional<std::string> folder;  ///< By default, a new temporary one.
    bool drills = false;
    bool force = false;
  };

  /// Writes the scenario. A bad map, or a file in the way, is refused before anything is written.
  static Result<DemoMatch> prepare(const Options& options);

  /// Returns once all four have ended.
  Result<> play(Console& console);

  /// Such as `file_of(0, ".replay")`.
  [[nodiscard]] std::string file_of(std::size_t process, const char* ending) const;

  /// The desync reports of this run, where an earlier one's may lie in the same folder.
  [[nodiscard]] std::vector<std::string> find_reports() const;

 private:
  DemoMatch(std::string folder, bool drills) : folder_{std::move(folder)}, drills_{drills} {}

  [[nodiscard]] std::string file(const std::string& name) const;
  Result<> clear_outputs(const Options& options) const;
  [[nodiscard]] std::vector<std::string> arguments_of(std::size_t process) const;
  Result<> start(std::size_t process);
  Result<std::size_t> look_in();
  void show_progress(Console& console);

  std::string folder_;
  bool drills_;
  std::vector<ChildProcess> processes_;
  std::optional<replay::Replay> followed_;
};

}  // namespace isotick::cli
