#include "journal.hpp"

namespace isotick::testkit {

Result<> Journal::play(replay::Replica& replica, std::vector<Command> commands) {
  ISOTICK_TRY(catch_up(replica));
  ISOTICK_TRY(replay::play_tick(replica, std::move(commands), &*recorder_));

  last_hash_ = replica.hash();
  return {};
}

Result<Bytes> Journal::bytes(const replay::Replica& replica) {
  ISOTICK_TRY(catch_up(replica));
  return replay::read_all(*recorder_->storage());
}

Result<> Journal::catch_up(const replay::Replica& replica) {
  if (!recorder_) {
    Result<replay::Recorder> started = replay::Recorder::start(
        replay::memory_storage(), header_, replica, {.compress_in_background = false});
    if (!started) return started.error();
    recorder_ = *std::move(started);
  } else if (replica.hash() != last_hash_) {
    const Result<replay::Keyframe> edited = replica.keyframe(replay::KeyframeReason::Rejoin);
    if (!edited) return edited.error();
    ISOTICK_TRY(recorder_->record(*edited));
  }

  last_hash_ = replica.hash();
  return {};
}

}  // namespace isotick::testkit
