#pragma once

// A colony's ticks, each timed with the hash of the state after it. Bots think outside the tick.

#include <memory>
#include <string>
#include <vector>

#include <isotick/replay/driver.hpp>
#include <isotick/world/world.hpp>

namespace isotick::bench {

struct TickTimes {
  std::vector<double> seconds;  ///< Ascending.
  double hashing_seconds = 0;

  [[nodiscard]] double total() const;
  [[nodiscard]] double mean() const { return total() / static_cast<double>(seconds.size()); }
  [[nodiscard]] double p99() const { return seconds[seconds.size() * 99 / 100]; }
  [[nodiscard]] double worst() const { return seconds.back(); }
};

class TimedMatch {
 public:
  /// `text` is a scenario of the stock colony.
  explicit TimedMatch(const std::string& text, unsigned threads = 1);

  /// Plays owner 0, beside the scenario's own bots.
  void add_bot(std::unique_ptr<Bot> bot) { bot_ = std::move(bot); }

  TickTimes play(Tick ticks);

  [[nodiscard]] const World& world() const { return World::of(replica_->simulation()); }

  /// The most that this process has held since the match was made, beyond what it held then.
  [[nodiscard]] double peak_megabytes() const;

 private:
  double megabytes_before_;
  replay::ScenarioDriver driver_;
  std::unique_ptr<Bot> bot_;
  std::optional<replay::Replica> replica_;
};

/// A scenario's tables for generated terrain, and workers that are shared out among some bots.
[[nodiscard]] std::string busy_colony(std::string_view size, int workers, int bots);

/// The text of colony-10k.toml.
[[nodiscard]] std::string headline_colony();

}  // namespace isotick::bench
