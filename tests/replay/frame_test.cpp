#include <isotick/replay/driver.hpp>

#include "replay/fixtures.hpp"

namespace isotick::replay {
namespace {

Frame busy_frame() {
  return {.tick = 1ULL << 40,
          .hash = Hash{0},
          .commands = {{PlayerId{3}, Owner{2}, 0, Joined{"Zoë"}},
                       {PlayerId{3}, Owner{2}, 9, Order{7, {1, 2, 3}}},
                       {PlayerId{0}, Owner{0}, 0, Order{}},
                       {PlayerId{1}, Owner{1}, 0, Left{}}},
          .paused = true};
}

TEST(Frame, ComesBackFromItsBytesAtAnyAlignment) {
  for (const Frame& frame : {busy_frame(), Frame{}, Frame{.tick = 5}}) {
    for (std::size_t shift = 0; shift < 8; ++shift) {
      Bytes bytes(shift);
      ByteWriter{bytes}.put_bytes(encode_frame(frame));
      EXPECT_EQ(*decode_frame(ByteView{bytes}.subspan(shift)), frame);
    }
  }
}

TEST(Frame, TakesThirtyTwoBytesWhenIdle) {
  EXPECT_EQ(encode_frame({.tick = UINT64_MAX - 1, .hash = Hash{UINT64_MAX}}).size(), 32U);
  EXPECT_LE(encode_frame({.tick = 9, .hash = Hash{9}, .paused = true}).size(), 40U);
}

TEST(Frame, NeverDecodesToMoreThanItsBytesHoweverItIsMangled) {
  const Bytes good = encode_frame(busy_frame());
  int refused = 0;

  for (std::size_t bit = 0; bit < good.size() * 8; ++bit) {
    Bytes bytes = good;
    bytes[bit / 8] ^= static_cast<std::uint8_t>(1U << (bit % 8));

    const Result<Frame> frame = decode_frame(bytes);
    refused += frame ? 0 : 1;
    EXPECT_TRUE(!frame || frame->commands.size() <= good.size() / 8);
  }
  EXPECT_GT(refused, 100);
  EXPECT_FALSE(decode_frame({}));
}

TEST(Keyframe, ComesBackFromItsBytes) {
  const Keyframe keyframe{.tick = 12,
                          .hash = Hash{34},
                          .reason = KeyframeReason::Diverged,
                          .roster = {{PlayerId{0}}, {PlayerId{4}, Owner{2}, "Ann", true, 77}},
                          .state = noise(5000),
                          .holder = "Ann"};

  EXPECT_EQ(*decode_keyframe(encode_keyframe(keyframe)), keyframe);
  EXPECT_EQ(*decode_keyframe(encode_keyframe({})), Keyframe{});
}

TEST(Keyframe, IsRefusedPastTheLimitOnItsState) {
  const Bytes small = encode_keyframe({.state = Bytes(1'000'000)});

  EXPECT_LT(small.size(), 1000U);
  EXPECT_THAT(error_of(decode_keyframe(small, 999'999)), HasSubstr("the limit is 999999"));
}

TEST(Keyframe, IsRefusedIfItsRosterIsOutOfOrder) {
  const Bytes bytes = encode_keyframe({.roster = {{PlayerId{2}}, {PlayerId{1}}}});

  EXPECT_THAT(error_of(decode_keyframe(bytes)), HasSubstr("roster"));
}

TEST(Replica, KeepsTheRosterFromTheFrames) {
  Replica replica{*toy_game().start({})};
  const Order order = toy_game().order(toy::Add{1});

  ASSERT_TRUE(replica.apply(replica.close_frame({{PlayerId{5}, Owner{1}, 0, Joined{"Bo"}},
                                                 {PlayerId{2}, Owner{0}, 0, Joined{"Ann"}},
                                                 {PlayerId{5}, Owner{1}, 1, order}})));
  ASSERT_TRUE(replica.apply(replica.close_frame(
      {{PlayerId{5}, Owner{1}, 2, order}, {PlayerId{5}, Owner{1}, 0, Left{}}})));

  const Roster expected{{PlayerId{2}, Owner{0}, "Ann", true, 0},
                        {PlayerId{5}, Owner{1}, "Bo", false, 2}};
  EXPECT_EQ(replica.roster(), expected);
  EXPECT_EQ(replica.find_player(PlayerId{3}), nullptr);
  EXPECT_EQ(Replica::load(toy_game(), *replica.keyframe(KeyframeReason::Start))->roster(),
            expected);
}

TEST(Replica, StillHoldsTheBadStateWhenItFindsADesync) {
  const Replica host{*toy_game().start({})};
  Replica peer{*toy_game().start({})};
  peer.simulation().plant_desync();
  const Hash bad = peer.hash();

  const Result<> applied = peer.apply(host.close_frame({}));

  ASSERT_FALSE(applied);
  EXPECT_EQ(applied.error().fault, Fault::Desync);
  EXPECT_EQ(peer.tick(), 0U);
  EXPECT_EQ(peer.hash(), bad);
}

TEST(Replica, RefusesAFrameOfAnotherTick) {
  Replica replica{*toy_game().start({})};

  EXPECT_EQ(error_of(replica.apply({.tick = 3})), "frame 3 came where frame 0 was due");
}

TEST(Replica, HashesOnlyOnTheMultiplesOfItsInterval) {
  Replica replica{*toy_game().start({})};

  while (replica.tick() < 9) {
    const Frame frame = replica.close_frame({}, false, 4);
    EXPECT_EQ(frame.hash.has_value(), frame.tick % 4 == 0);
    ASSERT_TRUE(replica.apply(frame));
  }
}

TEST(ScenarioDriver, GivesEachTimedOrderOnceAndNumbersOnAfterARestart) {
  const Order order = toy_game().order(toy::Add{1});
  const Scenario scenario{.orders = {{0, Owner{1}, order}, {2, Owner{2}, order}}};
  Replica replica{*toy_game().start({})};

  ScenarioDriver first = *ScenarioDriver::make(toy_game(), scenario);
  ASSERT_TRUE(play_tick(replica, first.commands(replica), nullptr));

  ScenarioDriver second = *ScenarioDriver::make(toy_game(), scenario, replica.tick());
  EXPECT_TRUE(second.commands(replica).empty());
  ASSERT_TRUE(play_tick(replica, {}, nullptr));
  EXPECT_EQ(second.commands(replica), (std::vector<Command>{{PlayerId::Host, Owner{2}, 2, order}}));
}

}  // namespace
}  // namespace isotick::replay
