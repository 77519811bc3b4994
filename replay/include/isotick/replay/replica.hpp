#pragma once

#include <memory>
#include <vector>

#include <isotick/core/game.hpp>
#include <isotick/replay/frame.hpp>
#include <isotick/replay/keyframe.hpp>

namespace isotick::replay {

/// One copy of a match: a simulation with its tick and roster. The host, a peer, solo play and
/// playback all apply their frames through this.
class Replica {
 public:
  explicit Replica(std::unique_ptr<Simulation> simulation, Tick tick = 0, Roster roster = {});

  /// A `Fault::Desync` if the state that loads misses the keyframe's hash.
  static Result<Replica> load(const Game& game, const Keyframe& keyframe);

  [[nodiscard]] Tick tick() const { return tick_; }
  [[nodiscard]] const Roster& roster() const { return roster_; }
  [[nodiscard]] const Simulation& simulation() const { return *simulation_; }
  [[nodiscard]] Simulation& simulation() { return *simulation_; }
  [[nodiscard]] Hash hash() const { return simulation_->hash(); }

  /// Null for one who has neither joined nor given an order.
  [[nodiscard]] const Player* find_player(PlayerId id) const;

  /// The next frame, for whoever sets the pace. It holds the hash if the tick is a multiple of
  /// `hash_interval`.
  [[nodiscard]] Frame close_frame(std::vector<Command> commands, bool paused = false,
                                  Tick hash_interval = 1) const;

  /// A `Fault::Desync` if the frame holds another hash than this state's, and `Fault::BadInput` if
  /// it is for another tick.
  Result<> check(const Frame& frame) const;

  /// A `Fault::Desync` if this state has another hash.
  Result<> check(Hash expected) const;

  /// Checks, and then steps. After an error the state is as it was.
  Result<> apply(const Frame& frame);

  /// Steps by a frame of this tick whose hash is known to be right, or not to matter.
  void apply_unchecked(const Frame& frame);

  /// A `Fault::Desync` if a full rehash shows a write that was not marked.
  Result<> audit() const;

  /// Audits, and saves over `spare`. Evidence is saved without an audit, and so never fails.
  Result<Keyframe> keyframe(KeyframeReason reason, Bytes spare = {}) const;

 private:
  void enrol(const Command& command);

  std::unique_ptr<Simulation> simulation_;
  Tick tick_;
  Roster roster_;
};

}  // namespace isotick::replay
