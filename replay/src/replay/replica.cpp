#include <algorithm>

#include <fmt/core.h>

#include <isotick/replay/replica.hpp>

#include "replay/resimulate.hpp"

namespace isotick::replay {
namespace {

auto place_in(auto& roster, PlayerId id) {
  return std::partition_point(roster.begin(), roster.end(),
                              [id](const Player& player) { return player.id < id; });
}

}  // namespace

Replica::Replica(std::unique_ptr<Simulation> simulation, Tick tick, Roster roster)
    : simulation_{std::move(simulation)}, tick_{tick}, roster_{std::move(roster)} {}

Result<Replica> Replica::load(const Game& game, const Keyframe& keyframe) {
  Result<Replica> replica = load_by_name(game, keyframe);
  ISOTICK_TRY(replica);

  if (const Hash hash = replica->hash(); hash != keyframe.hash) {
    return Error{
        fmt::format("the keyframe of tick {} loads with the hash {}, and was saved with {}",
                    keyframe.tick, to_string(hash), to_string(keyframe.hash)),
        Fault::Desync};
  }
  return replica;
}

const Player* Replica::find_player(PlayerId id) const {
  const auto place = place_in(roster_, id);
  return place != roster_.end() && place->id == id ? &*place : nullptr;
}

Frame Replica::close_frame(std::vector<Command> commands, bool paused, Tick hash_interval) const {
  ISOTICK_ASSERT(hash_interval > 0, "the hash interval must be at least 1");

  Frame frame{.tick = tick_, .commands = std::move(commands), .paused = paused};
  if (tick_ % hash_interval == 0) frame.hash = hash();
  return frame;
}

Result<> Replica::check(const Frame& frame) const {
  if (frame.tick != tick_) {
    return Error{fmt::format("frame {} came where frame {} was due", frame.tick, tick_)};
  }
  return frame.hash ? check(*frame.hash) : Result<>{};
}

Result<> Replica::check(Hash expected) const {
  const Hash found = hash();
  if (found == expected) return {};

  return Error{fmt::format("desync at tick {}: the state's hash is {}, and should be {}", tick_,
                           to_string(found), to_string(expected)),
               Fault::Desync};
}

Result<> Replica::apply(const Frame& frame) {
  ISOTICK_TRY(check(frame));
  apply_unchecked(frame);
  return {};
}

void Replica::apply_unchecked(const Frame& frame) {
  ISOTICK_ASSERT(frame.tick == tick_, "a frame was applied out of turn");

  for (const Command& command : frame.commands) enrol(command);
  simulation_->step({frame.tick, frame.commands, frame.paused});
  ++tick_;
}

Result<> Replica::audit() const {
  const std::optional<Hash> full = simulation_->full_hash();
  if (!full || *full == hash()) return {};

  return Error{fmt::format("by tick {} the state was written without being marked as changed; "
                           "`check` finds the system that did it",
                           tick_),
               Fault::Desync};
}

Result<Keyframe> Replica::keyframe(KeyframeReason reason, Bytes spare) const {
  if (!is_evidence(reason)) ISOTICK_TRY(audit());

  simulation_->save_over(spare);
  return Keyframe{tick_, hash(), reason, roster_, std::move(spare), {}};
}

void Replica::enrol(const Command& command) {
  auto player = place_in(roster_, command.sender);
  if (player == roster_.end() || player->id != command.sender) {
    player = roster_.insert(player, Player{.id = command.sender, .owner = command.owner});
  }

  if (const auto* joined = std::get_if<Joined>(&command.action)) {
    player->owner = command.owner;
    player->name = joined->name;
    player->present = true;
  } else if (std::holds_alternative<Left>(command.action)) {
    player->present = false;
  } else {
    player->last_sequence = command.sequence;
  }
}

}  // namespace isotick::replay
