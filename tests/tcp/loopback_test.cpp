#include <gmock/gmock.h>

#include <isotick/core/rng.hpp>
#include <isotick/tcp/tcp.hpp>

#include "support/scratch_folder.hpp"
#include "support/toy_game.hpp"

namespace isotick::tcp {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

class Loopback : public testing::Test {
 protected:
  /// Polls both until `done`. The limit only keeps a failure from hanging.
  static bool poll_until(net::Session& a, net::Session& b, const std::function<bool()>& done) {
    for (const net::Time end = now() + 60s; !done() && now() < end; b.wait(1ms)) {
      a.poll(now());
      b.poll(now());
    }
    return done();
  }

  void expect_a_match_on(const std::string& address) {
    Result<Hosted> hosted = host(game, MatchSettings{}, options, {*parse_address(address)});
    if (!hosted && address.starts_with('[')) GTEST_SKIP() << hosted.error().message;

    net::Session peer = *join(game, hosted->invites.player);
    ASSERT_TRUE(poll_until(hosted->session, peer, [&] { return peer.status().tick > 20; }));
  }

  toy::ToyGame game;
  toy::ScratchFolder folder;
  net::HostOptions options{.player = std::nullopt, .tick_rate = 1000};
};

TEST_F(Loopback, CarriesAMatchOverIpv4) {
  expect_a_match_on("127.0.0.1:0");
}

TEST_F(Loopback, CarriesAMatchOverIpv6) {
  expect_a_match_on("[::1]:0");
}

TEST_F(Loopback, CarriesAMatchByHostName) {
  expect_a_match_on("localhost");
}

TEST_F(Loopback, LoadsRepairsAndReportsALargeStateOffTheTick) {
  MatchSettings settings{.data = Bytes(2'000'000)};
  Rng rng{1};
  for (std::uint8_t& byte : settings.data) byte = static_cast<std::uint8_t>(rng.next());

  Hosted hosted = *host(game, settings, options);
  net::Session peer = *join(game, hosted.invites.player, {.report_folder = folder.path()});
  ASSERT_TRUE(poll_until(hosted.session, peer, [&] { return peer.status().tick > 20; }));

  ASSERT_TRUE(peer.plant_desync());
  ASSERT_TRUE(poll_until(hosted.session, peer, [&] { return !peer.status().reports.empty(); }));

  hosted.session.stop();
  ASSERT_TRUE(poll_until(hosted.session, peer, [&] { return peer.ended(); }));
  EXPECT_EQ(peer.simulation()->hash(), hosted.session.simulation()->hash());
}

TEST_F(Loopback, APeerTrustsOnlyTheCertificateInItsInvite) {
  Hosted impostor = *host(game, MatchSettings{}, options);
  Invite invite = *parse_invite(impostor.invites.player);
  invite.fingerprint[31] ^= 1;

  net::Session peer = *join(game, to_string(invite));
  ASSERT_TRUE(poll_until(impostor.session, peer, [&] { return peer.ended(); }));

  const Error error = peer.status().error.value_or(Error{});
  EXPECT_EQ(error.fault, Fault::BadInput);
  EXPECT_THAT(error.message, HasSubstr("certificate"));
  EXPECT_TRUE(impostor.session.lobby().members.empty());
}

TEST_F(Loopback, TheInviteHoldsThePublicAddress) {
  const Hosted hosted =
      *host(game, MatchSettings{}, options, {.public_address = Address{"example.org"}});
  EXPECT_EQ(parse_invite(hosted.invites.admin)->address,
            (Address{"example.org", hosted.address.port}));
}

TEST_F(Loopback, ATakenPortIsAnErrorThatLeavesNoFile) {
  const Hosted first = *host(game, MatchSettings{}, options);
  options.recording.path = folder.path("match");

  EXPECT_EQ(host(game, MatchSettings{}, options, {first.address}).error().fault, Fault::Io);
  EXPECT_EQ(folder.count_files(), 0);
}

TEST_F(Loopback, InvitesLastAsLongAsTheKeysFileAndAreNotInTheReplay) {
  options.recording.path = folder.path("match");
  const std::string invite = host(game, MatchSettings{}, options)->invites.player;
  const auto resume = [&] {
    return host(game, net::Resume{.path = folder.path("match"), .append = true});
  };

  folder.write("match.keys", folder.read("match.keys") + "a torn entry");
  EXPECT_EQ(resume()->invites.player, invite);
  EXPECT_EQ(folder.read("match").find(text_of(parse_invite(invite)->secret)), std::string::npos);

  folder.write("match.keys", "nonsense");
  EXPECT_THAT(resume().error().message, HasSubstr("match.keys: is damaged"));

  std::filesystem::remove(folder.path("match.keys"));
  EXPECT_NE(resume()->invites.player, invite);
}

}  // namespace
}  // namespace isotick::tcp
