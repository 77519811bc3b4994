#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <isotick/replay/diff.hpp>

namespace isotick::replay {

/// A way of playing the same commands that must give the same hashes. One bug can upset several,
/// and then the one listed first here says most about it.
enum class Twin : std::uint8_t {
  FreshProcess,
  FullRehash,
  DroppedCaches,
  Threads,
  Queries,
  SaveAndLoad,
};

/// Such as "dropped_caches".
[[nodiscard]] std::string_view to_string(Twin twin);

/// The kinds of bug that it catches, in words.
[[nodiscard]] std::string_view caught_by(Twin twin);

/// Makes a scenario afresh. It is called for each twin, on any thread.
using ScenarioSource = std::function<Result<Scenario>()>;

/// What the twins must agree with.
struct Reference {
  Replay replay;
  ScenarioSource scenario;  ///< Twins start from it if there is one, and else from a keyframe.
  std::vector<std::string> scenario_files;
};

/// Plays a scenario plainly into empty storage, for `ticks` or else its own length. Its bots look
/// at a second copy of the state, so that they cannot disturb the first.
Result<Reference> record_reference(const Game& game, ScenarioSource scenario,
                                   std::optional<Tick> ticks, const SharedStorage& storage);

/// A twin's state at the first tick at which it disagrees, or nothing if it never does.
using TwinOutcome = Result<std::optional<Keyframe>>;

struct CheckOptions {
  std::optional<Tick> last_tick;

  /// The mean ticks between two reloads, or two drops of the caches. By default it grows with the
  /// size of the state.
  std::optional<Tick> interval;

  ParallelFor parallel_for;  ///< Runs the twins side by side.
  ParallelFor twin_threads;  ///< Lent to `Twin::Threads`, which also reverses the order of work.

  /// Calls `run_twin` in another process. A `Fault::Desync` says that the process crashed.
  std::function<TwinOutcome()> fresh_process;
};

struct TwinResult {
  Twin twin{};
  std::string skipped;  ///< Why it could not run, if it could not.
  bool disagrees = false;
  std::optional<Tick> bad_tick;  ///< Not known of a process that crashed.
};

struct CheckResult {
  Tick last_tick = 0;
  std::vector<TwinResult> twins;  ///< One of each, in order.
  std::optional<Twin> finder;     ///< The first that disagrees.
  Divergence divergence;          ///< The finder's, with the reference as A.
};

/// Hunts for non-determinism. Other rules and damage are errors.
Result<CheckResult> check(const Game& game, const Reference& reference,
                          const CheckOptions& options);

/// Plays one twin in this process.
TwinOutcome run_twin(const Game& game, const Reference& reference, Twin twin,
                     const CheckOptions& options);

}  // namespace isotick::replay
