#include "net/match.hpp"

#include <fmt/core.h>

namespace isotick::net {

std::uint64_t Match::last_accepted(PlayerId player) const {
  const replay::Player* known = replica_.find_player(player);
  return std::max(known != nullptr ? known->last_sequence : 0,
                  orders_.sender(player).last_accepted);
}

// Arrivals and departures are whatever differs between the lobby and the state's roster, which
// holds after a restart too. A player's orders always lie between the two.
std::vector<Command> Match::gather_commands(const Lobby& lobby) {
  std::vector<Command> commands;

  for (const Member& member : lobby.members) {
    if (!member.is_playing() && orders_.sender(member.id).orders == 0) continue;

    const replay::Player* known = replica_.find_player(member.id);
    const bool is_present = known != nullptr && known->present;
    if (is_present && known->owner == member.owner && known->name == member.name) continue;

    if (is_present) {
      commands.push_back({.sender = member.id, .owner = known->owner, .action = Left{}});
    }
    commands.push_back({.sender = member.id, .owner = member.owner, .action = Joined{member.name}});
  }

  std::uint64_t own_sequence = last_accepted(PlayerId::Host);
  const auto add = [&](std::vector<Command> more) {
    for (Command& command : more) {
      if (command.sender == PlayerId::Host) command.sequence = ++own_sequence;
      commands.push_back(std::move(command));
    }
  };
  add(driver_.commands(replica_));
  add(orders_.take());

  for (const replay::Player& player : replica_.roster()) {
    const Member* member = lobby.find(player.id);
    const bool stays = member != nullptr && member->is_playing();
    if (player.present && !stays && orders_.sender(player.id).orders == 0) {
      commands.push_back({.sender = player.id, .owner = player.owner, .action = Left{}});
    }
  }
  return commands;
}

Result<Packet> Match::step(const Lobby& lobby) {
  const replay::Frame frame =
      replica_.close_frame(gather_commands(lobby), lobby.pace.paused, header_.hash_interval);
  const Bytes encoded = replay::encode_frame(frame);
  if (encoded.size() > replay::max_frame_bytes) {
    return Error{fmt::format("the orders of tick {} are past the limit of {} bytes for a frame",
                             tick(), replay::max_frame_bytes)};
  }

  if (recorder_) ISOTICK_TRY(forgive_audit(recorder_->record(replica_, encoded)));
  replica_.apply_unchecked(frame);

  Packet packet = make_packet(MessageKind::Frame, encoded);
  backlog_.push(packet);
  return packet;
}

Result<> Match::mark_break() {
  if (!recorder_) return {};

  const Result<replay::Keyframe> keyframe = replica_.keyframe(replay::KeyframeReason::Repair);
  return forgive_audit(keyframe ? recorder_->record(*keyframe) : keyframe.error());
}

Result<> Match::finish() {
  if (!recorder_) return {};

  Result<> written = forgive_audit(recorder_->finish(replica_));
  recorder_.reset();
  return written;
}

// A failed audit is a bug in the game, and no reason to end everyone's evening.
Result<> Match::forgive_audit(Result<> written) {
  if (written || written.error().fault != Fault::Desync) return written;

  warnings_.push_back(written.error().message);
  return {};
}

}  // namespace isotick::net
