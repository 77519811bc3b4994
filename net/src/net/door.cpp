#include "net/door.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "net/limits.hpp"
#include "net/role.hpp"

namespace isotick::net {
namespace {

/// Takes as long wherever they differ, so that timing tells a stranger nothing.
bool same_secret(const Secret& a, const Secret& b) {
  volatile unsigned difference = 0;
  for (std::size_t i = 0; i < a.size(); ++i) difference = difference | (a[i] ^ b[i]);
  return difference == 0;
}

bool holds_slot(const Member& member) {
  return !member.spectator &&
         (member.presence == Presence::Here || member.presence == Presence::Away);
}

}  // namespace

Door::Door(const HostOptions& options, RulesIdentity rules, const std::vector<Slot>& slots)
    : list_{options.guest_list}, rules_{std::move(rules)}, share_owners_{options.share_owners} {
  for (const Slot& slot : slots) slots_.push_back(slot.owner);

  std::optional<Owner> former_owner;
  if (const Guest* former = find(PlayerId::Host)) former_owner = former->member.owner;
  std::erase_if(list_.guests, [](const Guest& guest) { return guest.member.id == PlayerId::Host; });

  for (Guest& guest : list_.guests) {
    if (guest.member.presence == Presence::Here) guest.member.presence = Presence::Away;
  }

  if (const std::optional<Seat>& seat = options.player) {
    const Owner owner = seat->owner.value_or(former_owner.value_or(free_owner()));
    const Member member{.name = seat->name, .owner = owner, .admin = true, .ready = seat->ready};
    list_.guests.push_back({member, random_secret()});
  }
}

Guest* Door::find(PlayerId id) {
  const auto found = std::find_if(list_.guests.begin(), list_.guests.end(),
                                  [id](const Guest& guest) { return guest.member.id == id; });
  return found == list_.guests.end() ? nullptr : &*found;
}

Result<Door::Admitted> Door::admit(const Hello& hello, const replay::Roster& roster,
                                   bool has_room) {
  const auto known =
      std::find_if(list_.guests.begin(), list_.guests.end(), [&](const Guest& guest) {
        return same_secret(guest.key, hello.key) && guest.member.id != PlayerId::Host;
      });
  const std::optional<Access> access = access_of(hello.invite);
  if (known == list_.guests.end() && !access) {
    return Error{"this invite is not valid here, or was revoked; ask for a new one"};
  }

  if (hello.rules != rules_) {
    return Error{"the rules differ: " +
                 describe_mismatch(rules_, "the host's", hello.rules, "the peer's")};
  }
  ISOTICK_TRY(check_name(hello.name));

  const bool replaces_link =
      known != list_.guests.end() && known->member.presence == Presence::Here;
  if (!has_room && !replaces_link) {
    return Error{fmt::format("the match is full: it takes at most {} peers", limits::peers)};
  }
  if (known != list_.guests.end()) return readmit(*known, hello);

  const bool spectates = hello.spectate || access == Access::Spectator;
  if (!spectates && hello.owner && !share_owners_ && has_player(*hello.owner)) {
    return Error{fmt::format("owner {} has a player, and this host does not let players share one",
                             static_cast<unsigned>(*hello.owner))};
  }

  const Result<PlayerId> id = make_room(roster);
  if (!id) return id.error();

  const Member member{.id = *id,
                      .name = distinct_name(hello.name, *id),
                      .owner = spectates ? Owner{} : hello.owner.value_or(free_owner()),
                      .spectator = spectates,
                      .admin = access == Access::Admin,
                      .ready = hello.ready};
  return Admitted{list_.guests.emplace_back(Guest{member, hello.key}), true};
}

Result<Door::Admitted> Door::readmit(Guest& guest, const Hello& hello) {
  Member& member = guest.member;
  if (member.presence == Presence::Kicked) return Error{"you were kicked from this match"};

  const bool lost_slot = !member.spectator && !holds_slot(member) && has_player(member.owner);
  const bool shares = share_owners_ && hello.owner == member.owner;
  if (lost_slot && !shares) member.owner = free_owner();

  member.presence = Presence::Here;
  member.ready = hello.ready;
  return Admitted{guest, false};
}

Member Door::set_presence(PlayerId id, Presence presence) {
  const auto guest = list_.guests.begin() + (find(id) - list_.guests.data());
  guest->member.presence = presence;

  std::rotate(guest, guest + 1, list_.guests.end());
  return list_.guests.back().member;
}

void Door::revoke(Access access) {
  list_.invites[static_cast<std::size_t>(access)] = random_secret();
}

std::optional<Access> Door::access_of(const Secret& invite) const {
  for (const Access access : {Access::Spectator, Access::Player, Access::Admin}) {
    if (same_secret(list_.invite(access), invite)) return access;
  }
  return std::nullopt;
}

Result<PlayerId> Door::make_room(const replay::Roster& roster) {
  if (list_.guests.size() >= limits::members) return forget_one();

  std::set<PlayerId> taken;
  for (const Guest& guest : list_.guests) taken.insert(guest.member.id);
  for (const replay::Player& player : roster) taken.insert(player.id);

  for (std::uint16_t number = 1; number != 0; ++number) {
    if (!taken.contains(PlayerId{number})) return PlayerId{number};
  }
  return Error{fmt::format("the match is full: it has had {} players", UINT16_MAX)};
}

// Whoever has been gone longest, and by choice one who holds no slot.
PlayerId Door::forget_one() {
  static_assert(limits::members > limits::peers + 1, "someone must be gone");

  const auto claim = [](const Guest& guest) {
    return guest.member.presence == Presence::Here ? 2 : holds_slot(guest.member) ? 1 : 0;
  };
  const auto weakest =
      std::min_element(list_.guests.begin(), list_.guests.end(),
                       [&](const Guest& a, const Guest& b) { return claim(a) < claim(b); });

  const PlayerId id = weakest->member.id;
  list_.guests.erase(weakest);
  return id;
}

bool Door::has_player(Owner owner) const {
  return std::any_of(list_.guests.begin(), list_.guests.end(), [owner](const Guest& guest) {
    return holds_slot(guest.member) && guest.member.owner == owner;
  });
}

Owner Door::free_owner() const {
  std::set<Owner> taken;
  for (const Guest& guest : list_.guests) {
    if (holds_slot(guest.member)) taken.insert(guest.member.owner);
  }

  for (const Owner owner : slots_) {
    if (!taken.contains(owner)) return owner;
  }

  std::uint16_t number = 0;
  while (taken.contains(Owner{number})) ++number;
  return Owner{number};
}

/// So that nobody chats under another's name.
std::string Door::distinct_name(const std::string& name, PlayerId id) const {
  const bool taken = std::any_of(list_.guests.begin(), list_.guests.end(), [&](const Guest& guest) {
    return guest.member.name == name && guest.member.presence != Presence::Left;
  });
  if (!taken) return name;

  const std::string numbered = fmt::format("{} #{}", name, static_cast<unsigned>(id));
  return check_name(numbered) ? numbered : fmt::format("#{}", static_cast<unsigned>(id));
}

}  // namespace isotick::net
