#pragma once

#include <deque>
#include <optional>

#include <isotick/net/transport.hpp>
#include <isotick/replay/playback.hpp>

namespace isotick::cli::view {

/// Takes a playback to a tick a step at a time, so that the tabs are served meanwhile and may ask
/// for another. It saves states on the way, which make the next seek near there a short one.
class Seeker {
 public:
  struct Options {
    /// A state is saved after this much simulating, or later where saving is dear.
    net::Time least_work = std::chrono::milliseconds{50};
    std::size_t most_bytes = std::size_t{256} << 20;  ///< Past it, the oldest states go.
  };

  explicit Seeker(const Options& options) : options_{options} {}

  /// Goes to the nearest state before `tick`, in place of any seek that is under way. A playback
  /// that `is_sound` may go on from where it is.
  Result<> begin(replay::Playback& playback, Tick tick, bool is_sound);

  /// One step of a seek that is under way. An error ends the seek.
  Result<> advance(replay::Playback& playback);

  /// Nothing unless a seek is under way.
  [[nodiscard]] std::optional<Tick> target() const { return target_; }

  [[nodiscard]] std::uint64_t percent_done(const replay::Playback& playback) const;

 private:
  void save(const replay::Replica& replica);

  Options options_;
  Tick start_ = 0;
  std::optional<Tick> target_;

  std::deque<replay::Keyframe> saved_;
  std::size_t saved_bytes_ = 0;
  net::Time unsaved_work_{};
  net::Time saving_time_{};
};

}  // namespace isotick::cli::view
