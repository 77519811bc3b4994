#include <isotick/testkit/net_playtest.hpp>

#include "testkit/counter.hpp"

namespace isotick::testkit {
namespace {

std::int32_t total_on(const net::Session& session) {
  return World::of(*session.simulation()).singleton<Total>().value;
}

TEST(NetPlaytest, BringsEveryPeersOrdersToAllAndLeavesNoFile) {
  const ReplayFolder folder;
  {
    Playtest setup{counter_rules()};
    setup.world().edit_singleton<Total>().value = 1000;
    NetPlaytest match{setup, {.peers = 3, .replay_folder = folder.path}};

    match.order(0, Add{1});
    match.order(1, Add{20});
    match.order(2, Add{300});
    EXPECT_TRUE(match.run_until([&] { return total_on(match.peer(0)) == 1321; }));
    EXPECT_EQ(match.peer(2).owner(), Owner{2});
    match.finish();
  }
  EXPECT_THAT(folder.files(), testing::IsEmpty());
}

TEST(NetPlaytest, CarriesOnThroughACutLinkAndALateJoin) {
  NetPlaytest match{Playtest{counter_rules()}};
  match.order(1, Add{5});
  match.network().cut(1);
  match.run(100);

  const std::size_t late = match.add_peer({.owner = Owner{0}});
  match.order(late, Add{2});
  match.run(20);
  match.finish();

  EXPECT_EQ(total_on(match.peer(late)), 7);
  EXPECT_EQ(match.peer(1).status().reconnects, 1);
}

TEST(NetPlaytest, FailsOnADesyncAndKeepsTheHostsReplay) {
  const ReplayFolder folder;
  Rules rules = counter_rules();
  rules.desync_drill([](World& world) {
    ++world.edit_singleton<Total>().value;
    return true;
  });

  NetPlaytest match{Playtest{rules}, {.replay_folder = folder.path}};
  match.run(5);
  ASSERT_TRUE(match.peer(1).plant_desync());
  EXPECT_NONFATAL_FAILURE(match.run(100), "peer 1 went out of sync");

  ASSERT_THAT(folder.files(), testing::SizeIs(1));
  EXPECT_TRUE(verify_file(rules, folder.files()[0] + "/host.replay").ok());
}

TEST(NetPlaytest, FailsOnABrokenInvariant) {
  const ReplayFolder folder;
  NetPlaytest match{Playtest{counter_rules()}, {.replay_folder = folder.path}};

  match.order(0, Add{-1});
  EXPECT_NONFATAL_FAILURE(match.run(20), "overdrawn");
}

}  // namespace
}  // namespace isotick::testkit
