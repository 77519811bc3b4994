#pragma once

#include <deque>
#include <optional>

#include <isotick/net/lobby.hpp>
#include <isotick/net/transport.hpp>

namespace isotick::net {

[[nodiscard]] Time tick_interval(const Pace& pace);

Result<> check_tick_rate(std::uint32_t tick_rate);
Result<> check_speed(std::uint64_t percent);

/// How many ticks one poll may run: more than real time needs, and few enough to draw between.
class TickBudget {
 public:
  [[nodiscard]] std::size_t next(Time since_last_poll, Time interval);

 private:
  Time recent_gap_{};
};

/// Says when a tick is due, for whoever sets the pace.
class Metronome {
 public:
  /// Whether a tick is due, which then counts as run. A long stall is forgiven, not made up for.
  bool take(Time now, Time interval);

  [[nodiscard]] Time next() const { return next_.value_or(Time{}); }

 private:
  std::optional<Time> next_;
};

/// Holds a peer's frames so that they play evenly. A late frame delays those after it by as much,
/// which hides the same jitter next time, and play runs a little fast to win that delay back.
class JitterBuffer {
 public:
  void push(ByteView frame, Time now);
  void clear();

  [[nodiscard]] std::size_t frames() const { return frames_.size(); }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

  /// When the first frame should play. There must be one.
  [[nodiscard]] Time due(Time interval) const;
  Bytes pop(Time interval);

 private:
  struct Arrival {
    Time time{};
    Bytes frame;
  };

  std::deque<Arrival> frames_;
  std::size_t bytes_ = 0;
  std::optional<Time> last_due_;
};

}  // namespace isotick::net
