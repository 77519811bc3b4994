#include <isotick/replay/cut.hpp>
#include <isotick/replay/diff.hpp>
#include <isotick/replay/reapply.hpp>
#include <isotick/replay/verify.hpp>

#include "replay/fixtures.hpp"

namespace isotick::replay {
namespace {

using Cause = Divergence::Cause;
using testing::ElementsAre;

Divergence divergence_of(const Game& game, const Replay& a, const Replay& b) {
  return diff_replays(game, a, b)->divergence.value();
}

Divergence explained(const Game& game, const Replay& replay) {
  return explain_desync(game, replay)->value();
}

/// A match in which a bug pays owner 0 a coin, just before `tick`'s hash is taken.
Replay with_bug_at(Tick tick, const Game& game = toy_game()) {
  ToyMatch match{game};
  match.play_to(tick).replica.simulation().plant_desync();
  return match.play_to(35).finish();
}

/// A peer that has played beside the host up to `tick`, and whose dice are then off.
Keyframe diverged_peer(ToyMatch& peer, Tick tick) {
  ++static_cast<toy::ToySimulation&>(peer.play_to(tick).replica.simulation()).state.clock.dice;

  Keyframe keyframe = *peer.replica.keyframe(KeyframeReason::Diverged);
  keyframe.holder = "Ann";
  return keyframe;
}

TEST(Diff, FindsNothingBetweenAReplayAndAPartOfIt) {
  ToyMatch match{toy_game()};
  const Replay whole = match.play_to(35).finish();
  const SharedStorage part = memory_storage();
  ASSERT_TRUE(cut(toy_game(), whole, 7, 22, part));

  const Comparison comparison = *diff_replays(toy_game(), whole, *Replay::open(part));

  EXPECT_FALSE(comparison.divergence);
  EXPECT_EQ(comparison.first_tick, 7U);
  EXPECT_EQ(comparison.last_tick, 22U);
}

TEST(Diff, TellsOtherCommandsFromAnotherOutcome) {
  ToyMatch a{toy_game()};
  ToyMatch b{toy_game()};
  const Command paint{PlayerId{2}, Owner{2}, 1, toy_game().order(toy::Paint{1, 2})};
  a.play_to(13).step({a.add(1), a.add(2)});
  b.play_to(13).step({b.add(1), paint, b.add(2)});

  const Divergence found =
      divergence_of(toy_game(), a.play_to(30).finish(), b.play_to(30).finish());

  EXPECT_EQ(found.cause, Cause::Commands);
  EXPECT_EQ(found.tick, 14U);
  EXPECT_TRUE(found.a_commands.empty());
  EXPECT_THAT(found.b_commands, ElementsAre("player 2, for owner 2: paint {x: 1, y: 2}"));
  EXPECT_EQ(to_string(found.fields.listed.at(0)),
            "board[1, 2, 0]: 0 against 3, written by commands");
}

TEST(Diff, FindsTheTickOfADesyncAndItsFieldsAtTheNextKeyframe) {
  ToyMatch good{toy_game()};

  const Divergence found = divergence_of(toy_game(), good.play_to(35).finish(), with_bug_at(13));

  EXPECT_EQ(found.cause, Cause::Outcome);
  EXPECT_EQ(found.tick, 13U);
  EXPECT_EQ(found.fields_tick, 20U);
  EXPECT_EQ(to_string(found.fields.listed.at(0)),
            "entity 0, purse: none against {coins: 2, orders: 0}");
}

TEST(Diff, SaysSoIfTheyDifferFromTheStart) {
  const Divergence found = divergence_of(toy_game(), ToyMatch{toy_game(), {.seed = 1}}.finish(),
                                         ToyMatch{toy_game(), {.seed = 2}}.finish());

  EXPECT_EQ(found.cause, Cause::Start);
  EXPECT_EQ(to_string(found.fields.listed.at(0)), "clock.dice: 1 against 2");
}

TEST(Diff, NeedsNoneOfTheRulesThatMadeTheReplays) {
  const Divergence found = divergence_of(ToyGame{9}, with_bug_at(13), with_bug_at(30));

  EXPECT_EQ(found.tick, 13U);
  EXPECT_EQ(found.fields_tick, 20U);
  EXPECT_EQ(found.fields.count, 1U);
}

TEST(Diff, ComparesReplaysOfTwoRulesAtTheirKeyframes) {
  const ToyGame newer{2};

  const Divergence found = divergence_of(newer, with_bug_at(13), with_bug_at(33, newer));

  EXPECT_EQ(found.tick, 20U);
  EXPECT_THAT(found.notes, ElementsAre("They were last seen alike at tick 10."));
  EXPECT_FALSE(diff_replays(newer, with_bug_at(13), with_bug_at(13, newer))->divergence);
}

TEST(DesyncReport, NamesTheTickTheFieldAndTheSystemAtAnyTick) {
  ToyMatch host{toy_game()};
  host.play_to(25);

  for (Tick tick = 1; tick < 25; ++tick) {
    ToyMatch peer{toy_game()};
    const DesyncReport report =
        *make_desync_report(toy_game(), host.storage, diverged_peer(peer, tick));
    const Replay replay = *open_bytes(report.file);
    const Divergence found = explained(toy_game(), replay);

    EXPECT_FALSE(report.blames_host);
    EXPECT_EQ(found.tick, tick);
    EXPECT_EQ(found.b_name, R"("Ann")");
    ASSERT_EQ(found.fields.count, 1U);
    EXPECT_EQ(found.fields.listed[0].field, "dice");
    EXPECT_THAT(found.fields.listed[0].systems, ElementsAre("roll_dice"));

    EXPECT_EQ(explained(ToyGame{2}, replay).fields.listed.at(0).field, "dice");
    EXPECT_EQ(verify(toy_game(), replay)->mismatches.at(0).tick, tick);
  }
}

TEST(DesyncReport, BlamesAHostWhoseJournalDoesNotLeadToItsHash) {
  ToyMatch peer{toy_game()};
  const Keyframe innocent = *peer.play_to(13).replica.keyframe(KeyframeReason::Diverged);

  const DesyncReport report = *make_desync_report(toy_game(), with_bug_at(13).storage(), innocent);

  EXPECT_TRUE(report.blames_host);
  EXPECT_THAT(explained(toy_game(), *open_bytes(report.file)).notes,
              ElementsAre(HasSubstr("The host is the odd one out")));
}

TEST(DesyncReport, IsAlsoWhatARepairedPeersOwnReplayServesAs) {
  ToyMatch host{toy_game()};
  ToyMatch peer{toy_game()};
  ASSERT_TRUE(peer.recorder.record(diverged_peer(peer, 13)));

  const Keyframe repair = *host.play_to(16).replica.keyframe(KeyframeReason::Repair);
  ASSERT_TRUE(peer.recorder.record(repair));
  peer.replica = *Replica::load(toy_game(), repair);
  const Replay peers = peer.play_to(30).finish();

  for (const Divergence& found : {explained(toy_game(), peers),
                                  divergence_of(toy_game(), host.play_to(30).finish(), peers)}) {
    EXPECT_EQ(found.tick, 13U);
    EXPECT_EQ(found.fields_tick, 13U);
    EXPECT_EQ(found.fields.listed.at(0).field, "dice");
  }
}

struct OlderAdd {
  std::string memo;
  std::int16_t amount = 0;
};
ISOTICK_FIELDS(OlderAdd, memo, amount);

TEST(Reapplication, MatchesCommandsAndTheirFieldsByName) {
  Header older = make_header(ToyGame{0});
  older.commands = {{"sing", shape_of<toy::Paint>()}, {"add", shape_of<OlderAdd>()}};

  Replica replica{*toy_game().start({})};
  const SharedStorage storage = memory_storage();
  Recorder recorder = *Recorder::start(storage, older, replica);
  ASSERT_TRUE(play_tick(replica,
                        {{.action = make_order(older.commands, toy::Paint{})},
                         {.action = make_order(older.commands, OlderAdd{"tip", 42})}},
                        &recorder));

  Reapplication commands = *Reapplication::open(toy_game(), *Replay::open(storage));

  EXPECT_THAT(commands.next_frame()->commands,
              ElementsAre(Command{.action = toy_game().order(toy::Add{42})}));
  EXPECT_EQ(commands.dropped_orders(), 1U);
}

}  // namespace
}  // namespace isotick::replay
