#pragma once

#include <map>

#include <isotick/replay/recorder.hpp>
#include <isotick/replay/replay.hpp>

#include "support/toy_game.hpp"

namespace isotick::toy {

/// A match that is being recorded into memory, with a keyframe every ten ticks.
struct ToyMatch {
  static constexpr replay::RecorderOptions every_ten{.keyframe_interval = 10,
                                                     .space_by_size = false};

  explicit ToyMatch(const Game& its_game, const MatchSettings& settings = {.seed = 7},
                    replay::RecorderOptions options = every_ten,
                    replay::SharedStorage into = replay::memory_storage())
      : game{its_game},
        storage{std::move(into)},
        replica{*game.start(settings)},
        recorder{*replay::Recorder::start(storage, replay::make_header(game, settings), replica,
                                          options)} {
    hashes[0] = replica.hash();
  }

  [[nodiscard]] Command add(std::int32_t amount) const {
    return {PlayerId{1}, Owner{1}, replica.tick() + 1, game.order(Add{amount})};
  }

  void step(std::vector<Command> commands = {}) {
    const Result<> played = replay::play_tick(replica, std::move(commands), &recorder);
    ISOTICK_ASSERT(played, played.error().message);
    hashes[replica.tick()] = replica.hash();
  }

  /// With an order on every third tick.
  ToyMatch& play_to(Tick tick) {
    while (replica.tick() < tick) {
      const auto amount = static_cast<std::int32_t>(replica.tick());
      step(amount % 3 == 0 ? std::vector{add(amount)} : std::vector<Command>{});
    }
    return *this;
  }

  replay::Replay finish() {
    ISOTICK_ASSERT(recorder.finish(replica), "the recording could not be finished");
    return so_far();
  }

  [[nodiscard]] replay::Replay so_far() const { return *replay::Replay::open(storage); }
  [[nodiscard]] Bytes bytes() const { return *replay::read_all(*storage); }

  const Game& game;
  replay::SharedStorage storage;
  replay::Replica replica;
  replay::Recorder recorder;
  std::map<Tick, Hash> hashes;
};

/// The message of a result's error, or a word that says there is none.
template <class T>
std::string error_of(const Result<T>& result) {
  return result ? "(no error)" : result.error().message;
}

/// A match of 25 ticks whose file gives another amount in frame `altered` than was played.
inline Bytes with_altered_command(const Game& game, Tick altered) {
  ToyMatch match{game};
  while (match.replica.tick() < 25) {
    const replay::Frame played = match.replica.close_frame({match.add(5)});
    replay::Frame written = played;
    if (played.tick == altered) written.commands = {match.add(6)};

    ISOTICK_ASSERT(match.recorder.record(match.replica, encode_frame(written)), "not recorded");
    match.replica.apply_unchecked(played);
  }
  match.finish();
  return match.bytes();
}

}  // namespace isotick::toy
