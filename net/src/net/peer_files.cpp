#include <fmt/core.h>

#include <isotick/core/text.hpp>

#include "net/peer.hpp"

namespace isotick::net {
namespace {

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
  for (int number = 1; number <= limits::replay_copies; ++number) {
    std::string path = fmt::format("{}.before-rewind-{}", its_path, number);
    if (replay::open_file(path)) continue;

    ISOTICK_TRY(copy_to_file(recording, path));
    return path;
  }
  return Error{fmt::format("{}: has {} copies beside it, which is the limit", recording.name(),
                           limits::replay_copies),
               Fault::Io};
}

}  // namespace

void Peer::record_arrival(Loaded& loaded) {
  if (!replica_) return start_recording(loaded.replica);

  const Tick reached = replica_->tick();
  const Tick kept = shared_until_.value_or(reached);
  if (recorder_ && kept < reached) check_recording(rewind_recording(reached, kept));

  using replay::KeyframeReason;
  loaded.keyframe.reason = diverged_ ? KeyframeReason::Repair : KeyframeReason::Rejoin;
  if (recorder_) check_recording(recorder_->record(loaded.keyframe));
}

void Peer::start_recording(const replay::Replica& replica) {
  if (!recording_) return;

  replay::Header header = replay::make_header(*game, lobby.settings);
  header.hash_interval = hash_interval_;

  Result<replay::Recorder> recorder = replay::Recorder::start(recording_, header, replica);
  if (!recorder) return check_recording(recorder.error());
  recorder_ = std::move(*recorder);
}

// The replay keeps to the host's history. A copy holds the ticks that the host has lost.
Result<> Peer::rewind_recording(Tick from, Tick to) {
  std::string text = fmt::format("going back from tick {} to tick {}", from, to);

  if (!options_.recording.storage) {
    const Result<std::string> path = copy_beside(*recording_, options_.recording.path);
    if (!path) return path.error().at("the recording stops before " + text);
    text += "; the replay so far is kept in " + printable(*path);
  }

  notify(Notice::Kind::Warning, std::move(text));
  return recorder_->rewind(to);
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

}  // namespace isotick::net
