#pragma once

#include <isotick/net/options.hpp>
#include <isotick/replay/driver.hpp>
#include <isotick/replay/recorder.hpp>

#include "net/backlog.hpp"
#include "net/order_queue.hpp"

namespace isotick::net {

/// The host's own copy of the match, and its journal. It knows nothing of links.
class Match {
 public:
  /// `serves_peers` is false for solo play, which needs no journal unless it is to be recorded.
  static Result<Match> open(const Game& game, Opening opening, HostOptions& options,
                            bool serves_peers);

  [[nodiscard]] replay::Replica& replica() { return replica_; }
  [[nodiscard]] const replay::Replica& replica() const { return replica_; }
  [[nodiscard]] Tick tick() const { return replica_.tick(); }
  [[nodiscard]] const replay::Header& header() const { return header_; }
  [[nodiscard]] const replay::SharedStorage& journal() const { return journal_; }
  [[nodiscard]] bool is_recorded() const { return recorder_ && !journal_is_temporary_; }
  [[nodiscard]] const Backlog& backlog() const { return backlog_; }
  [[nodiscard]] OrderQueue& orders() { return orders_; }
  [[nodiscard]] const OrderQueue& orders() const { return orders_; }

  /// The last of a player's orders that has been applied, or is waiting.
  [[nodiscard]] std::uint64_t last_accepted(PlayerId player) const;

  /// Builds the first state again with one slot's data changed. After an error it is as it was.
  Result<> set_slot_data(const Game& game, Owner owner, Bytes data);

  /// Closes a frame, writes it to the journal, and applies it. After an error it is not applied.
  Result<Packet> step(const Lobby& lobby);

  /// Marks the journal where it no longer leads to this state.
  Result<> mark_break();

  Result<> finish();

  /// What is worth telling the user, since the last call.
  std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }

 private:
  Match(replay::Replica replica, replay::Header header);

  static Result<Match> begin(const Game& game, MatchSettings& settings, HostOptions& options);
  static Result<Match> begin(const Game& game, Scenario& scenario, HostOptions& options);
  static Result<Match> begin(const Game& game, Resume& resume, HostOptions& options);

  Result<> follow(const Game& game, const Scenario& scenario);
  Result<> start_journal();
  Result<> forgive_audit(Result<> written);
  [[nodiscard]] std::vector<Command> gather_commands(const Lobby& lobby);

  replay::Replica replica_;
  replay::Header header_;
  bool built_from_settings_ = false;
  replay::ScenarioDriver driver_;

  replay::SharedStorage journal_;
  bool journal_is_temporary_ = false;
  std::optional<replay::Recorder> recorder_;

  OrderQueue orders_;
  Backlog backlog_;
  std::vector<std::string> warnings_;
};

}  // namespace isotick::net
