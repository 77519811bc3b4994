#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <isotick/net/options.hpp>

namespace isotick::net {

class Role;

enum class Phase : std::uint8_t {
  Connecting,  ///< For the first time, or again.
  Lobby,
  Loading,  ///< A keyframe is on its way.
  Playing,
  Ended,
};
ISOTICK_ENUM(Phase, Connecting, Lobby, Loading, Playing, Ended);

/// Something to tell the people at this machine.
struct Notice {
  enum class Kind : std::uint8_t {
    Info,
    Chat,
    Warning,
    Desync,
    OrdersLost,  ///< Some of this player's orders were not applied, or not seen to be.
  };

  Kind kind = Kind::Info;
  std::string text;   ///< One line, safe for a terminal.
  PlayerId player{};  ///< Who spoke, or whom it is about.
};

/// One link, as seen from this end.
struct LinkStatus {
  PlayerId player{};  ///< The peer.
  Time round_trip{};
  Tick ticks_behind = 0;
  std::uint64_t bytes_sent = 0;
  std::uint64_t bytes_received = 0;
};

struct Status {
  Phase phase = Phase::Connecting;
  Tick tick = 0;
  std::optional<PlayerId> player;  ///< Who sits at this machine.

  std::uint64_t keyframe_bytes = 0;  ///< While loading.
  std::uint64_t keyframe_bytes_received = 0;

  std::uint32_t desyncs = 0;
  std::uint32_t reconnects = 0;
  std::vector<std::string> reports;  ///< The paths of the desync reports that were written.

  std::optional<std::string> outcome;  ///< Once the game has ended the match.
  std::optional<Error> error;          ///< Why the session ended, if it ended badly.
};

/// Each is called from inside `poll`. It may read the session, and submit to it.
struct Callbacks {
  /// After each step, once and in order: the place to read that step's events. `tick` is the new
  /// state's.
  std::function<void(const Simulation& simulation, Tick tick)> on_tick;

  /// The simulation is a new object: at the start, and after a join, a seek or a repair.
  std::function<void(const Simulation& simulation)> on_rebuild;

  std::function<void(const Notice& notice)> on_notice;
};

/// A match as one machine takes part in it. Past the call that makes it, a game's code is the same
/// for solo play, hosting, joining and playback. Use it from one thread. Only `wait` blocks on the
/// network.
class Session {
 public:
  static Result<Session> solo(const SharedGame& game, Opening opening, HostOptions options = {});
  static Result<Session> host(const SharedGame& game, Opening opening,
                              std::unique_ptr<Transport> transport, HostOptions options = {});
  static Result<Session> join(const SharedGame& game, std::unique_ptr<Transport> transport,
                              JoinOptions options);
  static Result<Session> playback(const SharedGame& game, const std::string& path,
                                  std::uint32_t tick_rate = 20);

  Session(Session&& other) noexcept;
  Session& operator=(Session&& other) noexcept;

  /// To the others, a session that is destroyed before it has ended is a lost link.
  ~Session();

  [[nodiscard]] Callbacks& callbacks();

  /// Lends threads to the simulation, and to each that replaces it.
  void use_threads(const ParallelFor& parallel_for);

  /// Talks to the others, and runs the ticks that are due. One that is far behind runs a few more
  /// on each call.
  void poll(Time now);

  /// For a loop with nothing to draw: sleeps on the transport until `poll` has work.
  void wait(Time longest);

  /// The order is applied exactly once, after those submitted before it, or else a notice says
  /// that it was lost. Refused where this machine does not play, or has too many in flight.
  Result<> submit(Order order);

  template <detail::HasFields T>
  Result<> submit(const T& command) {
    return submit(game().order(command));
  }

  /// Submitted and not yet applied, oldest first: for showing an order the instant it is given.
  [[nodiscard]] std::vector<Order> in_flight() const;

  /// Null on a peer until its first keyframe has loaded.
  [[nodiscard]] const Simulation* simulation() const;

  /// How far the time is from the last tick to the next, from 0 to 1. For drawing only.
  [[nodiscard]] float tick_fraction() const;

  [[nodiscard]] const Game& game() const;
  [[nodiscard]] const Status& status() const;
  [[nodiscard]] const Lobby& lobby() const;
  [[nodiscard]] bool ended() const { return status().phase == Phase::Ended; }

  /// Whom this machine's orders speak for, if it plays.
  [[nodiscard]] std::optional<Owner> owner() const;

  /// On a host, one for each peer. On a peer, its own.
  [[nodiscard]] std::vector<LinkStatus> links() const;

  /// Writes the present state, for `Resume`.
  Result<> save(const std::string& path, bool overwrite = false) const;

  /// Goes to another tick of a playback.
  Result<> seek(Tick tick);

  /// Leaves the match or, on its host, ends it. Go on polling until `ended()`.
  void stop();

  // The host decides on each of these, and a refusal comes back as a notice.
  void chat(const std::string& text);
  void set_ready(bool ready);
  void set_slot_data(const Bytes& data);  ///< Of this player's slot, in the lobby.
  void set_paused(bool paused);           ///< Orders still apply, and the game's time stands still.
  void set_speed(std::uint32_t percent);
  void kick(PlayerId player);
  void reassign(PlayerId player, Owner owner);
  void revoke_invite(Access access);  ///< Those who are in stay in. The host makes a new one.

  /// Corrupts this machine's state with `Simulation::plant_desync`, for drills and tests.
  bool plant_desync();

 private:
  explicit Session(std::unique_ptr<Role> role);

  std::unique_ptr<Role> role_;
};

}  // namespace isotick::net
