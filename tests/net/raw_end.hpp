#pragma once

#include "net/channel.hpp"
#include "net/limits.hpp"
#include "net/toy_table.hpp"

namespace isotick::toy {

using net::make_packet;
using net::MessageKind;

inline Bytes header_of(MessageKind kind, std::uint32_t size) {
  return encode(static_cast<std::uint32_t>(kind) << net::message_size_bits | size);
}

/// One end of a link, written to by hand.
struct RawEnd {
  std::unique_ptr<net::Transport> transport;
  net::Link link{};

  static RawEnd connecting(FakeMatch& match) {
    RawEnd end{match.network.peer(100)};
    end.link = end.transport->connect();
    return end;
  }

  static RawEnd entering(FakeMatch& match, Access access, const std::string& name) {
    RawEnd end = connecting(match);
    end.send(net::Greeting{net::wire_version});
    end.send(net::Hello{match.guest_list.invite(access), net::random_secret(),
                        match.game->identity(), name});
    return end;
  }

  void send(ByteView bytes) const { transport->send(link, bytes); }

  template <detail::HasFields Table>
  void send(const Table& table) const {
    send(*make_packet(table));
  }

  [[nodiscard]] std::string received() const {
    std::string bytes;
    for (const net::LinkEvent& event : transport->poll()) bytes += text_of(event.bytes);
    return bytes;
  }

  /// The reason in the goodbye that has come, if one has.
  [[nodiscard]] std::string last_words() const {
    net::Channel channel{*transport, link, {}};
    channel.receive(bytes_of(received()), {});

    while (const std::optional<net::Message> message = channel.take()) {
      if (message->kind != MessageKind::Goodbye) continue;
      return net::read_table<net::Goodbye>(message->body)->reason;
    }
    return "";
  }
};

}  // namespace isotick::toy
