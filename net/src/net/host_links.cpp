#include <algorithm>

#include <fmt/core.h>

#include <isotick/core/text.hpp>

#include "net/host.hpp"

namespace isotick::net {

std::vector<LinkStatus> Host::links() const {
  std::vector<LinkStatus> all;
  for (const auto& [link, connection] : connections_) {
    if (!connection.player || connection.closed) continue;

    // A peer that has missed its ping is taken to have stood still since the last.
    const bool overdue = now() - connection.last_ping_time > std::chrono::seconds{2};
    const Tick own_tick = overdue ? match_.tick() : connection.tick_at_last_ping;

    LinkStatus& link_status = all.emplace_back(connection.channel.status());
    link_status.player = *connection.player;
    link_status.round_trip = Time{connection.last_ping.round_trip_us};
    link_status.ticks_behind = own_tick - std::min(own_tick, connection.last_ping.tick);
  }
  return all;
}

void Host::listen() {
  for (const LinkEvent& event : transport_->poll()) {
    if (event.kind == LinkEvent::Kind::Accepted) accept(event.link);

    const auto found = connections_.find(event.link);
    if (found == connections_.end() || found->second.closed) continue;
    Connection& connection = found->second;

    if (event.kind == LinkEvent::Kind::Lost) disconnect(connection);
    if (event.kind != LinkEvent::Kind::Received) continue;

    connection.channel.receive(event.bytes, now());
    const Result<> read = read_messages(connection);
    if (!read) drop(connection, Parting::Refused, read.error().message);
  }
}

Result<> Host::read_messages(Connection& connection) {
  while (!connection.closed) {
    const std::optional<Channel::Header> header = connection.channel.next_header();
    if (!header) break;
    ISOTICK_TRY(check_size(*header, size_limit(connection, header->kind)));

    const std::optional<Message> message = connection.channel.take();
    if (!message) break;

    ISOTICK_TRY(connection.player ? hear_member(connection, *connection.player, *message)
                                  : hear_stranger(connection, *message));
  }
  return {};
}

std::size_t Host::size_limit(const Connection& connection, MessageKind kind) {
  if (!connection.player) {
    const MessageKind expected = connection.greeted ? MessageKind::Hello : MessageKind::Greeting;
    return kind == expected ? limits::table_bytes : 0;
  }

  switch (kind) {
    case MessageKind::Order:
      return order_prefix_bytes + max_order_bytes;
    case MessageKind::Request:
    case MessageKind::Ping:
      return limits::table_bytes;
    case MessageKind::Evidence:
      return connection.awaits_report ? 0 : std::min(evidence_limit(), limits::keyframe_bytes);
    default:
      return 0;
  }
}

Result<> Host::hear_member(Connection& connection, PlayerId player, const Message& message) {
  if (message.kind == MessageKind::Evidence) {
    if (!strikes_[player].reports.spend(1, now())) {
      return Error{fmt::format("past the limit of {} desync reports in {} minutes",
                               limits::desync_reports, limits::desync_period.count())};
    }

    connection.evidence.emplace(message.body.begin(), message.body.end());
    connection.awaits_report = true;
    return {};
  }

  if (!connection.messages.spend(1, now())) {
    return Error{
        fmt::format("past the limit of {} messages a second", limits::messages_per_second)};
  }
  if (!connection.bytes.spend(message.body.size(), now())) {
    return Error{fmt::format("past the limit of {} bytes a second", limits::bytes_per_second)};
  }

  if (message.kind == MessageKind::Order) return accept_order(player, message.body);
  if (message.kind == MessageKind::Ping) return answer_ping(connection, message.body);
  return hear_request(connection, player, message.body);
}

Result<> Host::accept_order(PlayerId player, ByteView body) {
  const Member& member = *lobby.find(player);
  if (member.spectator) return Error{"a spectator gives no orders"};

  Result<Command> command = read_order(body);
  if (!command) return command.error();
  if (command->sequence != last_accepted(player) + 1) return Error{"an order is out of sequence"};

  // Twice the window, as a process that has died may have left one window's worth behind.
  const OrderQueue::Sender waiting = match_.orders().sender(player);
  if (waiting.orders >= 2 * limits::window_orders || waiting.bytes >= 2 * limits::window_bytes) {
    return Error{fmt::format("past the limit of {} orders or {} bytes waiting for a frame",
                             2 * limits::window_orders, 2 * limits::window_bytes)};
  }

  command->sender = player;
  command->owner = member.owner;
  match_.orders().push(std::move(*command));
  return {};
}

std::uint64_t Host::last_accepted(PlayerId player) {
  return std::max(match_.last_accepted(player), door_.find(player)->last_discarded);
}

Result<> Host::answer_ping(Connection& connection, ByteView body) {
  const Result<Ping> ping = read_table<Ping>(body);
  if (!ping) return ping.error();

  connection.last_ping = *ping;
  connection.last_ping_time = now();
  connection.tick_at_last_ping = match_.tick();
  connection.channel.send(make_packet(Ping{.number = ping->number, .tick = match_.tick()}));
  return {};
}

void Host::drop(Connection& connection, Parting parting, const std::string& reason) {
  const std::string text = shortened(reason);

  if (connection.player) {
    notify(Notice::Kind::Warning,
           fmt::format("dropped {}: {}", name_of(lobby, *connection.player), printable(text)),
           *connection.player);
  } else if (refusal_notices_.spend(1, now())) {
    notify(Notice::Kind::Warning, "refused a connection: " + printable(text));
  }
  disconnect(connection, make_packet(Goodbye{parting, text}));
}

void Host::disconnect(Connection& connection, const Packet& last_words) {
  if (std::exchange(connection.closed, true)) return;
  connection.channel.close(last_words);

  const std::optional<PlayerId> player = std::exchange(connection.player, std::nullopt);
  if (player && lobby.find(*player)->presence == Presence::Here) {
    const bool is_done = closing_ && closing_->frees_slots;
    set_presence(*player, is_done ? Presence::Left : Presence::Away);
  }
}

void Host::broadcast(const Packet& packet) {
  for (auto& [link, connection] : connections_) {
    if (connection.player) connection.channel.send(packet);
  }
}

void Host::enforce_bounds(Connection& connection) {
  const auto give_up = [&](const std::string& reason) {
    drop(connection, Parting::TryAgain, reason);
  };

  if (!connection.player) {
    if (now() - connection.opened <= limits::handshake_time) return;
    give_up(fmt::format("no invite within {} seconds", limits::handshake_time.count()));
  } else if (now() - connection.channel.last_heard() > limits::peer_silence) {
    give_up(fmt::format("silent for {} seconds", limits::peer_silence.count()));
  } else if (connection.channel.queued_bytes() > limits::queued_bytes) {
    give_up(fmt::format("more than {} bytes are waiting to be sent", limits::queued_bytes));
  }
}

void Host::speak() {
  for (auto& [link, connection] : connections_) {
    if (connection.closed) continue;

    const bool has_all_frames = !connection.wants_keyframe || !lobby.pace.started;
    if (closing_ && connection.player && has_all_frames && !connection.told_of_end) {
      connection.channel.send(closing_->end);
      connection.told_of_end = true;
    }

    connection.channel.flush();
    enforce_bounds(connection);
  }
  std::erase_if(connections_, [](const auto& entry) { return entry.second.closed; });
}

}  // namespace isotick::net
