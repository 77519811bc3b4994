#pragma once

#include <isotick/net/options.hpp>
#include <isotick/replay/keyframe.hpp>

#include "net/wire.hpp"

namespace isotick::net {

/// Decides who comes in, and as which owner.
class Door {
 public:
  /// Everyone on the list starts out away. The host's own player is seated at once.
  Door(const HostOptions& options, RulesIdentity rules, const std::vector<Slot>& slots);

  [[nodiscard]] const GuestList& list() const { return list_; }

  /// Null if there is no such member.
  [[nodiscard]] Guest* find(PlayerId id);

  struct Admitted {
    Guest guest;
    bool is_new = false;
  };

  /// The newcomer or the one who is back, marked as here. The error is for them to read. A newcomer
  /// gets an id that `roster` has not seen or, once the list is full, that of a guest who is then
  /// forgotten.
  Result<Admitted> admit(const Hello& hello, const replay::Roster& roster, bool has_room);

  /// Gives the member as they now are. It moves the guests, so a pointer to one is then stale.
  Member set_presence(PlayerId id, Presence presence);

  void revoke(Access access);
  void set_paused(bool paused) { list_.paused = paused; }
  void set_speed(std::uint32_t percent) { list_.speed_percent = percent; }

 private:
  [[nodiscard]] std::optional<Access> access_of(const Secret& invite) const;
  Result<Admitted> readmit(Guest& guest, const Hello& hello);
  Result<PlayerId> make_room(const replay::Roster& roster);
  PlayerId forget_one();
  [[nodiscard]] bool has_player(Owner owner) const;
  [[nodiscard]] Owner free_owner() const;
  [[nodiscard]] std::string distinct_name(const std::string& name, PlayerId id) const;

  GuestList list_;
  RulesIdentity rules_;
  std::vector<Owner> slots_;
  bool share_owners_;
};

}  // namespace isotick::net
