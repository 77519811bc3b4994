#include <fmt/core.h>

#include <isotick/replay/playback.hpp>

#include "replay/resimulate.hpp"

namespace isotick::replay {
namespace {

Error no_keyframe_at(const Replay& replay, const Stretch& stretch, Tick tick, const Error& rules) {
  const KeyframeEntry* before = stretch.keyframe_before(tick);
  const std::string nearest =
      before == &stretch.keyframes.back()
          ? fmt::format("the nearest is at tick {}", before->tick)
          : fmt::format("the nearest are at ticks {} and {}", before->tick, (before + 1)->tick);

  return {fmt::format("{}: {}; so only its keyframes can be read, and tick {} has none: {}",
                      replay.name(), rules.message, tick, nearest)};
}

Result<Continuation> continue_under_other_rules(const Game& game, const Replay& replay, Tick tick,
                                                const Error& rules) {
  const RulesIdentity ours = game.identity();
  if (ours.name != replay.header().rules.name) return rules.at(replay.name());

  const Result<const Stretch*> stretch = replay.stretch_at(tick);
  ISOTICK_TRY(stretch);
  if (tick == replay.last_tick()) tick = (*stretch)->keyframes.back().tick;

  const Result<Keyframe> keyframe = state_at(game, replay, tick);
  ISOTICK_TRY(keyframe);
  Result<Replica> replica = load_by_name(game, *keyframe);
  if (!replica) return replica.error().at(replay.name());

  return Continuation{std::move(*replica),
                      fmt::format("{}: {}; going on from its keyframe at tick {}", replay.name(),
                                  rules.message, tick)};
}

}  // namespace

Result<Playback> Playback::open(const Game& game, Replay replay, std::optional<Tick> tick) {
  ISOTICK_TRY(replay.check_rules(game));

  Playback playback{game, std::move(replay)};
  ISOTICK_TRY(tick ? playback.seek(*tick) : playback.rewind());
  return playback;
}

Result<Playback::Moved> Playback::step() {
  if (failure_) return *failure_;
  if (!next_) return cross_gap();

  replica_->apply_unchecked(*next_);
  ISOTICK_TRY(read_ahead());
  return Moved::Stepped;
}

Result<> Playback::seek(Tick tick) {
  const Result<const Stretch*> found = replay_.stretch_at(tick);
  ISOTICK_TRY(found);
  const auto index = static_cast<std::size_t>(*found - replay_.stretches().data());
  const KeyframeEntry& keyframe = *(*found)->keyframe_before(tick);

  const bool is_on_the_way = replica_ && !failure_ && index == stretch_ &&
                             keyframe.tick <= replica_->tick() && replica_->tick() <= tick;
  if (!is_on_the_way) ISOTICK_TRY(jump(index, keyframe));

  while (replica_->tick() < tick) ISOTICK_TRY(step());
  return {};
}

Result<> Playback::seek(const Keyframe& saved) {
  const Result<const Stretch*> found = replay_.stretch_at(saved.tick);
  ISOTICK_TRY(found);
  return jump(static_cast<std::size_t>(*found - replay_.stretches().data()), saved);
}

Result<bool> Playback::refresh() {
  Result<bool> grew = replay_.refresh();
  if (!grew || !*grew) return grew;

  frames_->refresh();
  if (!next_ && !failure_) ISOTICK_TRY(read_ahead());
  return true;
}

Result<> Playback::rewind() {
  std::size_t first = 0;
  while (replay_.stretches()[first].keyframes.empty()) ++first;
  return jump(first, replay_.stretches()[first].keyframes.front());
}

Result<> Playback::jump(std::size_t stretch, const KeyframeEntry& entry) {
  const Result<Keyframe> keyframe = replay_.read(entry);
  ISOTICK_TRY(keyframe);
  return jump(stretch, *keyframe);
}

Result<> Playback::jump(std::size_t stretch, const Keyframe& keyframe) {
  Result<Replica> replica = Replica::load(*game_, keyframe);
  if (!replica) return located(replica.error());

  stretch_ = stretch;
  replica_ = std::move(*replica);
  frames_ = replay_.frames(this->stretch(), keyframe.tick);
  failure_.reset();
  return read_ahead();
}

// The next frame holds this state's hash, so a state is checked before the caller sees it.
Result<> Playback::read_ahead() {
  next_.reset();

  std::optional<Hash> recorded = stretch().last_hash;
  if (tick() < stretch().last_tick) {
    Result<Frame> frame = frames_->next();
    if (!frame) return failure_.emplace(frame.error());
    recorded = frame->hash;
    next_ = std::move(*frame);
  }

  const Result<> same = recorded ? replica_->check(*recorded) : Result<>{};
  if (!same) return failure_.emplace(located(same.error()));
  return {};
}

Result<Playback::Moved> Playback::cross_gap() {
  const bool is_last = stretch_ + 1 == replay_.stretches().size();
  const std::uint64_t next_offset = is_last ? UINT64_MAX : replay_.stretches()[stretch_ + 1].offset;

  for (const Damage& damage : replay_.damage()) {
    if (damage.offset > stretch().offset && damage.offset < next_offset) {
      return Error{to_string(damage)}.at(replay_.name());
    }
  }
  if (is_last) return Moved::AtEnd;

  ISOTICK_TRY(jump(stretch_ + 1, replay_.stretches()[stretch_ + 1].keyframes.front()));
  return Moved::Jumped;
}

Error Playback::located(const Error& error) const {
  const std::string builds = fmt::format(" ({})", describe_builds(replay_.header()));
  return Error{error.message + builds, error.fault}.at(replay_.name());
}

Result<Keyframe> state_at(const Game& game, const Replay& replay, Tick tick) {
  const Result<const Stretch*> stretch = replay.stretch_at(tick);
  ISOTICK_TRY(stretch);

  const KeyframeEntry* keyframe = (*stretch)->keyframe_before(tick);
  if (keyframe->tick == tick) return replay.read(*keyframe);

  if (const Result<> same = check_rules(game, replay.header()); !same) {
    return no_keyframe_at(replay, **stretch, tick, same.error());
  }
  const Result<Playback> playback = Playback::open(game, replay, tick);
  ISOTICK_TRY(playback);
  return playback->replica().keyframe(KeyframeReason::Start);
}

Result<Continuation> continue_from(const Game& game, const Replay& replay,
                                   std::optional<Tick> tick) {
  const Tick target = std::min(tick.value_or(UINT64_MAX), replay.last_tick());

  // Only a tick that was asked for by number may lie before damage.
  const bool is_before_damage = tick && !replay.damage().empty() &&
                                replay.damage().front().after_tick >= std::optional{*tick};
  if (!is_before_damage) ISOTICK_TRY(replay.check_undamaged());

  if (const Result<> same = check_rules(game, replay.header()); !same) {
    return continue_under_other_rules(game, replay, target, same.error());
  }

  Result<Playback> playback = Playback::open(game, replay, target);
  ISOTICK_TRY(playback);

  std::string note;
  if (!replay.ends_cleanly() && target == replay.last_tick()) {
    note = fmt::format("{}: ends early, at tick {}, as after a crash", replay.name(), target);
  }
  return Continuation{std::move(playback->replica()), std::move(note)};
}

}  // namespace isotick::replay
