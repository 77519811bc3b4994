#include "replay/resimulate.hpp"

#include <fmt/core.h>

namespace isotick::replay {

Result<Replica> load_by_name(const Game& game, const Keyframe& keyframe) {
  Result<std::unique_ptr<Simulation>> simulation = game.load(keyframe.state);
  if (!simulation) {
    return simulation.error().at(fmt::format("the keyframe of tick {}", keyframe.tick));
  }
  return Replica{std::move(*simulation), keyframe.tick, keyframe.roster};
}

Result<> play_unchecked(Replica& replica, const Replay& replay, const Stretch& stretch, Tick tick) {
  for (FrameReader frames = replay.frames(stretch, replica.tick()); replica.tick() < tick;) {
    const Result<Frame> frame = frames.next();
    ISOTICK_TRY(frame);
    replica.apply_unchecked(*frame);
  }
  return {};
}

Result<Replica> resimulate(const Game& game, const Replay& replay, const Stretch& stretch,
                           Tick tick) {
  const Result<Keyframe> keyframe = replay.read(*stretch.keyframe_before(tick));
  ISOTICK_TRY(keyframe);

  Result<Replica> replica = load_by_name(game, *keyframe);
  if (!replica) return replica.error().at(replay.name());
  ISOTICK_TRY(play_unchecked(*replica, replay, stretch, tick));
  return replica;
}

Result<Replica> resimulate_step(const Game& game, const Replay& replay, const Stretch& stretch,
                                Tick tick) {
  Result<Replica> replica =
      resimulate(game, replay, stretch, keyframe_before_step(stretch, tick).tick);
  ISOTICK_TRY(replica);
  ISOTICK_TRY(play_unchecked(*replica, replay, stretch, tick));
  return replica;
}

const KeyframeEntry& keyframe_before_step(const Stretch& stretch, Tick tick) {
  return *stretch.keyframe_before(tick > stretch.keyframes.front().tick ? tick - 1 : tick);
}

Result<std::optional<Hash>> recorded_hash(const Replay& replay, const Stretch& stretch, Tick tick) {
  if (tick == stretch.last_tick) return stretch.last_hash;

  const Result<Frame> frame = replay.frames(stretch, tick).next();
  ISOTICK_TRY(frame);
  return frame->hash;
}

}  // namespace isotick::replay
