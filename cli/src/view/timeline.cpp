#include "view/timeline.hpp"

#include <algorithm>

#include "view/values.hpp"

namespace isotick::cli::view {

Timeline::Timeline(const Game& game, const replay::Replay& replay)
    : game_{&game},
      replay_{replay},
      ticks_per_mark_{(replay.last_tick() - replay.first_tick()) / max_marks + 1} {
  for (const replay::Stretch& stretch : replay.stretches()) {
    for (const replay::KeyframeEntry& keyframe : stretch.keyframes) {
      add(keyframes_, keyframe.tick, 1);
    }
  }
  for (const replay::Damage& damage : replay.damage()) {
    add(damage_, damage.after_tick.value_or(replay.first_tick()), 1);
  }
}

void Timeline::advance() {
  const replay::Stretch& stretch = replay_.stretches()[stretch_];

  // Playback reports an error when it comes to it. Here it only ends the stretch.
  const Result<> moved = replica_ ? survey_frame() : enter(stretch);
  if (moved && replica_->tick() < stretch.last_tick) return;

  replica_.reset();
  ++stretch_;
}

Result<> Timeline::enter(const replay::Stretch& stretch) {
  if (stretch.keyframes.empty()) return Error{"no keyframe follows the damage"};

  const Result<replay::Keyframe> keyframe = replay_.read(stretch.keyframes.front());
  ISOTICK_TRY(keyframe);
  Result<replay::Replica> replica = replay::Replica::load(*game_, *keyframe);
  ISOTICK_TRY(replica);

  replica_ = std::move(*replica);
  frames_ = replay_.frames(stretch, keyframe->tick);
  return {};
}

Result<> Timeline::survey_frame() {
  const Result<replay::Frame> frame = frames_->next();
  ISOTICK_TRY(frame);
  add(commands_, frame->tick, frame->commands.size());
  ISOTICK_TRY(replica_->apply(*frame));

  signals_.clear();
  replica_->simulation().list_signals(signals_);
  const auto is_alert = [](const Signal& signal) { return signal.kind == Signal::Kind::Alert; };
  add(alerts_, replica_->tick(), std::count_if(signals_.begin(), signals_.end(), is_alert));
  return {};
}

void Timeline::add(Marks& marks, Tick tick, std::uint64_t count) const {
  if (count == 0) return;
  marks.try_emplace(tick / ticks_per_mark_, Mark{tick}).first->second.count += count;
}

Value Timeline::describe() const {
  const auto show = [](const Marks::value_type& entry) {
    return Value{Value::List{shown(entry.second.tick), shown(entry.second.count)}};
  };

  return record({{"commands", list_of(commands_, show)},
                 {"alerts", list_of(alerts_, show)},
                 {"keyframes", list_of(keyframes_, show)},
                 {"damage", list_of(damage_, show)},
                 {"done", {is_done()}}});
}

}  // namespace isotick::cli::view
