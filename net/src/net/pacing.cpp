#include "net/pacing.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "net/limits.hpp"

namespace isotick::net {

Time tick_interval(const Pace& pace) {
  const std::int64_t per_100_seconds = std::int64_t{pace.tick_rate} * pace.speed_percent;
  return std::max(Time{std::chrono::seconds{100}} / per_100_seconds, Time{1});
}

Result<> check_tick_rate(std::uint32_t tick_rate) {
  if (tick_rate >= 1 && tick_rate <= limits::tick_rate) return {};
  return Error{fmt::format("the tick rate must be from 1 to {}", limits::tick_rate)};
}

Result<> check_speed(std::uint64_t percent) {
  if (percent >= limits::least_speed_percent && percent <= limits::most_speed_percent) return {};
  return Error{fmt::format("the speed must be from {} to {} percent", limits::least_speed_percent,
                           limits::most_speed_percent)};
}

// A loop that is always slow gets large budgets. One long stall is made up for in small ones.
std::size_t TickBudget::next(Time since_last_poll, Time interval) {
  const Time trusted_gap = std::max<Time>(recent_gap_, std::chrono::milliseconds{100});
  recent_gap_ = std::max(since_last_poll, recent_gap_ / 2);

  const std::int64_t twice_real_time = 2 * (std::min(since_last_poll, trusted_gap) / interval);
  return static_cast<std::size_t>(std::clamp<std::int64_t>(4 + twice_real_time, 4, 64));
}

bool Metronome::take(Time now, Time interval) {
  const Time longest_debt = std::max<Time>(std::chrono::milliseconds{250}, interval);
  next_ = std::clamp(next_.value_or(now), now - longest_debt, now + interval);
  if (now < *next_) return false;

  *next_ += interval;
  return true;
}

void JitterBuffer::push(ByteView frame, Time now) {
  frames_.push_back({now, Bytes(frame.begin(), frame.end())});
  bytes_ += sizeof(Arrival) + frame.size();
}

void JitterBuffer::clear() {
  *this = {};
}

Time JitterBuffer::due(Time interval) const {
  const Time arrival = frames_.front().time;
  if (!last_due_) return arrival;

  // Each frame that waits behind this one takes a quarter off the gap.
  const auto behind = static_cast<std::int64_t>(std::min<std::size_t>(frames_.size() - 1, 4));
  const Time gap = (interval - interval / 32) * (4 - behind) / 4;
  return std::max(arrival, *last_due_ + gap);
}

Bytes JitterBuffer::pop(Time interval) {
  last_due_ = due(interval);

  Bytes frame = std::move(frames_.front().frame);
  frames_.pop_front();
  bytes_ -= sizeof(Arrival) + frame.size();
  return frame;
}

}  // namespace isotick::net
