#pragma once

#include <isotick/net/session.hpp>
#include <isotick/replay/replica.hpp>

#include "net/pacing.hpp"
#include "net/wire.hpp"

namespace isotick::net {

/// What stands behind a `Session`: a host, a peer or a playback. Callbacks may call back in, so
/// `submit`, `request` and `stop` only take note, and `poll` does the work.
class Role {
 public:
  explicit Role(const SharedGame& its_game) : game{its_game} {}
  Role(const Role&) = delete;
  Role& operator=(const Role&) = delete;
  virtual ~Role() = default;

  void poll(Time now);
  [[nodiscard]] float tick_fraction() const;

  /// Null where nobody sits at this machine, or not yet.
  [[nodiscard]] const Member* self() const;

  /// Sleeps until there is work, where there is a transport to sleep on.
  virtual void wait(Time /*longest*/) {}

  [[nodiscard]] virtual replay::Replica* replica() = 0;
  [[nodiscard]] virtual std::vector<Order> in_flight() const { return {}; }
  [[nodiscard]] virtual std::vector<LinkStatus> links() const { return {}; }

  virtual Result<> submit(Order order) = 0;
  virtual void request(Request request) = 0;
  virtual Result<> seek(Tick tick);

  void notify(Notice::Kind kind, std::string text, PlayerId player = {});

  /// Takes a change into the lobby, and tells of it.
  void learn(const Member& member);
  void learn(const Pace& pace);
  void learn(const Remark& remark);

  SharedGame game;
  Callbacks callbacks;
  Status status;
  Lobby lobby;
  ParallelFor threads;
  bool stop_wanted = false;

 protected:
  /// One poll's work. `budget` is the most ticks that it may run.
  virtual void advance(std::size_t budget) = 0;

  [[nodiscard]] Time now() const { return now_.value_or(Time{}); }
  [[nodiscard]] Time interval() const;

  /// Call `tell_of_rebuild` between the first and any step. `poll` does so as it starts and ends.
  void note_rebuild();
  void tell_of_rebuild();
  void note_step(Time due, bool paused);

  /// The first error is the one that is kept.
  void note_error(const Error& error);
  void end(std::size_t unconfirmed_orders = 0);

 private:
  std::optional<Time> now_;
  TickBudget budget_;
  std::optional<Time> last_step_;
  bool rebuilt_ = false;
  std::vector<Notice> notices_;
};

/// A member's name, safe for a terminal.
[[nodiscard]] std::string name_of(const Lobby& lobby, PlayerId player);

Result<> check_name(std::string_view name);

/// Whether one more order may join those in flight.
Result<> check_room_in_flight(std::size_t orders, std::size_t bytes);

/// Null if there is to be no recording.
Result<replay::SharedStorage> create_storage(const Recording& recording);

Result<std::unique_ptr<Role>> make_host(const SharedGame& game, Opening opening,
                                        std::unique_ptr<Transport> transport, HostOptions options);
Result<std::unique_ptr<Role>> make_peer(const SharedGame& game,
                                        std::unique_ptr<Transport> transport, JoinOptions options);
Result<std::unique_ptr<Role>> make_playback(const SharedGame& game, const std::string& path,
                                            std::uint32_t tick_rate);

}  // namespace isotick::net
