#include <fmt/core.h>

#include <isotick/replay/cut.hpp>
#include <isotick/replay/playback.hpp>

#include "replay/record_writer.hpp"
#include "replay/resimulate.hpp"
#include "replay/tables.hpp"

namespace isotick::replay {
namespace {

Result<> copy_keyframe(RecordWriter& out, const Replay& replay, const KeyframeEntry& entry) {
  RecordReader records{replay.storage(), entry.offset};
  const Result<Record> record = records.next();
  ISOTICK_TRY(record);
  if (!record->is(RecordKind::Keyframe)) {
    return records.error_at(entry.offset, "the file has changed since it was opened");
  }

  out.add_keyframe(record->payload);
  return {};
}

// Copies what takes state `from` to state `to`: the frames, and the keyframes that they reach.
Result<> copy_ticks(RecordWriter& out, const Replay& replay, const Stretch& stretch, Tick from,
                    Tick to) {
  for (FrameReader frames = replay.frames(stretch, from); frames.tick() < to;) {
    const Result<ByteView> frame = frames.next_encoded();
    ISOTICK_TRY(frame);
    out.add(RecordKind::Frame, *frame);

    const KeyframeEntry* keyframe = stretch.keyframe_before(frames.tick());
    if (keyframe->tick == frames.tick()) ISOTICK_TRY(copy_keyframe(out, replay, *keyframe));
    ISOTICK_TRY(out.flush_if_full());
  }

  for (const KeyframeEntry& evidence : stretch.evidence) {
    if (evidence.tick < from || evidence.tick > to) continue;
    ISOTICK_TRY(copy_keyframe(out, replay, evidence));
  }
  return {};
}

Result<> add_first(RecordWriter& out, Result<Keyframe> keyframe) {
  ISOTICK_TRY(keyframe);
  ISOTICK_TRY(check_state_size(*keyframe));

  keyframe->reason = KeyframeReason::Start;
  out.add_keyframe(encode_keyframe(*keyframe));
  return {};
}

// The hash for an end record: the recorded one, or else, if these rules can, a simulated one.
Result<std::optional<Hash>> closing_hash(const Game& game, const Replay& replay,
                                         const Stretch& stretch, Tick tick) {
  Result<std::optional<Hash>> recorded = recorded_hash(replay, stretch, tick);
  if (!recorded || *recorded) return recorded;

  // A replay that ends early keeps its last frame unplayed, since that may be the one that crashes.
  if (tick == stretch.last_tick || !replay.check_rules(game)) return recorded;

  const Result<Playback> playback = Playback::open(game, replay, tick);
  ISOTICK_TRY(playback);
  return std::optional{playback->replica().hash()};
}

}  // namespace

Result<> cut(const Game& game, const Replay& replay, Tick from, Tick to, const SharedStorage& out) {
  if (from > to) return Error{fmt::format("cannot cut from tick {} back to tick {}", from, to)};

  const Result<const Stretch*> first = replay.stretch_at(from);
  const Result<const Stretch*> last = replay.stretch_at(to);
  ISOTICK_TRY(first);
  ISOTICK_TRY(last);

  // Where damage took no frame, the tick just before it is also the first one after it.
  const Stretch* end = *last;
  while (end > *first && end->follows_damage && (end - 1)->last_tick == to) --end;
  if (end < *first) {
    return Error{fmt::format("{}: was rewound between ticks {} and {}", replay.name(), from, to)};
  }
  for (const Stretch* stretch = end; stretch != *first; --stretch) {
    if (stretch->follows_damage) return replay.check_undamaged();
  }

  RecordWriter writer{out, replay.header()};
  const Result<Keyframe> start = state_at(game, replay, from);
  ISOTICK_TRY(add_first(writer, start));

  for (const Stretch* stretch = *first; stretch <= end; ++stretch) {
    if (stretch != *first) ISOTICK_TRY(copy_keyframe(writer, replay, stretch->keyframes.front()));
    ISOTICK_TRY(copy_ticks(writer, replay, *stretch, stretch == *first ? from : stretch->first_tick,
                           stretch == end ? to : stretch->last_tick));
  }

  const Result<std::optional<Hash>> hash =
      from == to ? std::optional{start->hash} : closing_hash(game, replay, *end, to);
  ISOTICK_TRY(hash);
  if (const std::optional<Hash>& known = *hash)
    writer.add(RecordKind::End, encode_end({to, *known}));
  return writer.publish();
}

Result<> write_save(const Header& header, const Replica& replica, const SharedStorage& out) {
  RecordWriter writer{out, header};
  ISOTICK_TRY(add_first(writer, replica.keyframe(KeyframeReason::Start)));
  writer.add(RecordKind::End, encode_end({replica.tick(), replica.hash()}));
  return writer.publish();
}

Result<DesyncReport> make_desync_report(const Game& game, const SharedStorage& journal,
                                        const Keyframe& diverged) {
  const Result<Replay> replay = Replay::open(journal);
  ISOTICK_TRY(replay);
  const Tick tick = diverged.tick;
  const Result<const Stretch*> found = replay->stretch_at(tick);
  ISOTICK_TRY(found);
  const Stretch& stretch = **found;

  // From before the bad tick, so that `diff` can watch the step that leads to it.
  const KeyframeEntry& start = keyframe_before_step(stretch, tick);
  const Result<Replica> host = resimulate_step(game, *replay, stretch, tick);
  ISOTICK_TRY(host);
  Keyframe rebuilt = *host->keyframe(KeyframeReason::Rebuilt);
  rebuilt.holder = "the host";

  const Result<std::optional<Hash>> recorded = recorded_hash(*replay, stretch, tick);
  ISOTICK_TRY(recorded);
  const Hash sent = recorded->value_or(rebuilt.hash);

  Keyframe evidence = diverged;
  evidence.reason = KeyframeReason::Diverged;

  RecordWriter writer{memory_storage(), replay->header()};
  ISOTICK_TRY(add_first(writer, replay->read(start)));
  ISOTICK_TRY(copy_ticks(writer, *replay, stretch, start.tick, tick));
  writer.add(RecordKind::Keyframe, encode_keyframe(rebuilt));
  writer.add(RecordKind::Keyframe, encode_keyframe(evidence));
  writer.add(RecordKind::End, encode_end({tick, sent}));
  ISOTICK_TRY(writer.flush());

  Result<Bytes> file = read_all(*writer.storage());
  ISOTICK_TRY(file);
  return DesyncReport{std::move(*file), rebuilt.hash != sent};
}

}  // namespace isotick::replay
