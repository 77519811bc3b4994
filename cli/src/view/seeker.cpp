#include "view/seeker.hpp"

#include <algorithm>

#include <isotick/tcp/tcp.hpp>

namespace isotick::cli::view {
namespace {

/// Saving takes at most one part in this many of a seek.
constexpr std::int64_t saving_share = 8;

}  // namespace

Result<> Seeker::begin(replay::Playback& playback, Tick tick, bool is_sound) {
  target_.reset();
  const Result<const replay::Stretch*> stretch = playback.replay().stretch_at(tick);
  ISOTICK_TRY(stretch);

  Tick nearest = (*stretch)->keyframe_before(tick)->tick;
  const replay::Keyframe* shortcut = nullptr;
  for (const replay::Keyframe& state : saved_) {
    if (state.tick <= nearest || state.tick > tick) continue;
    nearest = state.tick;
    shortcut = &state;
  }

  const bool is_on_the_way = is_sound && nearest < playback.tick() && playback.tick() <= tick;
  if (!is_on_the_way) {
    ISOTICK_TRY(shortcut != nullptr ? playback.seek(*shortcut) : playback.seek(nearest));
    unsaved_work_ = {};
  }

  start_ = playback.tick();
  if (start_ < tick) target_ = tick;
  return {};
}

Result<> Seeker::advance(replay::Playback& playback) {
  const net::Time before = tcp::now();
  Result<> stepped = playback.seek(playback.tick() + 1);
  if (!stepped || playback.tick() == target_) target_.reset();

  unsaved_work_ += tcp::now() - before;
  if (target_ && unsaved_work_ >= std::max(options_.least_work, saving_share * saving_time_)) {
    save(playback.replica());
  }
  return stepped;
}

std::uint64_t Seeker::percent_done(const replay::Playback& playback) const {
  return target_ ? 100 * (playback.tick() - start_) / (*target_ - start_) : 100;
}

void Seeker::save(const replay::Replica& replica) {
  const net::Time before = tcp::now();
  saved_.push_back({.tick = replica.tick(),
                    .hash = replica.hash(),
                    .roster = replica.roster(),
                    .state = replica.simulation().save()});
  saving_time_ = tcp::now() - before;
  unsaved_work_ = {};

  saved_bytes_ += saved_.back().state.capacity();
  for (; saved_bytes_ > options_.most_bytes; saved_.pop_front()) {
    saved_bytes_ -= saved_.front().state.capacity();
  }
}

}  // namespace isotick::cli::view
