#include "net/toy_table.hpp"

namespace isotick::toy {
namespace {

using Door = TwoPlayers;

/// Each slot's first byte is its first coins, and 13 is not allowed.
class FactionGame final : public ToyGame {
 public:
  Result<std::unique_ptr<Simulation>> start(const MatchSettings& settings) const override {
    State state;
    for (const Slot& slot : settings.slots) {
      if (slot.data == Bytes{13}) return Error{"no such faction"};
      if (!slot.data.empty()) state.purses[slot.owner].coins = slot.data[0];
    }
    return make(state, {});
  }
};

TEST(Lobby, WaitsForEnoughReadyPlayersAndBuildsTheFirstStateFromTheirSlots) {
  FakeMatch match{FactionGame{}};
  match.options = {.player = net::Seat{.name = "Hal"}, .players = 2, .last_tick = 5};
  match.open(four_slots());
  Machine& watcher = match.join({.spectate = true});
  Machine& ann = match.join({.seat = {.name = "Ann", .ready = false}});

  match.host->set_slot_data({20});
  ann->set_slot_data({30});
  ann->set_slot_data({13});
  match.run(2s);
  EXPECT_EQ(ann.phase(), Phase::Lobby);
  EXPECT_THAT(ann.heard(), HasSubstr("no such faction"));
  EXPECT_EQ(watcher->lobby().members.size(), 3U);
  EXPECT_EQ(watcher->lobby().settings.slots[1].data, Bytes{30});

  ann->set_ready(true);
  match.run(2s);
  EXPECT_EQ(watcher.ticks, ticks_from_1_to(5));
  EXPECT_EQ(purse_of(watcher, 0).coins, 20);
  EXPECT_EQ(purse_of(watcher, 1).coins, 30);

  const replay::Replay replay = *replay::Replay::open(match.journal);
  EXPECT_EQ(replay.header().settings, watcher->lobby().settings);
  EXPECT_TRUE(replay::verify(*match.game, replay)->ok());
}

TEST(Secrets, HaveEveryBitSetAboutHalfTheTime) {
  std::array<int, 128> times_set{};
  for (int count = 0; count < 400; ++count) {
    const net::Secret secret = net::random_secret();
    for (std::size_t bit = 0; bit < 128; ++bit) times_set[bit] += secret[bit / 8] >> bit % 8 & 1;
  }

  // Ten standard deviations to each side.
  EXPECT_THAT(times_set, testing::Each(testing::AllOf(testing::Gt(100), testing::Lt(300))));
}

TEST(Lobby, ClosesCleanlyIfTheHostStopsFirst) {
  FakeMatch match{ToyGame{}};
  match.options.players = 2;
  match.open(four_slots());
  Machine& ann = match.join();
  match.run(1s);

  ASSERT_TRUE(match.finish());
  EXPECT_EQ(ann.error().message, "");
  EXPECT_EQ(ann->simulation(), nullptr);
}

TEST_F(Door, LetsPlayersShareAnOwnerUnlessTheHostForbidsIt) {
  Machine& partner = join({.seat = {.owner = Owner{1}}});
  ASSERT_TRUE(partner->submit(Add{1}));
  ASSERT_TRUE(bob->submit(Add{1}));
  run(1s);
  EXPECT_EQ(purse_of(host, 1).orders, 2U);

  options.share_owners = false;
  restart_host();
  Machine& intruder = join({.seat = {.owner = Owner{0}}});
  run(1s);
  EXPECT_THAT(intruder.error().message, HasSubstr("owner 0 has a player"));
}

TEST_F(Door, GivesAwayTheSlotOfOneWhoLeft) {
  ann->stop();
  run(1s);
  Machine& cid = join();
  run(1s);

  EXPECT_EQ(bob->lobby().find(ann.id())->presence, Presence::Left);
  EXPECT_EQ(cid->owner(), Owner{0});
}

TEST_F(Door, TellsAPlayerForWhomNoSlotIsLeft) {
  join();
  Machine& fourth = join();
  Machine& fifth = join();
  run(1s);

  EXPECT_THAT(fourth.heard(), Not(HasSubstr("no slot")));
  EXPECT_THAT(fifth.heard(), HasSubstr("no slot"));
  EXPECT_EQ(fifth->owner(), Owner{4});
}

TEST_F(Door, SendsNothingButARefusalToOneWithoutAnInvite) {
  Machine& stranger = join_with(game, {}, net::random_secret());
  run(1s);

  EXPECT_EQ(stranger.error().fault, Fault::BadInput);
  EXPECT_THAT(stranger.error().message, HasSubstr("invite is not valid"));
  EXPECT_LT(stranger->links()[0].bytes_received, 150U);
  EXPECT_EQ(host->lobby().members.size(), 2U);
}

TEST_F(Door, TellsBothSidesHowTheirRulesDiffer) {
  Machine& newer = join_with(ToyGame{2}, {}, guest_list.invite(Access::Player));
  run(1s);

  for (const std::string& words : {newer.error().message, host.heard()}) {
    EXPECT_THAT(words, HasSubstr("toy rules 1"));
    EXPECT_THAT(words, HasSubstr("toy rules 2"));
  }
}

TEST_F(Door, LetsASpectatorsInviteOnlyWatch) {
  Machine& watcher = join({.seat = {.owner = Owner{0}}}, Access::Spectator);
  watcher->set_paused(true);
  run(1s);

  EXPECT_EQ(watcher.phase(), Phase::Playing);
  EXPECT_FALSE(watcher->submit(Add{1}));
  EXPECT_FALSE(host->lobby().pace.paused);
  EXPECT_EQ(state_of(host).clock.players, 2);
}

TEST_F(Door, ObeysAnAdminAndNotAPlayer) {
  bob->kick(ann.id());
  bob->reassign(bob.id(), Owner{0});
  bob->revoke_invite(Access::Player);
  run(1s);
  EXPECT_THAT(bob.heard(), HasSubstr("that takes an admin invite"));
  EXPECT_EQ(bob->owner(), Owner{1});

  Machine& admin = join({.spectate = true}, Access::Admin);
  admin->kick(ann.id());
  admin->reassign(bob.id(), Owner{0});
  run(1s);
  ASSERT_TRUE(bob->submit(Add{1}));
  run(1s);

  EXPECT_THAT(ann.error().message, HasSubstr("kicked"));
  EXPECT_EQ(purse_of(host, 0).orders, 1U);
  EXPECT_EQ(state_of(host).clock.players, 1);
}

TEST_F(Door, RemembersKicksAndRevokedInvitesAcrossARestart) {
  host->kick(ann.id());
  host->revoke_invite(Access::Player);
  run(1s);

  restart_host();
  restart(ann);
  Machine& with_old = join_with(game, {}, bob.options.invite);
  Machine& with_new = join();
  run(2s);

  EXPECT_THAT(ann.error().message, HasSubstr("kicked"));
  EXPECT_THAT(with_old.error().message, HasSubstr("revoked"));
  EXPECT_EQ(with_new.phase(), Phase::Playing);
  EXPECT_EQ(bob.phase(), Phase::Playing);
}

TEST_F(Door, EndsTheOlderOfTwoProcessesWithOneKey) {
  Machine& twin = join({.key = ann.options.key});
  run(3s);

  EXPECT_THAT(ann.error().message, HasSubstr("joined again elsewhere"));
  EXPECT_EQ(twin->owner(), Owner{0});
}

}  // namespace
}  // namespace isotick::toy
