#pragma once

#include <chrono>
#include <memory>

#include <isotick/cli/subcommand.hpp>
#include <isotick/net/session.hpp>
#include <isotick/replay/replay.hpp>

#include "view/news.hpp"
#include "view/wishes.hpp"

namespace isotick::cli::view {

using net::Time;

/// What is being viewed: a replay or a match. All its tabs see the same tick.
class Source {
 public:
  /// Changes whenever the state does.
  struct Version {
    std::uint64_t jumps = 0;  ///< The times that the simulation was replaced.
    Tick tick = 0;

    bool operator==(const Version&) const = default;
  };

  virtual ~Source() = default;

  /// Does the work that is due, and says how long it can rest.
  virtual Time poll(Time now) = 0;

  /// Null until there is one, and during a seek.
  [[nodiscard]] virtual const Simulation* simulation() const = 0;
  [[nodiscard]] virtual Version version() const = 0;
  [[nodiscard]] virtual bool is_playing() const = 0;

  /// The page's `clock`, for every update.
  [[nodiscard]] virtual Value clock() const = 0;

  /// The parts that change slowly, such as `players`, by name.
  [[nodiscard]] virtual Value::Record details() const = 0;

  /// Called as each tab opens.
  virtual void welcome() {}

  virtual void steer(const Steer& wish) = 0;
  virtual Result<> submit(Order order) = 0;
  virtual void chat(const std::string& /*text*/) {}

  /// An error that leaves nothing to view.
  [[nodiscard]] virtual std::optional<Error> failure() const { return std::nullopt; }

  /// Ends a match and its recording.
  virtual Report finish() = 0;

  News news;
};

/// For a replay, a save or a desync report. The game must outlive it.
Result<std::unique_ptr<Source>> replay_source(const Game& game, replay::Replay replay);

/// A match that `waits_for_tab` starts when the first one opens. The console must outlive it.
[[nodiscard]] std::unique_ptr<Source> match_source(net::Session session, std::string title,
                                                   bool waits_for_tab, Console& console);

}  // namespace isotick::cli::view
