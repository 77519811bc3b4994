#include <fmt/core.h>

#include <isotick/core/text.hpp>

#include "net/peer.hpp"

namespace isotick::net {
namespace {

using std::chrono::milliseconds;
using std::chrono::seconds;

constexpr Time leaving_time = seconds{1};
constexpr std::size_t max_waiting_evidence = 4;
constexpr int max_replay_copies = 16;

Result<std::string> write_report(const JoinOptions& options, Tick tick, ByteView file) {
  std::string stem = options.recording.path.empty() ? "desync" : options.recording.path + ".desync";
  if (!options.report_folder.empty()) stem = options.report_folder + "/desync";

  // Named for its content, so that it replaces no other report.
  std::string path =
      fmt::format("{}-{}-{}.report", stem, tick, to_string(hash_bytes(file)).substr(0, 8));
  ISOTICK_TRY(replay::write_file(path, file, replay::Overwrite::Allow));
  return path;
}

Result<> copy_to_file(const replay::Storage& source, const std::string& path) {
  const Result<replay::SharedStorage> copy = replay::create_file(path, replay::Overwrite::Refuse);
  ISOTICK_TRY(copy);

  Bytes buffer(limits::mebibyte);
  for (std::uint64_t offset = 0;; offset += buffer.size()) {
    const Result<std::size_t> count = source.read(offset, buffer);
    ISOTICK_TRY(count);
    ISOTICK_TRY((*copy)->append(ByteView{buffer}.first(*count)));
    if (*count < buffer.size()) return (*copy)->publish();
  }
}

/// Gives the copy's path. There are only so many, or a host could fill the disk with them.
Result<std::string> copy_beside(const replay::Storage& recording, const std::string& its_path) {
  for (int number = 1; number <= max_replay_copies; ++number) {
    std::string path = fmt::format("{}.before-rewind-{}", its_path, number);
    if (replay::open_file(path)) continue;

    ISOTICK_TRY(copy_to_file(recording, path));
    return path;
  }
  return Error{fmt::format("{}: has {} copies beside it, which is the limit", recording.name(),
                           max_replay_copies),
               Fault::Io};
}

}  // namespace

void Peer::advance(std::size_t budget) {
  listen();

  if (const Result<> played = play(budget); !played) {
    frames_.clear();
    end_.reset();
    farewell_ = played.error().at("from the host");
    lose_link(*farewell_);
  }

  decide_what_next();
  if (status.phase == Phase::Ended) return;
  status.phase = phase();

  if (!visit_) return;
  if (visit_->welcomed) speak(*visit_);
  visit_->channel.flush();
}

void Peer::wait(Time longest) {
  const bool busy = loading_ || !evidence_.empty();
  longest = std::min<Time>(longest, busy ? milliseconds{2} : milliseconds{50});

  if (frames_.frames() > 0 && !loading_) {
    longest = std::min(longest, is_hurried() ? Time{} : frames_.due(interval()) - now());
  }
  if (longest > Time{}) transport_->wait(longest);
}

Phase Peer::phase() const {
  if (!visit_ || !visit_->welcomed)
    return frames_.frames() > 0 ? Phase::Playing : Phase::Connecting;
  if (!lobby.pace.started) return Phase::Lobby;
  return visit_->expects_keyframe || loading_ ? Phase::Loading : Phase::Playing;
}

bool Peer::is_hurried() const {
  return !visit_ || end_;
}

void Peer::start_loading(ByteView keyframe) {
  const auto load = [rules = game, bytes = Bytes(keyframe.begin(), keyframe.end())] {
    Result<replay::Keyframe> decoded = replay::decode_keyframe(bytes);
    if (!decoded) return Result<Loaded>{decoded.error()};

    Result<replay::Replica> loaded = replay::Replica::load(*rules, *decoded);
    if (!loaded) return Result<Loaded>{loaded.error()};
    return Result<Loaded>{Loaded{std::move(*decoded), std::move(*loaded)}};
  };
  loading_.emplace(*transport_, load);
}

Result<> Peer::finish_loading() {
  if (!loading_ || loading_->result() == nullptr) return {};

  Result<Loaded> loaded = std::move(*loading_->result());
  loading_.reset();
  if (!loaded) return loaded.error();

  keep_replay_before(loaded->replica);

  const bool is_first = !replica_;
  const replay::Replica& replica = replica_.emplace(std::move(loaded->replica));
  bookmark_.reset();
  if (visit_) visit_->next_ping = now();

  if (is_first && recording_) {
    replay::Header header = replay::make_header(*game, lobby.settings);
    header.hash_interval = hash_interval_;

    Result<replay::Recorder> recorder = replay::Recorder::start(recording_, header, replica);
    if (recorder) recorder_ = std::move(*recorder);
    if (!recorder) check_recording(recorder.error());
  } else if (recorder_) {
    using replay::KeyframeReason;
    loaded->keyframe.reason = diverged_ ? KeyframeReason::Repair : KeyframeReason::Rejoin;
    check_recording(recorder_->record(loaded->keyframe));
  }

  if (std::exchange(diverged_, false)) {
    notify(Notice::Kind::Info, fmt::format("repaired from a keyframe of tick {}", replica.tick()));
  }
  if (const replay::Player* player = replica.find_player(status.player.value_or(PlayerId{}))) {
    outbox_.confirm(player->last_sequence);
  }

  note_rebuild();
  tell_of_rebuild();
  return {};
}

// Of two stretches that hold a tick, a replay gives the later, so going back hides what was played.
void Peer::keep_replay_before(const replay::Replica& next) {
  const Recording& recording = options_.recording;
  if (!replica_ || !recorder_ || recording.storage) return;

  const Tick reached = replica_->tick();
  if (next.tick() > reached) return;
  if (next.tick() == reached && (diverged_ || next.hash() == replica_->hash())) return;

  const std::string rewind =
      fmt::format("going back from tick {} to tick {}", reached, next.tick());
  const Result<std::string> path = copy_beside(*recording_, recording.path);
  if (!path) return check_recording(path.error().at("the recording stops before " + rewind));

  notify(Notice::Kind::Warning,
         fmt::format("{}; the replay so far is kept in {}", rewind, printable(*path)));
}

Result<> Peer::play(std::size_t budget) {
  ISOTICK_TRY(finish_loading());
  if (loading_ || !replica_) return {};

  for (; budget > 0 && frames_.frames() > 0; --budget) {
    if (!is_hurried() && now() < frames_.due(interval())) break;
    ISOTICK_TRY(play_frame(*replica_));
  }

  if (end_ && !diverged_ && end_->tick == replica_->tick()) {
    const Result<> agreed = replica_->check(Hash{end_->hash});
    if (!agreed) diverge(*replica_, agreed.error());
  }
  return {};
}

Result<> Peer::play_frame(replay::Replica& replica) {
  const Time due = frames_.due(interval());
  const Bytes bytes = frames_.pop(interval());
  const Result<replay::Frame> frame = replay::decode_frame(bytes);
  if (!frame) return frame.error();

  if (Result<> agreed = replica.check(*frame); !agreed) {
    if (agreed.error().fault != Fault::Desync) return agreed;
    diverge(replica, agreed.error());
    return {};
  }

  if (recorder_) check_recording(recorder_->record(replica, bytes));
  replica.apply_unchecked(*frame);
  bookmark_ = Bookmark{replica.tick(), static_cast<std::uint64_t>(hash_bytes(bytes))};

  for (const Command& command : frame->commands) {
    const auto* order = std::get_if<Order>(&command.action);
    if (order == nullptr || command.sender != status.player) continue;

    if (outbox_.is_displaced_by(command.sequence, *order)) {
      notify(Notice::Kind::OrdersLost, "an order was lost to another process that has your key");
    }
    outbox_.confirm(command.sequence);
  }

  note_step(due, frame->paused);
  return {};
}

void Peer::diverge(const replay::Replica& replica, const Error& mismatch) {
  ++status.desyncs;
  notify(Notice::Kind::Desync, mismatch.message);

  replay::Keyframe state = *replica.keyframe(replay::KeyframeReason::Diverged);
  state.holder = self() != nullptr ? self()->name : options_.seat.name;
  if (recorder_) check_recording(recorder_->record(state));

  if (evidence_.size() < max_waiting_evidence) {
    auto pack = [state = std::move(state)] {
      const Bytes encoded = replay::encode_keyframe(state);
      const bool fits = encoded.size() <= limits::keyframe_bytes;
      return make_packet(MessageKind::Evidence, fits ? ByteView{encoded} : ByteView{});
    };
    evidence_.push_back({replica.tick(), {*transport_, std::move(pack)}});
  }

  diverged_ = true;
  bookmark_.reset();
  frames_.clear();
  end_.reset();

  if (visit_ && visit_->welcomed) {
    visit_->expects_keyframe = true;
    visit_->channel.send(make_packet(Request{.ask = Ask::Repair, .number = replica.tick()}));
  }
}

void Peer::save_report(ByteView body) {
  const Tick tick = evidence_.front().tick;
  evidence_.pop_front();

  ByteReader in{body};
  const auto finding = static_cast<Finding>(in.take<std::uint8_t>());
  if (finding == Finding::NoReport) {
    return notify(Notice::Kind::Warning,
                  "the host could make no desync report: " + in_quotes(text_of(in.rest())));
  }

  const Result<std::string> path = write_report(options_, tick, in.rest());
  if (!path) return notify(Notice::Kind::Warning, "no desync report: " + path.error().message);

  status.reports.push_back(*path);
  notify(Notice::Kind::Desync,
         fmt::format("the report of the desync at tick {} is in {}{}", tick, printable(*path),
                     finding == Finding::HostDiverged ? "; the host is the odd one out" : ""));
}

void Peer::check_recording(const Result<>& written) {
  if (written) return;
  notify(Notice::Kind::Warning, written.error().message);

  // Play goes on without a recording, and the session ends on the error.
  if (written.error().fault == Fault::Desync) return;
  note_error(written.error());
  recorder_.reset();
}

void Peer::decide_what_next() {
  if (stop_wanted && !leave_by_) leave_by_ = now() + leaving_time;
  if (leave_by_ && (outbox_.size() == 0 || !visit_ || now() >= *leave_by_)) return leave();

  if (frames_.frames() > 0 || loading_) return;

  const bool awaits_report = visit_ && !evidence_.empty();
  if (end_ && !end_->host_returns && !awaits_report) return leave();

  if (end_ && visit_ && visit_->welcomed && !awaits_report) {
    notify(Notice::Kind::Info, "the host is stopping; waiting for it to come back");
    lose_link({"the host stopped", Fault::Io});
  }
  if (visit_) return;

  if (match_is_over_ && diverged_ && !farewell_) {
    farewell_ = Error{"the host had ended the match and gone before a repair", Fault::Desync};
  }
  if (farewell_) {
    note_error(*farewell_);
    return leave();
  }

  const Time waited = now() - dialling_since_.value_or(now());
  if (waited > (status.player ? options_.patience : options_.first_patience)) {
    if (!end_) note_error(last_loss_.at("cannot reach the host"));
    return leave();
  }

  if (now() >= next_dial_) {
    dialling_since_ = now() - waited;
    next_dial_ = now() + std::clamp<Time>(waited / 4, milliseconds{100}, seconds{1});
    dial();
  }
}

void Peer::leave() {
  if (visit_) {
    closed_links_ = links().front();
    visit_->channel.close(visit_->welcomed ? make_packet(Request{.ask = Ask::Leave}) : nullptr);
    visit_.reset();
  }

  if (recorder_ && replica_ && !diverged_) check_recording(recorder_->finish(*replica_));
  recorder_.reset();
  recording_.reset();

  if (!evidence_.empty()) {
    notify(Notice::Kind::Warning, "the host was gone before it had made a desync report");
  }
  end(outbox_.size());
}

}  // namespace isotick::net
