#pragma once

// For fuzzing one end of the protocol: the input is all that the other end sends.

#include <isotick/net/session.hpp>

#include "support/fake_match.hpp"
#include "support/toy_game.hpp"

namespace isotick::fuzz {

using namespace std::chrono_literals;

inline const MatchSettings conversation_settings{.slots = {{Owner{0}}, {Owner{1}}}};
inline const net::GuestList conversation_guests{.invites = {{{1}, {2}, {3}}}};

/// Gives one link the input, a piece on each poll, and drops what is sent.
class Script final : public net::Transport {
 public:
  static constexpr std::size_t piece_bytes = 48;

  Script(ByteView input, bool is_host) : rest_{input}, is_unannounced_{is_host} {}

  net::Link connect() override { return {}; }
  void send(net::Link /*link*/, ByteView /*bytes*/) override {}
  [[nodiscard]] std::size_t queued(net::Link /*link*/) const override { return 0; }
  void close(net::Link /*link*/) override {}

  std::vector<net::LinkEvent> poll() override {
    if (std::exchange(is_unannounced_, false)) return {{.kind = net::LinkEvent::Kind::Accepted}};

    const ByteView piece = rest_.first(std::min(rest_.size(), piece_bytes));
    rest_ = rest_.subspan(piece.size());
    return {{.bytes = Bytes(piece.begin(), piece.end())}};
  }

 private:
  ByteView rest_;
  bool is_unannounced_;
};

/// Polls through the input, and checks that the session can then still be stopped.
inline void hear_out(net::Session& session, ByteView input) {
  net::Time now{};
  for (std::size_t polls = input.size() / Script::piece_bytes + 5; polls > 0; --polls) {
    session.poll(now += 20ms);
  }

  session.stop();
  for (int polls = 0; polls < 30; ++polls) session.poll(now += 1s);
  ISOTICK_ASSERT(session.ended(), "the session does not stop");
}

/// Passes everything on, and keeps a copy of both directions.
class Tap final : public net::Transport {
 public:
  Tap(std::unique_ptr<net::Transport> inner, Bytes& sent, Bytes& received)
      : inner_{std::move(inner)}, sent_{sent}, received_{received} {}

  net::Link connect() override { return inner_->connect(); }
  [[nodiscard]] std::size_t queued(net::Link link) const override { return inner_->queued(link); }
  void close(net::Link link) override { inner_->close(link); }

  void send(net::Link link, ByteView bytes) override {
    sent_.put_bytes(bytes);
    inner_->send(link, bytes);
  }

  std::vector<net::LinkEvent> poll() override {
    std::vector<net::LinkEvent> events = inner_->poll();
    for (const net::LinkEvent& event : events) received_.put_bytes(event.bytes);
    return events;
  }

 private:
  std::unique_ptr<net::Transport> inner_;
  ByteWriter sent_;
  ByteWriter received_;
};

struct Conversation {
  Bytes from_peer;
  Bytes from_host;
};

/// An honest match in which every kind of message is sent.
inline Conversation honest_conversation() {
  Conversation said;
  toy::FakeMatch match{toy::ToyGame{}};
  match.guest_list = conversation_guests;
  match.open(conversation_settings);

  toy::Machine& peer = match.peers.emplace_back();
  peer.start(net::Session::join(
      match.game, std::make_unique<Tap>(match.network.peer(0), said.from_peer, said.from_host),
      {.seat = {.ready = false},
       .invite = conversation_guests.invite(net::Access::Admin),
       .report_folder = match.folder.path()}));

  peer->set_slot_data({1});
  peer->set_ready(true);
  peer->chat("hello");
  peer->set_speed(150);
  peer->reassign(PlayerId{1}, Owner{1});
  peer->revoke_invite(net::Access::Player);
  peer->kick(PlayerId{2});
  ISOTICK_ASSERT(peer->submit(toy::Add{1}), "the order was refused");
  match.run(500ms);

  peer->plant_desync();
  match.run(300ms);
  ISOTICK_ASSERT(match.finish(), "the match does not end");
  return said;
}

}  // namespace isotick::fuzz
