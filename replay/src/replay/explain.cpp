#include "replay/explain.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <isotick/core/text.hpp>
#include <isotick/replay/verify.hpp>

#include "replay/resimulate.hpp"
#include "replay/step_trace.hpp"

namespace isotick::replay {
namespace {

const KeyframeEntry* find_evidence(const Stretch& stretch, KeyframeReason reason,
                                   std::optional<Tick> tick = {}) {
  for (const KeyframeEntry& entry : stretch.evidence) {
    if (entry.reason == reason && entry.tick == tick.value_or(entry.tick)) return &entry;
  }
  return nullptr;
}

// A report holds the host's state. A peer's own replay only has the frames that lead to it.
Result<Keyframe> hosts_state(const Game& game, const Replay& replay, const Stretch& stretch,
                             Tick tick) {
  if (const KeyframeEntry* rebuilt = find_evidence(stretch, KeyframeReason::Rebuilt, tick)) {
    return replay.read(*rebuilt);
  }
  ISOTICK_TRY(replay.check_rules(game));

  const Result<Replica> replica = resimulate_step(game, replay, stretch, tick);
  ISOTICK_TRY(replica);
  return replica->keyframe(KeyframeReason::Rebuilt);
}

Result<Divergence> explain_evidence(const Game& game, const Replay& replay, const Stretch& stretch,
                                    const KeyframeEntry& diverged) {
  const Tick tick = diverged.tick;
  const Result<Keyframe> host = hosts_state(game, replay, stretch, tick);
  const Result<Keyframe> peer = replay.read(diverged);
  const Result<std::optional<Hash>> sent = recorded_hash(replay, stretch, tick);
  ISOTICK_TRY(host);
  ISOTICK_TRY(peer);
  ISOTICK_TRY(sent);

  Divergence divergence{.tick = tick,
                        .a_name = "the host",
                        .b_name = peer->holder.empty() ? "the peer" : in_quotes(peer->holder)};
  ISOTICK_TRY(set_fields(divergence, tick, host->state, peer->state));

  if (const Hash hash = sent->value_or(host->hash); hash != host->hash) {
    divergence.notes.push_back(
        fmt::format("The host is the odd one out: it sent the hash {}, and its own journal leads "
                    "to {}. A is the "
                    "state from that journal, since the one that it played is gone.",
                    to_string(hash), to_string(host->hash)));
  } else if (divergence.fields.count == 0) {
    divergence.notes.emplace_back(
        "The two saves are equal. So either what differs is hashed and not saved, or it is the "
        "host's state that this build does not reproduce.");
  }

  const Result<bool> watched = name_systems(game, replay, divergence);
  ISOTICK_TRY(watched);
  const std::vector<Difference>& listed = divergence.fields.listed;
  const auto is_unwritten = [](const Difference& one) { return one.systems.empty(); };
  if (*watched && !listed.empty() && std::all_of(listed.begin(), listed.end(), is_unwritten)) {
    divergence.notes.emplace_back(
        "No system writes these fields on that tick in this build, so look for a write from "
        "outside the tick, or for one that only the peer's build makes.");
  }
  return divergence;
}

}  // namespace

const Stretch* first_stretch_at(const Replay& replay, Tick tick) {
  for (const Stretch& stretch : replay.stretches()) {
    if (tick <= stretch.last_tick && stretch.keyframe_before(tick) != nullptr) return &stretch;
  }
  return nullptr;
}

Result<> set_fields(Divergence& divergence, Tick tick, ByteView a, ByteView b, Compare compare) {
  Result<StateDiff> fields = diff_states(a, b, compare);
  if (!fields) return fields.error().at(fmt::format("the state of tick {}", tick));

  divergence.fields = std::move(*fields);
  divergence.fields_tick = tick;
  return {};
}

Result<bool> name_systems(const Game& game, const Replay& replay, Divergence& divergence) {
  const Tick tick = divergence.tick;
  const Stretch* stretch = first_stretch_at(replay, tick);
  if (divergence.fields_tick != tick || !replay.check_rules(game)) return false;
  if (stretch == nullptr || stretch->keyframes.front().tick == tick) return false;

  Result<Replica> replica = resimulate(game, replay, *stretch, tick - 1);
  const Result<Frame> frame = replay.frames(*stretch, tick - 1).next();
  ISOTICK_TRY(replica);
  ISOTICK_TRY(frame);

  const StepTrace trace = trace_step(*replica, *frame);
  name_writers(divergence.fields, trace);
  return trace.is_offered;
}

Result<Divergence> explain_against_this_build(const Game& game, const Replay& replay, Tick tick) {
  Divergence divergence{.tick = tick, .a_name = "the recording", .b_name = "this build"};
  divergence.notes.push_back("It was " + describe_builds(replay.header()) + ".");

  const Stretch* stretch = first_stretch_at(replay, tick);
  if (stretch == nullptr || stretch->keyframes.back().tick < tick) return divergence;

  const KeyframeEntry* entry = stretch->keyframe_before(tick);
  if (entry->tick < tick) ++entry;
  const Result<Keyframe> recorded = replay.read(*entry);
  const Result<Replica> ours = resimulate_step(game, replay, *stretch, entry->tick);
  ISOTICK_TRY(recorded);
  ISOTICK_TRY(ours);

  ISOTICK_TRY(set_fields(divergence, entry->tick, recorded->state, ours->simulation().save()));
  ISOTICK_TRY(name_systems(game, replay, divergence));
  return divergence;
}

Result<std::optional<Divergence>> explain_desync(const Game& game, const Replay& replay) {
  const auto found = [](Result<Divergence> divergence) -> Result<std::optional<Divergence>> {
    ISOTICK_TRY(divergence);
    return std::optional{std::move(*divergence)};
  };

  ISOTICK_TRY(replay.check_undamaged());
  for (const Stretch& stretch : replay.stretches()) {
    if (const KeyframeEntry* diverged = find_evidence(stretch, KeyframeReason::Diverged)) {
      return found(explain_evidence(game, replay, stretch, *diverged));
    }
  }

  const Result<Verdict> verdict = verify(game, replay);
  ISOTICK_TRY(verdict);
  if (!verdict->damage.empty()) return Error{verdict->damage.front()};
  if (verdict->ok()) return std::optional<Divergence>{};

  const Mismatch& first = verdict->mismatches.front();
  Result<Divergence> divergence = explain_against_this_build(game, replay, first.tick);
  if (divergence && divergence->fields.count == 0) {
    divergence->notes.push_back("What `verify` finds is: " + first.message + ".");
  }
  return found(std::move(divergence));
}

}  // namespace isotick::replay
