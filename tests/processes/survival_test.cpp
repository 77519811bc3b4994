#include <deque>

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <isotick/tcp/invite.hpp>

#include "processes/processes.hpp"

namespace isotick::toy {
namespace {

using Survival = Processes;

/// A plain TCP connection to the test's own host.
class Caller {
 public:
  Caller(std::uint16_t port, std::string_view words) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(port);
    inet_pton(AF_INET, "127.0.0.1", &address.sin_addr);

    EXPECT_EQ(connect(socket_, reinterpret_cast<sockaddr*>(&address), sizeof address), 0);
    EXPECT_EQ(send(socket_, words.data(), words.size(), 0), std::ssize(words));
  }

  Caller(const Caller&) = delete;
  Caller& operator=(const Caller&) = delete;
  ~Caller() { close(socket_); }

  [[nodiscard]] bool is_hung_up_on() const {
    return eventually([&] {
      char byte = 0;
      const auto count = recv(socket_, &byte, 1, MSG_DONTWAIT);
      return count == 0 || (count < 0 && errno != EAGAIN);
    });
  }

 private:
  int socket_ = socket(AF_INET, SOCK_STREAM, 0);
};

TEST_F(Survival, AKilledHostGoesOnFromItsReplayAndItsPeersComeBack) {
  Running first = host({"--players", "2"});
  Running ann = join("Ann");
  Running bob = join("Bob");
  ASSERT_TRUE(plays_on());
  const std::string old_invite = folder.read("invite");

  first.end_with(SIGKILL);
  Running second = start(Words{"host", record} + host_flags());
  ASSERT_TRUE(second.says("Ann is back") && second.says("Bob is back") && plays_on());

  expect_clean_end(second, {&ann, &bob});
  EXPECT_EQ(ann.result("reconnects"), "1");
  EXPECT_EQ(folder.read("invite"), old_invite);
}

TEST_F(Survival, OneCommandLineStartsAWorldAndContinuesIt) {
  Running first = host({"--resume"});
  Running ann = join("Ann", {"--patience", "100"});
  ASSERT_TRUE(plays_on());
  EXPECT_EQ(first.end_with(SIGTERM), 0);

  Running second = host({"--resume"});
  ASSERT_TRUE(second.says("from tick " + first.result("tick")) && plays_on());
  EXPECT_EQ(ann.end_with(SIGTERM), 0);
  EXPECT_EQ(ann.result("reconnects"), "1");

  ASSERT_TRUE(second.says("paused"));
  expect_clean_end(second, {});
}

TEST_F(Survival, AKilledPeerComesBackIntoItsSlot) {
  Running the_host = host();
  Running ann = join("Ann");
  ASSERT_TRUE(the_host.says("Ann joins as owner 0"));
  ann.end_with(SIGKILL);

  Running bob = join("Bob");
  ASSERT_TRUE(the_host.says("Bob joins as owner 1"));
  Running again = join("Ann");
  ASSERT_TRUE(the_host.says("Ann is back as owner 0") && plays_on());
  expect_clean_end(the_host, {&again, &bob});
}

TEST_F(Survival, AStoppedPeerHoldsNobodyUp) {
  Running the_host = host({"--players", "2"});
  Running ann = join("Ann");
  Running bob = join("Bob");
  ASSERT_TRUE(plays_on());

  bob.process.signal(SIGSTOP);
  ASSERT_TRUE(plays_on(300));
  bob.process.signal(SIGCONT);
  expect_clean_end(the_host, {&ann, &bob});
}

TEST_F(Survival, GarbageHalfAMessageAndSilenceLockNobodyOut) {
  Running the_host = host();
  const std::uint16_t port = tcp::parse_invite(folder.read("invite"))->address.port;

  const Caller garbage{port, "GET / HTTP/1.1\r\n\r\n"};
  EXPECT_TRUE(garbage.is_hung_up_on());

  const Caller half_a_handshake{port, std::string_view{"\x16\x03\x01\x02\x00\x01", 6}};
  std::deque<Caller> silent;
  while (silent.size() < 300) silent.emplace_back(port, "");
  EXPECT_TRUE(half_a_handshake.is_hung_up_on());

  Running ann = join("Ann");
  ASSERT_TRUE(plays_on());
  expect_clean_end(the_host, {&ann});
}

TEST_F(Survival, AFullDiskIsLoudAndLeavesAValidReplay) {
  Running the_host = start_program(Words{"/bin/sh", "-c", R"(ulimit -f 64; exec "$0" "$@")",
                                         ISOTICK_PROGRAM, "host", scenario, "--record", record,
                                         "--players", "0", "--tick-rate", "100000"});

  EXPECT_EQ(the_host.exit_code(), 3);
  EXPECT_THAT(the_host.output(), HasSubstr("match.replay: cannot be written"));
  EXPECT_GT(recorded_tick(), 100U);
  EXPECT_EQ(start({"verify", record}).exit_code(), 0);
}

TEST_F(Survival, APeersReplayIsHostedWithNewInvitesAndLeftAsItIs) {
  Running first = host({"--ticks", "100"});
  EXPECT_EQ(join("Ann", {"--record", folder.path("ann")}).result("tick"), "100");
  const std::string before = folder.read("ann");
  std::filesystem::remove(invite);

  Running second = start(Words{"host", folder.path("ann"), "--ticks", "200"} + host_flags());
  ASSERT_TRUE(eventually([&] { return std::filesystem::exists(invite); }));
  Running bob = join("Bob");
  EXPECT_EQ(bob.result("tick"), "200");
  EXPECT_EQ(bob.result("hash"), second.result("hash"));
  EXPECT_EQ(folder.read("ann"), before);
}

}  // namespace
}  // namespace isotick::toy
