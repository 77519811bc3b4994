#include "net/role.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <isotick/core/text.hpp>

#include "net/limits.hpp"

namespace isotick::net {
namespace {

std::string place_of(const Member& member) {
  if (member.spectator) return "a spectator";
  return fmt::format("owner {}", static_cast<unsigned>(member.owner));
}

/// Empty where there is nothing to tell.
std::string describe_change(const Member* before, const Member& after) {
  if (before == nullptr || before->name != after.name) {
    return after.presence == Presence::Here ? "joins as " + place_of(after) : "";
  }

  if (before->presence == after.presence) {
    return before->owner == after.owner ? "" : "now plays as " + place_of(after);
  }
  if (after.presence == Presence::Here) return "is back as " + place_of(after);
  if (after.presence == Presence::Away) return "lost the link";
  return after.presence == Presence::Left ? "left" : "was kicked";
}

}  // namespace

void Role::poll(Time now) {
  const Time elapsed = now - now_.value_or(now);
  now_ = now;

  tell_of_rebuild();
  if (status.phase != Phase::Ended) advance(budget_.next(elapsed, interval()));
  tell_of_rebuild();

  for (const Notice& notice : std::exchange(notices_, {})) {
    if (callbacks.on_notice) callbacks.on_notice(notice);
  }
}

float Role::tick_fraction() const {
  if (!last_step_) return 1;

  const Time since = std::clamp(now() - *last_step_, Time{}, interval());
  return static_cast<float>(since.count()) / static_cast<float>(interval().count());
}

Time Role::interval() const {
  return tick_interval(lobby.pace);
}

const Member* Role::self() const {
  return status.player ? lobby.find(*status.player) : nullptr;
}

Result<> Role::seek(Tick /*tick*/) {
  return Error{"only a playback can seek"};
}

void Role::notify(Notice::Kind kind, std::string text, PlayerId player) {
  notices_.push_back({kind, std::move(text), player});
}

void Role::learn(const Member& member) {
  const Member* before = lobby.find(member.id);
  if (const std::string change = describe_change(before, member); !change.empty()) {
    notify(Notice::Kind::Info, printable(member.name) + " " + change, member.id);
  }

  const auto place =
      std::partition_point(lobby.members.begin(), lobby.members.end(),
                           [&](const Member& other) { return other.id < member.id; });
  if (before != nullptr) {
    *place = member;
  } else {
    lobby.members.insert(place, member);
  }
}

void Role::learn(const Pace& pace) {
  if (pace.paused != lobby.pace.paused) {
    notify(Notice::Kind::Info, pace.paused ? "the match is paused" : "the match goes on");
  }
  if (pace.speed_percent != lobby.pace.speed_percent) {
    notify(Notice::Kind::Info, fmt::format("the speed is {}%", pace.speed_percent));
  }
  lobby.pace = pace;
}

void Role::learn(const Remark& remark) {
  if (!remark.speaker) return notify(Notice::Kind::Warning, printable(remark.text));

  const std::string line = name_of(lobby, *remark.speaker) + ": " + printable(remark.text);
  notify(Notice::Kind::Chat, line, *remark.speaker);
}

void Role::note_rebuild() {
  status.tick = replica()->tick();
  if (threads) replica()->simulation().use_threads(threads);
  rebuilt_ = true;
  last_step_.reset();
}

void Role::tell_of_rebuild() {
  if (std::exchange(rebuilt_, false) && callbacks.on_rebuild) {
    callbacks.on_rebuild(replica()->simulation());
  }
}

void Role::note_step(Time due, bool paused) {
  status.tick = replica()->tick();
  if (!paused) last_step_ = due;
  if (callbacks.on_tick) callbacks.on_tick(replica()->simulation(), status.tick);
}

void Role::note_error(const Error& error) {
  if (!status.error) status.error = error;
}

void Role::end(std::size_t unconfirmed_orders) {
  status.phase = Phase::Ended;
  if (replica() != nullptr) status.outcome = replica()->simulation().outcome();

  if (unconfirmed_orders > 0) {
    notify(Notice::Kind::OrdersLost,
           fmt::format("the session ended before {} of your orders were seen to apply",
                       unconfirmed_orders));
  }
}

std::string name_of(const Lobby& lobby, PlayerId player) {
  const Member* member = lobby.find(player);
  return member != nullptr ? printable(member->name) : "the host";
}

Result<> check_name(std::string_view name) {
  if (!name.empty() && name.size() <= limits::name_bytes && is_utf8(name)) return {};
  return Error{fmt::format("a name must be 1 to {} bytes of UTF-8", limits::name_bytes)};
}

Result<> check_room_in_flight(std::size_t orders, std::size_t bytes) {
  if (orders < limits::orders_in_flight && bytes < limits::bytes_in_flight) return {};
  return Error{
      fmt::format("the limit of {} orders or {} MiB in flight is reached; poll, and submit "
                  "again once some have applied",
                  limits::orders_in_flight, limits::bytes_in_flight / limits::mebibyte)};
}

Result<replay::SharedStorage> create_storage(const Recording& recording) {
  if (recording.storage || recording.path.empty()) return recording.storage;

  using replay::Overwrite;
  return replay::create_file(recording.path,
                             recording.overwrite ? Overwrite::Allow : Overwrite::Refuse);
}

}  // namespace isotick::net
