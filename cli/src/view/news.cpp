#include "view/news.hpp"

#include "view/values.hpp"

namespace isotick::cli::view {

void News::hear(const Simulation& simulation, std::optional<Owner> own) {
  signals_.clear();
  simulation.list_signals(signals_);

  for (Signal& signal : signals_) {
    // A player is not troubled with another's alerts. One who only watches hears them all.
    const bool is_ours = !own || !signal.owner || signal.owner == own;

    if (signal.kind == Signal::Kind::Alert && is_ours) {
      ++alert_count_;
      last_alert_ = std::move(signal);
    } else if (signal.kind == Signal::Kind::Refusal && own && is_ours) {
      add_line("refusal", signal.text);
    } else if (signal.kind == Signal::Kind::GuardHit && signal.at) {
      if (guard_hits_.size() == max_guard_hits) guard_hits_.pop_front();
      guard_hits_.push_back(*signal.at);
    }
  }
}

void News::add_line(const std::string& kind, const std::string& text) {
  if (lines_.size() == max_lines) lines_.pop_front();
  lines_.push_back(record({{"number", shown(++line_count_)}, {"kind", {kind}}, {"text", {text}}}));
}

Value News::alerts(std::uint64_t known) const {
  return record({{"count", shown(alert_count_ - known)},
                 {"text", {last_alert_.text}},
                 {"entity", {last_alert_.entity}}});
}

Value News::lines() const {
  return {Value::List{lines_.begin(), lines_.end()}};
}

Value News::guard_hits() const {
  return list_of(guard_hits_);
}

}  // namespace isotick::cli::view
