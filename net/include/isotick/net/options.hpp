#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>

#include <isotick/net/lobby.hpp>
#include <isotick/net/transport.hpp>
#include <isotick/replay/storage.hpp>

namespace isotick::net {

/// A save or a replay to go on from.
struct Resume {
  std::string path;
  std::optional<Tick> tick;          ///< By default, where it ends.
  std::optional<Scenario> scenario;  ///< Whose bots and timed orders go on too.
  bool append = false;               ///< Whether the match is recorded on into this same replay.
  replay::SharedStorage storage;     ///< In place of `path`.
};

/// Where a match begins: at `Game::start`, once the lobby has filled in the slots' data; at a
/// scenario, with its bots and timed orders; or in a file.
using Opening = std::variant<MatchSettings, Scenario, Resume>;

/// Who sits at this machine.
struct Seat {
  std::string name = "player";
  std::optional<Owner> owner;  ///< By default, the first without a player.
  bool ready = true;
};

struct Recording {
  std::string path;  ///< Empty for none.
  bool overwrite = false;
  replay::SharedStorage storage;  ///< In place of `path`.
};

struct HostOptions {
  std::optional<Seat> player = Seat{};  ///< Nothing for a headless host.

  /// The match starts when this many are here, the host's own player included, and all are ready.
  /// With 0 it also runs on while nobody plays.
  std::uint32_t players = 1;

  std::uint32_t tick_rate = 20;
  std::optional<Tick> last_tick;
  Recording recording;

  /// Frames carry the state's hash on every tick that this divides.
  std::uint32_t hash_interval = 1;

  /// Whether a newcomer may ask for an owner that has a player.
  bool share_owners = true;

  /// Whether any player may pause and set the speed, or only admins.
  bool players_set_pace = true;

  /// Whether a host that stops early is expected back, so that its peers wait for it.
  bool restarts = false;

  GuestList guest_list;

  /// Called with each change, before anyone is told of it. An error stops the host.
  std::function<Result<>(const GuestList&)> keep_guest_list;
};

struct JoinOptions {
  Seat seat;
  bool spectate = false;

  Secret invite{};               ///< From the host's `GuestList`. `tcp::join` fills it in.
  Secret key = random_secret();  ///< Keep it, to rejoin as the same player after a restart.

  Recording recording;
  std::string report_folder;  ///< For desync reports. By default beside the recording, or here.

  Time first_patience = std::chrono::seconds{3};  ///< How long to try to reach the host at first.
  Time patience = std::chrono::seconds{60};       ///< How long to wait for a host that was lost.
};

}  // namespace isotick::net
