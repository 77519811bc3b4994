#include <algorithm>

#include <fmt/core.h>

#include "net/host.hpp"

namespace isotick::net {

void Host::accept(Link link) {
  Connection* oldest = nullptr;
  std::size_t strangers = 0;
  for (auto& [other_link, connection] : connections_) {
    if (connection.player || connection.closed) continue;
    ++strangers;
    if (oldest == nullptr || connection.opened < oldest->opened) oldest = &connection;
  }

  if (strangers >= limits::strangers) {
    const std::string reason =
        fmt::format("more than {} connections are waiting at the door", limits::strangers);
    disconnect(*oldest, make_packet(Goodbye{Parting::TryAgain, reason}));
  }
  connections_.emplace(link, Connection{Channel{*transport_, link, now()}, now()});
}

Result<> Host::hear_stranger(Connection& connection, const Message& message) {
  if (message.kind == MessageKind::Hello) {
    const Result<Hello> hello = read_table<Hello>(message.body);
    return hello ? admit(connection, *hello) : hello.error();
  }

  const Result<Greeting> greeting = read_table<Greeting>(message.body);
  if (!greeting) return greeting.error();
  if (greeting->version != wire_version) {
    return Error{fmt::format("the host speaks wire protocol {} and the peer {}; update the older",
                             wire_version, greeting->version)};
  }

  connection.greeted = true;
  return {};
}

Result<> Host::admit(Connection& connection, const Hello& hello) {
  // The host that takes over has all that they lack. One that ends for good is their last chance.
  if (closing_ && closing_->returns) {
    disconnect(connection, make_packet(Goodbye{Parting::TryAgain, "it is restarting"}));
    return {};
  }

  const bool has_room = links().size() < limits::peers;
  const Result<Door::Admitted> admitted = door_.admit(hello, match_.replica().roster(), has_room);
  if (!admitted) return admitted.error();

  const Member& member = admitted->guest.member;
  if (admitted->is_new) strikes_.erase(member.id);

  for (auto& [link, other] : connections_) {
    if (other.player != member.id) continue;
    other.player.reset();
    disconnect(other, make_packet(Goodbye{Parting::Replaced, "you have joined again elsewhere"}));
  }

  announce(member);
  connection.player = member.id;
  welcome(connection, admitted->guest, hello.bookmark);
  return {};
}

void Host::welcome(Connection& connection, const Guest& guest,
                   const std::optional<Bookmark>& bookmark) {
  const Member& member = guest.member;
  const bool continues = bookmark && match_.backlog().continues(*bookmark);

  connection.channel.send(make_packet(Welcome{.player = member.id,
                                              .hash_interval = match_.header().hash_interval,
                                              .last_accepted = last_accepted(member.id),
                                              .first_discarded = guest.first_discarded,
                                              .last_discarded = guest.last_discarded,
                                              .keyframe_follows = !continues,
                                              .run = run_}));
  connection.channel.send(make_packet(lobby.pace));
  for (const auto& [id, packet] : members_) connection.channel.send(packet);

  const std::vector<Slot>& slots = lobby.settings.slots;
  const auto is_theirs = [&](const Slot& slot) { return slot.owner == member.owner; };
  if (!member.spectator && !slots.empty() && std::none_of(slots.begin(), slots.end(), is_theirs)) {
    connection.channel.send(make_packet(
        Remark{.text = "your owner has no slot in this match; join as another owner to share it"}));
  }

  if (continues) follow_from(connection, bookmark->tick);
}

}  // namespace isotick::net
