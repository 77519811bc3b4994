#pragma once

#include <cstdint>
#include <deque>
#include <string>

#include <isotick/core/picture.hpp>
#include <isotick/core/simulation.hpp>

namespace isotick::cli::view {

/// What has happened lately, in bounded memory, however many ticks a tab has missed.
class News {
 public:
  static constexpr std::size_t max_lines = 50;
  static constexpr std::size_t max_guard_hits = 256;

  /// Takes in the signals of the step that the simulation has just made.
  void hear(const Simulation& simulation, std::optional<Owner> own);

  void add_line(const std::string& kind, const std::string& text);

  /// After a jump to another tick.
  void forget_guard_hits() { guard_hits_.clear(); }

  [[nodiscard]] std::uint64_t alert_count() const { return alert_count_; }

  /// How many alerts have come after the first `known`, and the last one.
  [[nodiscard]] Value alerts(std::uint64_t known) const;

  /// Each with a number, so that a tab can tell which are new to it.
  [[nodiscard]] Value lines() const;

  [[nodiscard]] Value guard_hits() const;

 private:
  std::vector<Signal> signals_;
  std::uint64_t alert_count_ = 0;
  Signal last_alert_;
  std::uint64_t line_count_ = 0;
  std::deque<Value> lines_;
  std::deque<MapPoint> guard_hits_;
};

}  // namespace isotick::cli::view
