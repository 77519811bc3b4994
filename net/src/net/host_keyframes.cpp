#include <fmt/core.h>

#include <isotick/replay/cut.hpp>

#include "net/host.hpp"

namespace isotick::net {
namespace {

/// Joiners this close in time share a keyframe.
constexpr Tick keyframe_life_ticks = 100;

Result<Packet> pack_large(MessageKind kind, const Bytes& body, const char* what,
                          std::size_t limit) {
  if (body.size() <= limit) return make_packet(kind, body);
  return Error{fmt::format("{} takes {} bytes, past the limit of {}", what, body.size(), limit)};
}

Packet pack_finding(Finding finding, ByteView content) {
  Bytes body{static_cast<std::uint8_t>(finding)};
  ByteWriter{body}.put_bytes(content);
  return make_packet(MessageKind::Report, body);
}

}  // namespace

void Host::serve_keyframes(bool may_save) {
  for (auto& [link, connection] : connections_) {
    if (!connection.player) continue;

    Result<> served = serve_settings(connection);
    if (served && connection.wants_keyframe && connection.has_settings && lobby.pace.started) {
      served = serve_keyframe(connection, *connection.wants_keyframe, may_save);
    }
    if (!served) drop(connection, Parting::HostFailed, served.error().message);
  }

  // However long it took to compress, those who waited for it get one whole poll to take it.
  const bool is_done = keyframe_ && keyframe_->packet.result() != nullptr;
  if (is_done && keyframe_->was_offered && match_.tick() - keyframe_->tick > keyframe_life_ticks) {
    keyframe_.reset();
  }
  if (keyframe_) keyframe_->was_offered = is_done;
}

Result<> Host::serve_settings(Connection& connection) {
  // Waiting for room keeps the queue short while the settings change faster than a peer reads.
  if (connection.has_settings || connection.channel.has_unsent()) return {};

  if (!settings_) {
    const Result<Packet> packet = pack_large(MessageKind::Settings, encode(lobby.settings),
                                             "the match's settings", limits::settings_bytes);
    if (!packet) return packet.error();
    settings_ = *packet;
  }

  connection.channel.send(settings_);
  connection.has_settings = true;
  return {};
}

Result<> Host::serve_keyframe(Connection& connection, Tick earliest, bool may_save) {
  if (keyframe_ && keyframe_->packet.result() == nullptr) return {};

  if (!keyframe_ || keyframe_->tick < earliest || !match_.backlog().reaches(keyframe_->tick)) {
    if (!may_save) return {};

    Result<replay::Keyframe> state = match_.replica().keyframe(replay::KeyframeReason::Start);
    if (!state) return state.error();
    state_bytes_ = state->state.size();

    auto pack = [keyframe = std::move(*state)] {
      return pack_large(MessageKind::Keyframe, replay::encode_keyframe(keyframe), "the keyframe",
                        limits::keyframe_bytes);
    };
    keyframe_ = SharedKeyframe{match_.tick(), {*transport_, std::move(pack)}};
  }

  const Result<Packet>* packet = keyframe_->packet.result();
  if (packet == nullptr) return {};
  if (!*packet) return packet->error();

  connection.channel.send(**packet);
  follow_from(connection, keyframe_->tick);
  return {};
}

void Host::follow_from(Connection& connection, Tick tick) {
  for (Packet& frame : match_.backlog().since(tick)) connection.channel.send(std::move(frame));
  connection.wants_keyframe.reset();
  connection.told_of_end = false;
}

// The host hears of a desync twice, by the request and by the evidence, and a link may lose either.
void Host::count_desync(PlayerId player, Tick bad_tick) {
  std::optional<Tick>& last = strikes_[player].last_bad_tick;
  if (last >= bad_tick) return;

  last = bad_tick;
  ++status.desyncs;
  notify(Notice::Kind::Desync,
         fmt::format("desync: {} diverged at tick {}", name_of(lobby, player), bad_tick), player);
}

void Host::repair(Connection& connection, PlayerId player, Tick bad_tick) {
  count_desync(player, std::min(bad_tick, match_.tick()));

  if (strikes_[player].desyncs.spend(1, now())) {
    // If it is the host that diverged, a keyframe of that same tick may be from just before.
    if (keyframe_ && keyframe_->tick == bad_tick) keyframe_.reset();
    connection.wants_keyframe = std::min(bad_tick, match_.tick());
    connection.told_of_end = false;
    return;
  }

  drop(connection, Parting::Diverged,
       fmt::format("its state keeps diverging, past the limit of {} repairs in {} minutes",
                   limits::desyncs, limits::desync_period.count()));
}

std::size_t Host::evidence_limit() {
  if (state_bytes_ == 0) state_bytes_ = match_.replica().simulation().save().size();
  return std::min(2 * state_bytes_ + 16 * limits::mebibyte, replay::max_state_bytes);
}

// One at a time, so that reports never keep joiners waiting for a thread.
void Host::serve_reports() {
  if (investigation_) {
    const Investigation* investigation = investigation_->result();
    if (investigation == nullptr) return;

    deliver_report(*investigation);
    investigation_.reset();
  }

  for (auto& [link, connection] : connections_) {
    if (!connection.evidence || !connection.player) continue;

    auto work = [rules = game, journal = match_.journal(), limit = evidence_limit(),
                 holder = lobby.find(*connection.player)->name, at = link,
                 bytes = std::move(*connection.evidence)] {
      Result<replay::Keyframe> diverged = replay::decode_keyframe(bytes, limit);
      if (!diverged) return no_report(at, diverged.error());

      diverged->holder = holder;
      return investigate(*rules, journal, *diverged, at);
    };
    connection.evidence.reset();
    investigation_.emplace(*transport_, std::move(work));
    return;
  }
}

Host::Investigation Host::no_report(Link link, const Error& error) {
  // The reason may name a path of the host's, which is for its own log alone.
  return {.link = link,
          .failure = error.message,
          .report = pack_finding(Finding::NoReport, bytes_of("see its log"))};
}

Host::Investigation Host::investigate(const Game& rules, const replay::SharedStorage& journal,
                                      replay::Keyframe& diverged, Link link) {
  diverged.reason = replay::KeyframeReason::Diverged;

  const Result<replay::DesyncReport> report = replay::make_desync_report(rules, journal, diverged);
  if (!report) return no_report(link, report.error());
  if (report->file.size() >= limits::keyframe_bytes) {
    return no_report(link,
                     {fmt::format("it is past the limit of {} bytes", limits::keyframe_bytes)});
  }

  const Finding finding = report->blames_host ? Finding::HostDiverged : Finding::PeerDiverged;
  return {.link = link,
          .tick = diverged.tick,
          .blames_host = report->blames_host,
          .report = pack_finding(finding, report->file)};
}

void Host::deliver_report(const Investigation& investigation) {
  const auto found = connections_.find(investigation.link);
  if (found != connections_.end() && found->second.player) {
    Connection& connection = found->second;
    connection.channel.send(investigation.report);
    connection.awaits_report = false;

    const PlayerId player = connection.player.value_or(PlayerId{});
    if (investigation.failure.empty()) count_desync(player, investigation.tick);
    if (investigation.blames_host) strikes_[player].desyncs.refund(1);
  }

  if (!investigation.failure.empty()) {
    notify(Notice::Kind::Warning, "no desync report: " + investigation.failure);
  }
  if (!investigation.blames_host || (last_break_ && investigation.tick <= *last_break_)) return;

  notify(
      Notice::Kind::Desync,
      fmt::format("the host is the odd one out: its journal does not lead to its state at tick {}",
                  investigation.tick));
  last_break_ = match_.tick();
  if (const Result<> marked = match_.mark_break(); !marked) fail(marked.error());
}

}  // namespace isotick::net
