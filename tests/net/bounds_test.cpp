// Each end of the protocol, against another end that breaks its rules.

#include <isotick/core/text.hpp>
#include <isotick/replay/replica.hpp>

#include "net/channel.hpp"
#include "net/limits.hpp"
#include "net/toy_table.hpp"

namespace isotick::toy {
namespace {

using net::make_packet;
using net::MessageKind;

Bytes header_of(MessageKind kind, std::uint32_t size) {
  return encode(static_cast<std::uint32_t>(kind) << net::message_size_bits | size);
}

/// One end of a link, written to by hand.
struct RawEnd {
  std::unique_ptr<net::Transport> transport;
  net::Link link{};

  void send(ByteView bytes) const { transport->send(link, bytes); }

  template <detail::HasFields Table>
  void send(const Table& table) const {
    send(*make_packet(table));
  }

  /// The reason in the goodbye that has come, if one has.
  [[nodiscard]] std::string last_words() const {
    net::Channel channel{*transport, link, {}};
    for (const net::LinkEvent& event : transport->poll()) channel.receive(event.bytes, {});

    while (const std::optional<net::Message> message = channel.take()) {
      if (message->kind != MessageKind::Goodbye) continue;
      return net::read_table<net::Goodbye>(message->body)->reason;
    }
    return "";
  }
};

class HostBounds : public TwoPlayers {
 protected:
  RawEnd connect() {
    RawEnd end{network.peer(100)};
    end.link = end.transport->connect();
    return end;
  }

  RawEnd enter(Access access = Access::Player) {
    RawEnd end = connect();
    end.send(net::Greeting{net::wire_version});
    end.send(net::Hello{guest_list.invite(access), net::random_secret(), game->identity(), "Raw"});
    return end;
  }

  std::string answer_to(const RawEnd& end, net::Time time = 1s) {
    run(time);
    return end.last_words();
  }

