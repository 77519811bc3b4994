// A peer, against a host that breaks the protocol's rules.

#include <isotick/core/text.hpp>
#include <isotick/replay/replica.hpp>

#include "net/raw_end.hpp"

namespace isotick::toy {
namespace {

class PeerBounds : public testing::Test {
 protected:
  /// A peer whose host has welcomed it and then sent this.
  static Machine after(const std::vector<Bytes>& messages, net::Time time) {
    FakeMatch match{ToyGame{}};
    RawEnd host{match.network.host()};
    Machine& peer = match.join();
    match.run(100ms);

    host.link = host.transport->poll().front().link;
    host.send(net::Welcome{.player = PlayerId{1}, .keyframe_follows = true});
    for (const Bytes& message : messages) host.send(message);
    match.run(time);
    return std::move(peer);
  }

  static Error error_after(const std::vector<Bytes>& messages) {
    return after(messages, 1s).error();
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
  EXPECT_THAT(error_after({header_of(MessageKind::Settings, 1U << 25 | 1)}).message,
              HasSubstr("limit of 33554432"));
  EXPECT_THAT(error_after({*make_packet(net::Pace{0})}).message, HasSubstr("tick rate"));
}

TEST_F(PeerBounds, GiveUpOnASilentHost) {
  EXPECT_THAT(after({keyframe()}, 11s).heard(), HasSubstr("silent for 10 seconds"));
}

TEST_F(PeerBounds, HoldOnlySoManyFramesThatCannotBePlayedYet) {
  const Bytes frame = *make_packet(MessageKind::Frame, Bytes(net::limits::mebibyte));
  std::vector<Bytes> messages(129, frame);
  messages.front() = keyframe();
  EXPECT_THAT(after(messages, 100ms).heard(), HasSubstr("past the limit of 128 MiB"));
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
