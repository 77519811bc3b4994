#include <fmt/core.h>

#include <isotick/core/text.hpp>

#include "net/host.hpp"

namespace isotick::net {

Result<> Host::hear_request(Connection& connection, PlayerId player, ByteView body) {
  const Result<Request> request = read_table<Request>(body);
  if (!request) return request.error();

  if (request->ask == Ask::Repair) {
    repair(connection, player, request->number);
    return {};
  }

  if (request->ask == Ask::Leave) {
    const bool is_parted_by_restart = closing_ && !closing_->frees_slots;
    if (!is_parted_by_restart) set_presence(player, Presence::Left);
    disconnect(connection);
    return {};
  }

  const Result<> granted = connection.requests.spend(1, now())
                               ? grant(player, *request)
                               : Error{fmt::format("past the limit of {} requests a second",
                                                   limits::requests_per_second)};
  if (granted) return {};

  connection.channel.send(make_packet(Remark{.text = shortened(granted.error().message)}));
  return {};
}

Result<> Host::grant(PlayerId player, const Request& request) {
  // A headless host has no member, and may do all that an admin may.
  Member headless{.spectator = true, .admin = true};
  Guest* guest = door_.find(player);
  Member& member = guest != nullptr ? guest->member : headless;

  switch (request.ask) {
    case Ask::Chat:
      return pass_on_chat(player, text_of(request.bytes));

    case Ask::Pause:
    case Ask::Speed:
      if (member.admin || (options_.players_set_pace && !member.spectator)) {
        return set_pace(request);
      }
      return Error{"you may not pause or set the speed in this match"};

    case Ask::Ready:
    case Ask::SlotData:
      if (member.spectator || lobby.pace.started) return Error{"that is for a player in the lobby"};
      return prepare(member, request);

    default:
      return member.admin ? administer(request) : Error{"that takes an admin invite"};
  }
}

Result<> Host::pass_on_chat(PlayerId speaker, std::string_view text) {
  if (text.size() > limits::chat_bytes || !is_utf8(text)) {
    return Error{fmt::format("chat must be at most {} bytes of UTF-8", limits::chat_bytes)};
  }

  const Remark remark{speaker, std::string{text}};
  learn(remark);
  broadcast(make_packet(remark));
  return {};
}

Result<> Host::set_pace(const Request& request) {
  if (request.ask == Ask::Pause) {
    door_.set_paused(request.number != 0);
  } else {
    ISOTICK_TRY(check_speed(request.number));
    door_.set_speed(static_cast<std::uint32_t>(request.number));
  }

  guest_list_changed_ = true;
  return {};
}

Result<> Host::prepare(Member& member, const Request& request) {
  if (request.ask == Ask::Ready) {
    member.ready = request.number != 0;
    announce(member);
    return {};
  }

  if (closing_) return Error{"the match is over"};
  if (request.bytes.size() > limits::slot_data_bytes) {
    return Error{fmt::format("a slot's data is limited to {} bytes", limits::slot_data_bytes)};
  }

  Result<> rebuilt = match_.set_slot_data(*game, member.owner, request.bytes);
  if (!rebuilt && rebuilt.error().fault != Fault::Io) return rebuilt;
  if (!rebuilt) fail(rebuilt.error());

  lobby.settings = match_.header().settings;
  settings_.reset();
  for (auto& [link, connection] : connections_) connection.has_settings = false;

  note_rebuild();
  return {};
}

Result<> Host::administer(const Request& request) {
  if (request.ask == Ask::Revoke) {
    if (request.number > static_cast<unsigned>(Access::Admin)) return Error{"no such invite"};

    door_.revoke(static_cast<Access>(request.number));
    guest_list_changed_ = true;
    notify(Notice::Kind::Info, "an invite was revoked, and a new one made");
    return {};
  }

  Guest* guest = door_.find(request.player);
  if (guest == nullptr) {
    return Error{fmt::format("there is no member {}", static_cast<unsigned>(request.player))};
  }

  if (request.ask == Ask::Reassign) {
    if (guest->member.spectator) return Error{"a spectator has no slot"};
    if (request.number > UINT16_MAX) return Error{"an owner is at most 65535"};

    guest->member.owner = Owner{static_cast<std::uint16_t>(request.number)};
    announce(guest->member);
    return {};
  }

  if (request.ask != Ask::Kick) return Error{"no such request"};
  if (request.player == PlayerId::Host) return Error{"the host cannot be kicked"};

  set_presence(request.player, Presence::Kicked);
  for (auto& [link, connection] : connections_) {
    if (connection.player != request.player) continue;
    disconnect(connection, make_packet(Goodbye{Parting::Refused, "you were kicked"}));
  }
  return {};
}

void Host::set_presence(PlayerId player, Presence presence) {
  announce(door_.set_presence(player, presence));
}

void Host::announce(const Member& member) {
  guest_list_changed_ = true;
  learn(member);
  const Packet& packet = members_[member.id] = make_packet(member);

  // At the end everyone leaves, and need not hear of it.
  if (!closing_) broadcast(packet);
}

}  // namespace isotick::net
