// The host, against peers that break its rules or come in crowds.

#include "net/raw_end.hpp"

namespace isotick::toy {
namespace {

class HostBounds : public TwoPlayers {
 protected:
  RawEnd connect() { return RawEnd::connecting(*this); }

  RawEnd enter(Access access = Access::Player, const std::string& name = "Raw") {
    return RawEnd::entering(*this, access, name);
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
  EXPECT_THAT(chatterer.received(), HasSubstr("limit of 10 requests a second"));
}

TEST_F(HostBounds, RefuseALongNameChatOrOrder) {
  const RawEnd named = enter(Access::Player, std::string(65, 'a'));
  EXPECT_THAT(answer_to(named), HasSubstr("1 to 64 bytes"));

  const RawEnd talker = enter();
  talker.send(net::Request{.bytes = Bytes(1025, 'a')});
  run(1s);
  EXPECT_THAT(talker.received(), HasSubstr("at most 1024 bytes"));

  const RawEnd orderer = enter();
  orderer.send(*net::make_order_packet(1, {9, Bytes(max_order_bytes + 1)}));
  EXPECT_THAT(answer_to(orderer), HasSubstr("past the limit of 65546"));
}

TEST_F(HostBounds, DropAPeerThatAsksForReportAfterReport) {
  const RawEnd asker = enter();
  for (int count = 0; count < 13; ++count) {
    asker.send(*make_packet(MessageKind::Evidence, Bytes{1}));
    run(100ms);
  }
  EXPECT_THAT(answer_to(asker), HasSubstr("12 desync reports in 10 minutes"));
}

TEST_F(HostBounds, AreKeptToByASessionThatSaysWhatItHeldBack) {
  ann->chat(std::string(1025, 'a'));
  ann->set_slot_data(Bytes(4097));
  for (int count = 0; count < 65; ++count) ann->chat("hello");
  run(15s);

  EXPECT_THAT(ann.heard(), HasSubstr("1025 bytes are past the limit of 1024"));
  EXPECT_THAT(ann.heard(), HasSubstr("4097 bytes are past the limit of 4096"));
  EXPECT_THAT(ann.heard(), HasSubstr("limit of 64 requests waiting"));
  EXPECT_THAT(ann.heard(), Not(HasSubstr("requests a second")));
}

TEST(OrdersInFlight, AreBoundedInNumberAndInBytes) {
  for (const std::size_t size : {std::size_t{0}, max_order_bytes}) {
    FakeMatch match{ToyGame{}};
    Machine& peer = match.join();

    std::size_t taken = 0;
    while (peer->submit(Order{9, Bytes(size)})) ++taken;
    EXPECT_EQ(taken, size == 0 ? 100'000U : 512U);
    EXPECT_THAT(peer->submit(Order{}).error().message, HasSubstr("100000 orders or 32 MiB"));
  }
}

TEST(Crowd, IsTurnedAwayPastTheLimitOfPeers) {
  FakeMatch match{ToyGame{}};
  match.options.players = 1000;
  match.open(four_slots());

  std::vector<RawEnd> crowd;
  while (crowd.size() <= net::limits::peers) {
    crowd.push_back(RawEnd::entering(match, Access::Spectator, "Raw"));
    if (crowd.size() % 128 == 0) match.run(50ms);
  }
  match.run(50ms);

  EXPECT_EQ(match.host->links().size(), 512U);
  EXPECT_THAT(crowd.back().last_words(), HasSubstr("at most 512 peers"));
}

TEST(Crowd, IsForgottenLongestGoneFirstAndLocksNobodyOut) {
  FakeMatch match{ToyGame{}};
  for (std::uint16_t number = 1; number <= net::limits::members; ++number) {
    const Presence presence = number == 500 ? Presence::Left : Presence::Away;
    match.guest_list.guests.push_back(
        {{PlayerId{number}, "Old", Owner{number}, false, false, true, presence},
         net::random_secret()});
  }
  const net::Secret first_key = match.guest_list.guests.front().key;
  match.open(four_slots());

  const auto id_given = [&](const net::JoinOptions& options) {
    Machine& peer = match.join(options);
    match.run(100ms);
    const PlayerId id = peer.id();
    peer.session.reset();
    match.run(100ms);
    return id;
  };
  EXPECT_EQ(id_given({.key = first_key}), PlayerId{1}) << "who is now the latest to have gone";
  EXPECT_EQ(id_given({}), PlayerId{500}) << "who holds no slot";
  EXPECT_EQ(id_given({}), PlayerId{2});

  EXPECT_EQ(match.guest_list.guests.size(), net::limits::members);
  EXPECT_EQ(match.host->lobby().members.size(), net::limits::members);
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

}  // namespace
}  // namespace isotick::toy
