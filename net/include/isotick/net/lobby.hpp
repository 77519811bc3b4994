#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include <isotick/core/game.hpp>

namespace isotick::net {

using Secret = std::array<std::uint8_t, 16>;

/// From the operating system's cryptographic generator.
[[nodiscard]] Secret random_secret();

/// What an invite allows. Each allows all that those before it do.
enum class Access : std::uint8_t { Spectator, Player, Admin };
ISOTICK_ENUM(Access, Spectator, Player, Admin);

enum class Presence : std::uint8_t {
  Here,
  Away,    ///< The link was lost. The slot is kept.
  Left,    ///< Of their own will. The slot is free.
  Kicked,  ///< For good.
};
ISOTICK_ENUM(Presence, Here, Away, Left, Kicked);

/// Someone who has been let in. Pass `name` through `printable` before a terminal shows it.
struct Member {
  PlayerId id{};
  std::string name;
  Owner owner{};
  bool spectator = false;
  bool admin = false;
  bool ready = false;
  Presence presence = Presence::Here;

  [[nodiscard]] bool is_playing() const { return !spectator && presence == Presence::Here; }
  bool operator==(const Member&) const = default;
};
ISOTICK_FIELDS(Member, id, name, owner, spectator, admin, ready, presence);

/// How the match runs. None of it is state.
struct Pace {
  std::uint32_t tick_rate = 20;
  std::uint32_t speed_percent = 100;
  bool started = false;
  bool paused = false;  ///< By a player, or for lack of one.

  bool operator==(const Pace&) const = default;
};
ISOTICK_FIELDS(Pace, tick_rate, speed_percent, started, paused);

/// What everyone knows of a match, before and after it starts.
struct Lobby {
  MatchSettings settings;
  Pace pace;
  std::vector<Member> members;  ///< By id.

  /// Null if there is no such member.
  [[nodiscard]] const Member* find(PlayerId id) const;
};

/// A member as the host remembers them.
struct Guest {
  Member member;
  Secret key{};  ///< The member's own, for rejoining.

  /// The orders that were thrown away when the host went back to an earlier tick.
  std::uint64_t first_discarded = 0;
  std::uint64_t last_discarded = 0;
};
ISOTICK_FIELDS(Guest, member, key, first_discarded, last_discarded);

/// All that a host must keep, beside its replay, to go on with the same people after a restart.
struct GuestList {
  std::array<Secret, 3> invites{random_secret(), random_secret(), random_secret()};
  std::vector<Guest> guests;  ///< Of those who are not here, the longest gone comes first.

  /// As the players last set them.
  bool paused = false;
  std::uint32_t speed_percent = 100;

  [[nodiscard]] const Secret& invite(Access access) const {
    return invites[static_cast<std::size_t>(access)];
  }
};
ISOTICK_FIELDS(GuestList, invites, guests, paused, speed_percent);

}  // namespace isotick::net
