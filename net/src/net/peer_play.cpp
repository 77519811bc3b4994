#include <fmt/core.h>

#include "net/peer.hpp"

namespace isotick::net {
namespace {

using std::chrono::milliseconds;
using std::chrono::seconds;

constexpr Time leaving_time = seconds{1};
constexpr std::size_t max_waiting_evidence = 4;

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
  if (!visit_ || !visit_->welcomed) {
    return frames_.frames() > 0 ? Phase::Playing : Phase::Connecting;
  }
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

  record_arrival(*loaded);

  const replay::Replica& replica = replica_.emplace(std::move(loaded->replica));
  bookmark_.reset();
  shared_until_.reset();
  if (visit_) visit_->next_ping = now();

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
