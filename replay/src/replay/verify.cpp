#include <algorithm>

#include <fmt/core.h>

#include <isotick/replay/replica.hpp>
#include <isotick/replay/verify.hpp>

#include "replay/for_each.hpp"

namespace isotick::replay {
namespace {

/// From one keyframe to the next, or to the end of its stretch.
struct Piece {
  const Stretch* stretch = nullptr;
  const KeyframeEntry* from = nullptr;
  const KeyframeEntry* to = nullptr;

  Roster first_roster;
  Roster last_roster;
  Tick tick = 0;
  Hash hash{};
  Result<> result;
};

Result<> play_piece(const Replay& replay, const Piece& piece, Replica& replica) {
  const Stretch& stretch = *piece.stretch;
  const Tick last = piece.to == nullptr ? stretch.last_tick : piece.to->tick;

  for (FrameReader frames = replay.frames(stretch, replica.tick()); replica.tick() < last;) {
    const Result<Frame> frame = frames.next();
    ISOTICK_TRY(frame);
    ISOTICK_TRY(replica.apply(*frame));
  }

  const std::optional<Hash> expected = piece.to == nullptr ? stretch.last_hash : piece.to->hash;
  if (expected) ISOTICK_TRY(replica.check(*expected));
  return replica.audit();
}

Result<> verify_piece(const Game& game, const Replay& replay, Piece& piece) {
  piece.tick = piece.from->tick;
  piece.hash = piece.from->hash;

  Result<Keyframe> keyframe = replay.read(*piece.from);
  ISOTICK_TRY(keyframe);
  piece.first_roster = keyframe->roster;

  Result<Replica> replica = Replica::load(game, *keyframe);
  if (!replica) {
    const Error& error = replica.error();
    return error.fault == Fault::Desync ? error : error.at(replay.name());
  }
  keyframe->state = Bytes{};

  Result<> played = play_piece(replay, piece, *replica);
  piece.tick = replica->tick();
  piece.hash = replica->hash();
  piece.last_roster = replica->roster();
  return played;
}

std::vector<Piece> split_at_keyframes(const Replay& replay) {
  std::vector<Piece> pieces;
  for (const Stretch& stretch : replay.stretches()) {
    for (const KeyframeEntry& keyframe : stretch.keyframes) {
      const bool is_last = &keyframe == &stretch.keyframes.back();
      pieces.push_back({&stretch, &keyframe, is_last ? nullptr : &keyframe + 1});
    }
  }
  return pieces;
}

// The desyncs that were found while the match was played.
void add_recorded_faults(const Replay& replay, std::vector<Mismatch>& mismatches) {
  const Stretch* previous = nullptr;
  for (const Stretch& stretch : replay.stretches()) {
    if (!stretch.keyframes.empty() && stretch.keyframes.front().reason == KeyframeReason::Repair) {
      const bool is_joined = previous != nullptr && !stretch.follows_damage;
      const Tick tick = is_joined ? previous->last_tick : stretch.first_tick;
      mismatches.push_back(
          {tick, fmt::format("desync at tick {}: the state was repaired from a keyframe of tick {}",
                             tick, stretch.first_tick)});
    }

    for (const KeyframeEntry& evidence : stretch.evidence) {
      if (evidence.reason != KeyframeReason::Diverged) continue;
      mismatches.push_back(
          {evidence.tick, fmt::format("desync at tick {}: it holds a state that diverged there, "
                                      "which `diff` explains",
                                      evidence.tick)});
    }
    previous = &stretch;
  }
}

}  // namespace

Result<Verdict> verify(const Game& game, const Replay& replay, const ParallelFor& parallel_for) {
  ISOTICK_TRY(replay.check_rules(game));

  std::vector<Piece> pieces = split_at_keyframes(replay);
  for_each_index(parallel_for, pieces.size(), [&](std::size_t index) {
    pieces[index].result = verify_piece(game, replay, pieces[index]);
  });

  Verdict verdict{.tick = pieces.back().tick, .hash = pieces.back().hash};
  for (const Damage& damage : replay.damage()) {
    verdict.damage.push_back(fmt::format("{}: {}", replay.name(), to_string(damage)));
  }

  for (const Piece& piece : pieces) {
    if (piece.result) {
      if (piece.to == nullptr || piece.last_roster == (&piece + 1)->first_roster) continue;
      verdict.mismatches.push_back(
          {piece.tick, fmt::format("desync at tick {}: the keyframe's roster is not the one that "
                                   "the frames before it give",
                                   piece.tick)});
    } else if (const Error& error = piece.result.error(); error.fault == Fault::Desync) {
      verdict.mismatches.push_back({piece.tick, error.message});
    } else if (error.fault == Fault::BadInput) {
      verdict.damage.push_back(error.message);
    } else {
      return error;
    }
  }

  add_recorded_faults(replay, verdict.mismatches);
  std::stable_sort(verdict.mismatches.begin(), verdict.mismatches.end(),
                   [](const Mismatch& a, const Mismatch& b) { return a.tick < b.tick; });
  return verdict;
}

}  // namespace isotick::replay
