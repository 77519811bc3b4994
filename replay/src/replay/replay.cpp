#include <algorithm>

#include <fmt/core.h>

#include <isotick/replay/replay.hpp>

#include "replay/records.hpp"
#include "replay/tables.hpp"

namespace isotick::replay {
namespace {

// Enough to find a record behind a first disk block that was lost.
constexpr std::size_t sniffed_bytes = std::size_t{16} * 1024;

Result<Bytes> first_bytes(const Storage& storage) {
  Bytes bytes(sniffed_bytes);
  const Result<std::size_t> count = storage.read(0, bytes);
  ISOTICK_TRY(count);
  bytes.resize(*count);
  return bytes;
}

bool is_playable(const Stretch& stretch) {
  return !stretch.keyframes.empty();
}

// The ticks that can be reached, such as "0 to 87 and 1000 to 2000".
std::string playable_ticks(const std::vector<Stretch>& stretches) {
  constexpr int most_listed = 8;

  std::string text;
  int listed = 0;
  for (const Stretch& stretch : stretches) {
    if (!is_playable(stretch)) continue;
    if (++listed > most_listed) return text + " and more";
    text += fmt::format("{}{} to {}", text.empty() ? "" : " and ", stretch.keyframes.front().tick,
                        stretch.last_tick);
  }
  return text;
}

/// What `decode` makes of the record at an offset. Its error is given that place in the file.
template <class T, class Decode>
Result<T> decode_record(RecordReader& records, std::uint64_t offset, Decode decode) {
  const Result<Record> record = records.next();
  ISOTICK_TRY(record);

  Result<T> decoded = decode(record->payload);
  if (!decoded) return records.error_at(offset, decoded.error().message);
  return decoded;
}

}  // namespace

const KeyframeEntry* Stretch::keyframe_before(Tick tick) const {
  const auto after =
      std::partition_point(keyframes.begin(), keyframes.end(),
                           [tick](const KeyframeEntry& keyframe) { return keyframe.tick <= tick; });
  return after == keyframes.begin() ? nullptr : &*std::prev(after);
}

std::string to_string(const Damage& damage) {
  const std::string when = damage.after_tick ? fmt::format("after tick {}", *damage.after_tick)
                                             : "before the first tick";
  return fmt::format("damaged at byte {} ({} bytes), {}: {}", damage.offset, damage.size, when,
                     damage.cause);
}

Result<Replay> Replay::open(SharedStorage storage) {
  const std::string name = storage->name();
  const Result<Bytes> start = first_bytes(*storage);
  ISOTICK_TRY(start);
  if (start->empty()) return Error{name + ": is empty, and so not a replay"};
  if (!begins_as_replay(*start)) return Error{name + ": is not a replay"};

  Replay replay{std::move(storage)};
  replay.whole_bytes_ = preamble_bytes;

  const std::optional<std::uint32_t> version = read_preamble(*start);
  if (version && *version != format_version) {
    return Error{fmt::format("{}: has file format {}, and this build reads format {}", name,
                             *version, format_version)};
  }
  if (!version && start->size() >= preamble_bytes) {
    replay.damage_.push_back({.size = preamble_bytes, .cause = "the preamble fails its checksum"});
    replay.after_damage_ = true;
  }

  ISOTICK_TRY(replay.refresh());
  if (replay.header_ &&
      std::any_of(replay.stretches_.begin(), replay.stretches_.end(), is_playable)) {
    return replay;
  }
  ISOTICK_TRY(replay.check_undamaged());
  return Error{name + ": is cut short before the end of its first keyframe, and so holds no state"};
}

Result<Replay> Replay::open(const std::string& path) {
  const Result<SharedStorage> file = open_file(path);
  ISOTICK_TRY(file);
  return open(*file);
}

Tick Replay::first_tick() const {
  return std::find_if(stretches_.begin(), stretches_.end(), is_playable)->keyframes.front().tick;
}

Tick Replay::last_tick() const {
  return std::find_if(stretches_.rbegin(), stretches_.rend(), is_playable)->last_tick;
}

Result<> Replay::check_undamaged() const {
  if (damage_.empty()) return {};

  std::string message = fmt::format("{}: {}", name(), to_string(damage_.front()));
  if (const std::string ticks = playable_ticks(stretches_); header_ && !ticks.empty()) {
    message += "; `cut` can still take out ticks " + ticks;
  }
  return Error{message};
}

Result<> Replay::check_rules(const Game& game) const {
  const Result<> same = replay::check_rules(game, *header_);
  return same ? same : same.error().at(name());
}

Result<const Stretch*> Replay::stretch_at(Tick tick) const {
  const auto found = std::find_if(stretches_.rbegin(), stretches_.rend(), [&](const Stretch& one) {
    return tick <= one.last_tick && one.keyframe_before(tick) != nullptr;
  });
  if (found != stretches_.rend()) return &*found;

  return Error{fmt::format("{}: has no tick {}; it holds ticks {}{}", name(), tick,
                           playable_ticks(stretches_),
                           damage_.empty() ? "" : ", and is " + to_string(damage_.front()))};
}

Result<Keyframe> Replay::read(const KeyframeEntry& entry) const {
  RecordReader records{storage_, entry.offset};
  const auto decode = [](ByteView payload) { return decode_keyframe(payload); };
  Result<Keyframe> keyframe = decode_record<Keyframe>(records, entry.offset, decode);
  if (keyframe && keyframe->tick != entry.tick) {
    return records.error_at(entry.offset, "the file has changed since it was opened");
  }
  return keyframe;
}

Result<Roster> Replay::read_roster(const KeyframeEntry& entry) const {
  RecordReader records{storage_, entry.offset};
  return decode_record<Roster>(records, entry.offset, peek_roster);
}

FrameReader Replay::frames(const Stretch& stretch, Tick tick) const {
  const KeyframeEntry* keyframe = stretch.keyframe_before(tick);
  return {storage_, keyframe == nullptr ? stretch.offset : keyframe->frames_offset, tick};
}

bool is_replay_file(const std::string& path) {
  const Result<SharedStorage> file = open_file(path);
  if (!file) return false;

  const Result<Bytes> start = first_bytes(**file);
  return start && begins_as_replay(*start);
}

}  // namespace isotick::replay