  void TearDown() override {
    expect_agreement_at_the_end();
    EXPECT_EQ(ann.ticks, ticks_from_1_to(host.tick()));
    EXPECT_EQ(ann->status().reconnects, 0U);
  }
};

TEST_F(HostBounds, RefuseGarbageAndAnotherWireVersion) {
  const RawEnd browser = connect();
  browser.send(bytes_of("GET / HTTP/1.1\r\n\r\n"));
  EXPECT_THAT(answer_to(browser), HasSubstr("out of place"));

  const RawEnd future = connect();
  future.send(net::Greeting{99});
  EXPECT_THAT(answer_to(future), HasSubstr("wire protocol 1 and the peer 99"));

  const RawEnd broken = enter();
  broken.send(*make_packet(MessageKind::Request, Bytes(30, 0xFF)));
  EXPECT_THAT(answer_to(broken), HasSubstr("malformed"));
}

TEST_F(HostBounds, RefuseAHugeMessageByItsHeader) {
  const RawEnd stranger = connect();
  stranger.send(header_of(MessageKind::Greeting, 100'000'000));
  EXPECT_THAT(answer_to(stranger), HasSubstr("past the limit of 65536"));

  const RawEnd player = enter();
  player.send(header_of(MessageKind::Evidence, 100'000'000));
  EXPECT_THAT(answer_to(player), HasSubstr("past the limit"));
}

TEST_F(HostBounds, GiveUpOnHalfAHandshake) {
  const RawEnd stranger = connect();
  stranger.send(header_of(MessageKind::Greeting, 20));
  EXPECT_EQ(answer_to(stranger, 9s), "");
  EXPECT_THAT(answer_to(stranger, 2s), HasSubstr("no invite within 10 seconds"));
}

TEST_F(HostBounds, LetIdleStrangersLockNobodyOut) {
  std::vector<RawEnd> idlers;
  while (idlers.size() < net::limits::strangers) idlers.push_back(connect());
  run(1s);

  Machine& guest = join();
  EXPECT_THAT(answer_to(idlers.front()), HasSubstr("waiting at the door"));
  EXPECT_EQ(idlers.back().last_words(), "");
  EXPECT_EQ(guest.phase(), Phase::Playing);
}

TEST_F(HostBounds, RefuseOrdersFromASpectatorAndOutOfSequence) {
  const RawEnd spectator = enter(Access::Spectator);
  spectator.send(*net::make_order_packet(1, game->order(Add{1})));
  EXPECT_THAT(answer_to(spectator), HasSubstr("a spectator gives no orders"));

  const RawEnd repeater = enter();
  for (int count = 0; count < 2; ++count)
    repeater.send(*net::make_order_packet(1, game->order(Add{1})));
  EXPECT_THAT(answer_to(repeater), HasSubstr("out of sequence"));

  EXPECT_EQ(purse_of(host, 0).orders, 0U);
  EXPECT_EQ(purse_of(host, 2).orders, 1U);
}

TEST_F(HostBounds, DropAFlood) {
  const RawEnd pinger = enter();
  for (int count = 0; count < 4100; ++count) pinger.send(net::Ping{});
  EXPECT_THAT(answer_to(pinger), HasSubstr("4000 messages a second"));

  const RawEnd hoarder = enter();
  for (std::uint64_t sequence = 1; sequence < 3000; ++sequence) {
    hoarder.send(*net::make_order_packet(sequence, {}));
  }
  EXPECT_THAT(answer_to(hoarder), HasSubstr("waiting for a frame"));

  const RawEnd pourer = enter();
  for (std::uint64_t sequence = 1; sequence < 60; ++sequence) {
    pourer.send(*net::make_order_packet(sequence, {9, Bytes(60'000)}));
    run(20ms);
  }
  EXPECT_THAT(host.heard(), HasSubstr("1048576 bytes a second"));
}

TEST_F(HostBounds, PassOnOnlySoMuchChat) {
  const RawEnd chatterer = enter();
  for (int count = 0; count < 100; ++count) chatterer.send(net::Request{.bytes = {'!'}});
  run(1s);

  const auto is_chat = [](const net::Notice& notice) { return notice.text == "Raw: !"; };
  EXPECT_EQ(std::count_if(ann.notices.begin(), ann.notices.end(), is_chat), 10);
}

TEST(HostQueue, IsBoundedForAPeerThatNeverReads) {
  FakeMatch match{ToyGame{}};
  match.options.player = net::Seat{};
  match.open(four_slots());
  match.join({.seat = {.name = "Deaf"}});
  match.run(1s);
  match.peers[0].frozen = true;

  for (int count = 0; count < 520; ++count) {
    ASSERT_TRUE(match.host->submit(Order{9, Bytes(max_order_bytes)}));
    match.step();
  }
  match.run(1s);

  EXPECT_THAT(match.host.heard(), HasSubstr("dropped Deaf: more than 33554432 bytes"));
  EXPECT_LT(match.network.bytes_on_the_way(), 400'000U);
}

class PeerBounds : public testing::Test {
 protected:
  /// What a peer makes of a host that welcomes it and then sends this.
  static Error error_after(const std::vector<Bytes>& messages) {
    FakeMatch match{ToyGame{}};
    RawEnd host{match.network.host()};
    Machine& peer = match.join();
    match.run(100ms);

    host.link = host.transport->poll().front().link;
    host.send(net::Welcome{.player = PlayerId{1}, .keyframe_follows = true});
    for (const Bytes& message : messages) host.send(message);
    match.run(1s);
    return peer.error();
  }

  static Bytes keyframe(Hash error = {}) {
    replay::Replica replica{*ToyGame{}.start({})};
    replay::Keyframe state = *replica.keyframe(replay::KeyframeReason::Start);
    state.hash = state.hash + error;
    return *make_packet(MessageKind::Keyframe, encode_keyframe(state));
  }
};

TEST_F(PeerBounds, RefuseWhatNoHonestHostSends) {
  const Bytes late_frame = *make_packet(MessageKind::Frame, replay::encode_frame({.tick = 9}));

  EXPECT_EQ(error_after({keyframe()}).message, "");
  EXPECT_EQ(error_after({keyframe(Hash{1})}).fault, Fault::Desync);
  EXPECT_THAT(error_after({keyframe(), keyframe()}).message, HasSubstr("out of place"));
  EXPECT_THAT(error_after({keyframe(), late_frame}).message, HasSubstr("frame 9"));
  EXPECT_THAT(error_after({header_of(MessageKind::Frame, 1U << 26 | 1)}).message,
              HasSubstr("limit"));
  EXPECT_THAT(error_after({header_of(MessageKind::Report, 5)}).message, HasSubstr("out of place"));
  EXPECT_THAT(error_after({*make_packet(net::Pace{0})}).message, HasSubstr("tick rate"));
}

TEST_F(PeerBounds, KeepAHostsWordsHarmless) {
  const Error error = error_after({*make_packet(net::Goodbye{.reason = "go\x1b[2J away"})});
  EXPECT_THAT(error.message, HasSubstr("away"));
  EXPECT_THAT(error.message, Not(HasSubstr("\x1b")));
}

TEST(WireSchema, DescribesTheMessagesAsTheyAreSent) {
  const std::string file = *read_text_file(ISOTICK_SOURCE_DIR "/schema/wire.fbs", 1 << 20);
  const std::string expected = flatbuffers_schema("isotick_wire", net::wire_tables());
  EXPECT_THAT(file, testing::EndsWith(expected.substr(expected.find("namespace"))));
}

}  // namespace
}  // namespace isotick::toy
