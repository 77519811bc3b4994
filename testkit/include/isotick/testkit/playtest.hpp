#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <isotick/jobs/board.hpp>
#include <isotick/terrain/grid.hpp>
#include <isotick/world/rules.hpp>

namespace isotick::testkit {

struct PlaytestOptions {
  std::uint64_t seed = 0;

  /// The checks run on every tick that this divides. Raise it for a large world.
  Tick check_interval = 1;

  /// Fails a tick in which items come or go without an `ItemProduced` or an `ItemUsed`. Turn it
  /// off for a game whose own systems spawn or destroy items without those events.
  bool conserves_items = true;

  /// Keeps every event for `Playtest::events`. Turn it off for a long run of a large world.
  bool keeps_events = true;

  /// Where a failing test leaves its replay. By default, the system's temporary folder.
  std::string replay_folder;
};

/// One world under any `Rules`, with no network and no clock.
///
/// After every tick it checks the rules' invariants, that a full rehash gives the same hash, and
/// that a twin loaded from a save of the tick before reaches that hash too. The first check that
/// fails also fails the test, and no further tick runs.
class Playtest {
 public:
  /// For rules that build their own first state.
  explicit Playtest(const Rules& rules, const PlaytestOptions& options = {});

  /// An empty world on a map, in rows of map characters. A blank line starts the next level up, and
  /// spaces around a row are ignored.
  Playtest(const Rules& rules, std::string_view map, const PlaytestOptions& options = {});
  Playtest(const Rules& rules, terrain::Grid map, const PlaytestOptions& options = {});

  /// With its timed orders and its bots. `rules` must have read it.
  Playtest(const Rules& rules, Scenario scenario, const PlaytestOptions& options = {});

  Playtest(const Playtest&) = delete;
  Playtest& operator=(const Playtest&) = delete;

  /// If the test has failed, leaves a replay and prints its path.
  ~Playtest();

  /// A test may change the world between ticks. The replay then goes on from a keyframe.
  [[nodiscard]] World& world();
  [[nodiscard]] const World& world() const;

  [[nodiscard]] Tick tick() const { return world().tick(); }

  /// Gives an order, which the next tick applies.
  void order(Order order, Owner owner = {});

  template <detail::HasFields T>
  void order(const T& command, Owner owner = {}) {
    order(world().rules().order(command), owner);
  }

  /// Has the rules' bot play for `owner`, with each of its orders applied `delay` ticks late.
  void add_bot(Owner owner = {}, Tick delay = 0);

  void run(Tick ticks = 1);

  /// Asks `done` now and after each tick. False if it still says no after `most_ticks`.
  [[nodiscard]] bool run_until(const std::function<bool()>& done, Tick most_ticks = 5000);

  /// The events of all ticks so far that were registered under `name`, oldest first.
  [[nodiscard]] std::vector<Event> events(std::string_view name) const;

  /// A list that gains each `T` from the next tick on, for as long as this playtest lives.
  template <class T>
  [[nodiscard]] const std::vector<T>& record() {
    auto list = std::make_shared<std::vector<T>>();
    after_each_tick([list](const World& world) {
      for (const T& event : world.events<T>()) list->push_back(event);
    });
    return *list;
  }

  void after_each_tick(std::function<void(const World&)> watch);

  /// Writes the replay of all that has run so far, over any file that is there.
  Result<> save_replay(const std::string& path);

  // The rest are for rules with the job system.

  Entity add_worker(terrain::Tile at, Owner owner = {});

  /// Fails the test unless the board holds exactly one job.
  [[nodiscard]] jobs::Job only_job();

  /// Wherever they are. Fails the test if there is no such kind.
  [[nodiscard]] std::uint32_t count_items(std::string_view kind);

 private:
  class Match;

  void fail(const std::string& message);

  std::unique_ptr<Match> match_;
};

}  // namespace isotick::testkit
