#include "net/toy_table.hpp"

namespace isotick::toy {
namespace {

using Recovery = TwoPlayers;

/// A disk with room for only so much.
class SmallDisk final : public replay::Storage {
 public:
  [[nodiscard]] std::string name() const override { return "small disk"; }
  Result<std::uint64_t> size() const override { return kept->size(); }
  Result<> truncate(std::uint64_t size) override { return kept->truncate(size); }

  Result<std::size_t> read(std::uint64_t offset, std::span<std::uint8_t> into) const override {
    return kept->read(offset, into);
  }

  Result<> append(ByteView bytes) override {
    const std::size_t fitting = std::min(bytes.size(), room);
    room -= fitting;
    ISOTICK_TRY(kept->append(bytes.first(fitting)));
    return fitting == bytes.size() ? Result<>{} : Error{"no space left", Fault::Io};
  }

  std::size_t room = 5000;
  replay::SharedStorage kept = replay::memory_storage();
};

TEST_F(Recovery, OrdersApplyExactlyOnceWheneverTheLinkIsCut) {
  std::vector<int> submitted;
  for (int polls = 0; polls < 15; ++polls) {
    ASSERT_TRUE(ann->submit(Add{polls}));
    submitted.push_back(polls);
    run(polls * poll_interval);
    network.cut(ann.number);
    run(1s);
  }

  expect_agreement_at_the_end();
  EXPECT_EQ(recorded_amounts(ann.id()), submitted);
  EXPECT_EQ(ann->status().reconnects, 15U);
  EXPECT_EQ(ann.ticks, ticks_from_1_to(host.tick()));
}

TEST_F(Recovery, OrdersApplyExactlyOnceWheneverTheHostCrashes) {
  std::vector<int> submitted;
  for (int polls = 0; polls < 15; ++polls) {
    ASSERT_TRUE(ann->submit(Add{polls}));
    submitted.push_back(polls);
    run(polls * poll_interval);
    network.cut(ann.number);
    restart_host();
    run(1s);
  }

  expect_agreement_at_the_end();
  EXPECT_EQ(recorded_amounts(ann.id()), submitted);
  EXPECT_EQ(ann.rebuilds, 1);
  EXPECT_TRUE(verdict_on(journal).ok());
}

TEST_F(Recovery, ARestartedPeerGetsItsSlotBackAndAStrangerWithItsNameDoesNot) {
  const PlayerId id = ann.id();
  ASSERT_TRUE(ann->submit(Add{1}));
  run(1s);
  ann.session.reset();

  Machine& stranger = join({.seat = {.name = "Ann"}});
  run(1s);
  ann.options.recording = {};
  restart(ann);
  ASSERT_TRUE(ann->submit(Add{2}));
  run(1s);

  EXPECT_EQ(stranger->owner(), Owner{2});
  EXPECT_EQ(host->lobby().find(stranger.id())->name, "Ann #3");
  EXPECT_EQ(ann.id(), id);
  EXPECT_EQ(ann->owner(), Owner{0});
  EXPECT_THAT(recorded_amounts(id), ElementsAre(1, 2));
}

TEST_F(Recovery, AStaleHelloThatArrivesLateCostsOnlyAReconnect) {
  Machine& stale = join({.key = ann.options.key});
  step();
  stale.session.reset();
  run(1s);

  expect_agreement_at_the_end();
  EXPECT_EQ(ann->status().reconnects, 1U);
}

TEST_F(Recovery, ALongAbsenceEndsInAKeyframeAndTheReplayStillVerifies) {
  ann.frozen = true;
  run(300s);
  EXPECT_THAT(host.heard(), HasSubstr("dropped Ann: silent for 30 seconds"));

  ann.frozen = false;
  run(5s);
  expect_agreement_at_the_end();
  EXPECT_EQ(ann.rebuilds, 2);
  EXPECT_TRUE(verdict_on(ann.options.recording.storage).ok());
}

TEST_F(Recovery, ARestartedHostGoesOnWithoutThoseWhoStayAway) {
  bob.session.reset();
  restart_host();
  const Tick tick = host.tick();

  run(4s);
  EXPECT_EQ(host.tick(), tick);
  run(3s);
  EXPECT_GT(ann.tick(), tick);
}

TEST_F(Recovery, APeerGivesUpOnAHostThatNeverReturnsAndSaysWhatWasLost) {
  host.session.reset();
  ASSERT_TRUE(ann->submit(Add{1}));

  ASSERT_TRUE(run_until([&] { return ann->ended(); }));
  EXPECT_EQ(ann.error().fault, Fault::Io);
  EXPECT_EQ(ann.notices.back().kind, net::Notice::Kind::OrdersLost);
  EXPECT_TRUE(verdict_on(ann.options.recording.storage).ok());
}

TEST_F(Recovery, PeersWaitForAHostThatStopsToRestart) {
  options.restarts = true;
  restart_host();
  run(1s);

  // Bob keeps the host from closing, while Ann dials it again.
  bob.frozen = true;
  host->stop();
  run(10s);
  bob.frozen = false;
  EXPECT_TRUE(host->ended());
  EXPECT_EQ(ann.phase(), Phase::Connecting);
  EXPECT_EQ(ann->status().reconnects, 1U) << "a host that is stopping admits nobody";

  options.restarts = false;
  restart_host();
  run(3s);
  expect_agreement_at_the_end();
  EXPECT_EQ(ann.ticks, ticks_from_1_to(host.tick()));
}

TEST_F(Recovery, ThePauseAndTheSpeedOutlastACrashButNotTheEnd) {
  ann->set_speed(200);
  ann->set_paused(true);
  run(1s);
  const Tick tick = host.tick();

  restart_host();
  run(3s);
  EXPECT_EQ(host.tick(), tick);

  ann->set_paused(false);
  run(1s);
  EXPECT_GT(host.tick(), tick + 30);

  ann->set_paused(true);
  run(1s);
  expect_agreement_at_the_end();
  options.players = 1;
  restart_host();
  join();
  run(1s);
  EXPECT_EQ(host->lobby().pace, (net::Pace{.started = true}));
}

TEST_F(Recovery, AnOrderThatCrashedTheHostIsNotSentAgain) {
  const Tick before = host.tick();
  ann->set_paused(true);
  ASSERT_TRUE(ann->submit(Add{666}));
  ASSERT_TRUE(run_until([&] { return purse_of(host, 0).orders == 1; }));
  network.cut(ann.number);

  open(net::Resume{.tick = before, .storage = std::exchange(journal, replay::memory_storage())});
  ASSERT_TRUE(ann->submit(Add{1}));
  run(2s);

  expect_agreement_at_the_end();
  EXPECT_FALSE(host->lobby().pace.paused) << "the pause was of a later tick";
  EXPECT_THAT(recorded_amounts(ann.id()), ElementsAre(1));
  EXPECT_THAT(ann.heard(), HasSubstr("lost 1 of your orders"));
}

TEST_F(Recovery, APowerCutThatLosesFramesIsToldToThoseWhoSawThem) {
  const std::uint64_t on_disk = *journal->size();
  ASSERT_TRUE(ann->submit(Add{1}));
  run(1s);

  host.session.reset();
  ASSERT_TRUE(journal->truncate(on_disk));
  restart_host();
  ASSERT_TRUE(ann->submit(Add{2}));
  run(3s);

  expect_agreement_at_the_end();
  EXPECT_THAT(recorded_amounts(ann.id()), ElementsAre(2));
  EXPECT_THAT(ann.heard(), HasSubstr("lost 1 of your orders"));
  EXPECT_EQ(ann->status().desyncs, 0U);
}

TEST_F(Recovery, APeersReplayKeepsToTheHostsHistoryAfterAPowerCut) {
  const std::uint64_t on_disk = *journal->size();
  const Tick tick_on_disk = host.tick();

  // Cid's replay begins after that.
  run(6s);
  Machine& cid = join({.recording = {.storage = replay::memory_storage()}});
  ASSERT_TRUE(ann->submit(Add{1}));
  run(1s);

  // Bob is back only once the host has passed the tick that he had reached.
  bob.frozen = true;
  host.session.reset();
  ASSERT_TRUE(journal->truncate(on_disk));
  restart_host();
  run(20s);
  bob.frozen = false;
  run(2s);
  expect_agreement_at_the_end();

  for (Machine* peer : {&ann, &bob, &cid}) {
    const replay::Replay replay = *replay::Replay::open(peer->options.recording.storage);
    EXPECT_EQ(replay.stretches().size(), peer == &cid ? 1U : 2U);
    EXPECT_EQ(replay.stretches().front().last_tick, peer == &cid ? host.tick() : tick_on_disk);
    EXPECT_THAT(replay.census().orders_by_type, testing::IsEmpty());
    EXPECT_EQ(verdict_on(replay.storage()).hash, host.hash());
  }
}

TEST_F(Recovery, APeerKeepsACopyOfItsReplayBeforeEachRewindUpToALimit) {
  const std::string path = folder.path("cid.replay");
  Machine& cid = join({.recording = {.path = path}});
  run(1s);
  const std::uint64_t on_disk = *journal->size();

  for (int number = 1; number <= 17; ++number) {
    ASSERT_TRUE(cid->submit(Add{number}));
    run(2s);
    host.session.reset();
    run(1s);
    const Hash reached = cid.hash();

    ASSERT_TRUE(journal->truncate(on_disk));
    restart_host();
    run(2s);

    const bool is_copied = number <= 16;
    const std::string copy = ".before-rewind-" + std::to_string(number);
    const std::string kept = is_copied ? path + copy : path;
    ASSERT_THAT(cid.heard(), HasSubstr(is_copied ? kept : "the recording stops"));
    EXPECT_EQ(verdict_on(*replay::open_file(kept)).hash, reached);
  }
}

TEST_F(Recovery, APeerThatOnlySkipsAheadKeepsNoCopy) {
  Machine& cid = join({.recording = {.path = folder.path("cid.replay")}});
  run(1s);
  cid.frozen = true;
  restart_host();
  run(300s);
  cid.frozen = false;
  run(5s);

  EXPECT_EQ(cid.rebuilds, 2);
  EXPECT_EQ(folder.count_files(), 1U);
}

TEST_F(Recovery, APeersReplayCanBeHosted) {
  ASSERT_TRUE(bob->submit(Add{40}));
  run(1s);

  FakeMatch heir{game};
  heir.open(net::Resume{.storage = ann.options.recording.storage});
  Machine& cid = heir.join();
  heir.run(1s);

  EXPECT_EQ(cid.ticks.front(), ann.tick() + 1);
  EXPECT_EQ(cid->owner(), Owner{0});
  EXPECT_EQ(purse_of(cid, 1).orders, 1U);
  EXPECT_EQ(state_of(cid).clock.players, 1);
}

TEST(FullDisk, StopsTheHostLoudlyAndNobodySawAFrameThatItLacks) {
  FakeMatch match{ToyGame{}};
  match.journal = std::make_shared<SmallDisk>();
  match.open(four_slots());
  Machine& peer = match.join();

  ASSERT_TRUE(match.run_until([&] { return match.host->ended() && peer->ended(); }));
  EXPECT_THAT(match.host.error().message, HasSubstr("no space left"));
  EXPECT_EQ(peer.error().fault, Fault::Io);

  const replay::Verdict verdict =
      *replay::verify(*match.game, *replay::Replay::open(match.journal));
  EXPECT_TRUE(verdict.ok());
  EXPECT_GT(verdict.tick, 10U);
  EXPECT_EQ(verdict.tick, peer.tick());
}

TEST_F(Recovery, APeerWithAFullDiskPlaysOn) {
  Machine& cid = join({.recording = {.storage = std::make_shared<SmallDisk>()}});
  run(20s);

  expect_agreement_at_the_end();
  EXPECT_EQ(cid.hash(), host.hash());
  EXPECT_THAT(cid.error().message, HasSubstr("no space left"));
}

}  // namespace
}  // namespace isotick::toy
