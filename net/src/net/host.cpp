#include "net/host.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace isotick::net {
namespace {

/// How long a start waits for peers that are loading, or expected back.
constexpr Time straggler_time = std::chrono::seconds{5};
constexpr Time sync_interval = std::chrono::seconds{5};

/// After the end, how long peers have to ask for a last repair, and to take what is unsent.
constexpr Time parting_time = std::chrono::seconds{2};
constexpr Time longest_parting_time = std::chrono::seconds{20};

/// Solo play is a host that nobody can reach.
class NoTransport final : public Transport {
 public:
  Link connect() override { return {}; }
  void send(Link /*link*/, ByteView /*bytes*/) override {}
  [[nodiscard]] std::size_t queued(Link /*link*/) const override { return 0; }
  void close(Link /*link*/) override {}
  std::vector<LinkEvent> poll() override { return {}; }

  // Waiting for the disk would be on the tick, and nobody else needs the journal.
  void offload(const std::function<void()>& /*work*/) override {}
};

}  // namespace

Result<std::unique_ptr<Role>> make_host(const SharedGame& game, Opening opening,
                                        std::unique_ptr<Transport> transport, HostOptions options) {
  ISOTICK_TRY(check_tick_rate(options.tick_rate));
  ISOTICK_TRY(check_speed(options.guest_list.speed_percent));
  if (options.player) ISOTICK_TRY(check_name(options.player->name));
  if (options.hash_interval == 0) return Error{"the hash interval must be at least 1"};

  Result<Match> match = Match::open(*game, std::move(opening), options, transport != nullptr);
  if (!match) return match.error();

  if (options.keep_guest_list) ISOTICK_TRY(options.keep_guest_list(options.guest_list));

  if (!transport) transport = std::make_unique<NoTransport>();
  return std::unique_ptr<Role>{
      std::make_unique<Host>(game, std::move(transport), std::move(options), std::move(*match))};
}

Host::Host(const SharedGame& its_game, std::unique_ptr<Transport> transport, HostOptions options,
           Match match)
    : Role{its_game},
      transport_{std::move(transport)},
      options_{std::move(options)},
      match_{std::move(match)},
      door_{options_, match_.header().rules, match_.header().settings.slots},
      run_{static_cast<std::uint64_t>(hash_bytes(random_secret())), match_.tick()} {
  status.phase = Phase::Lobby;
  if (options_.player) status.player = PlayerId::Host;

  lobby.settings = match_.header().settings;
  lobby.pace.tick_rate = options_.tick_rate;
  for (const Guest& guest : door_.list().guests) announce(guest.member);
  note_rebuild();
}

Result<> Host::submit(Order order) {
  if (self() == nullptr) return Error{"a headless host gives no orders"};

  const OrderQueue::Sender own = match_.orders().sender(PlayerId::Host);
  ISOTICK_TRY(check_room_in_flight(own.orders, own.bytes));

  match_.orders().push({.owner = self()->owner, .action = std::move(order)});
  return {};
}

std::vector<Order> Host::in_flight() const {
  return match_.orders().orders_of(PlayerId::Host);
}

void Host::wait(Time longest) {
  const bool busy = std::any_of(connections_.begin(), connections_.end(), [&](const auto& entry) {
    const Connection& connection = entry.second;
    const bool loading = connection.player && connection.wants_keyframe && lobby.pace.started;
    return loading || connection.awaits_report || connection.channel.has_unsent();
  });

  using std::chrono::milliseconds;
  longest = std::min<Time>(longest, busy ? milliseconds{4} : milliseconds{100});

  if (awaits_tick()) longest = std::min(longest, metronome_.next() - now());
  if (longest > Time{}) transport_->wait(longest);
}

void Host::advance(std::size_t budget) {
  listen();

  for (const Request& request : std::exchange(own_requests_, {})) {
    const Result<> granted = grant(PlayerId::Host, request);
    if (!granted) notify(Notice::Kind::Warning, granted.error().message);
  }

  advance_phase();
  update_pace();
  keep_guest_list();
  tell_of_rebuild();

  const Tick tick_before = match_.tick();
  run_ticks(budget);
  sync_journal();

  // Saving a large state takes a while, so it is done just after a frame has gone out.
  const bool ticked = match_.tick() != tick_before;
  if (ticked) speak();
  serve_keyframes(ticked || !awaits_tick());
  serve_reports();

  for (std::string& warning : match_.take_warnings()) {
    notify(Notice::Kind::Warning, std::move(warning));
  }

  speak();
  finish_closing();
}

void Host::advance_phase() {
  if (closing_) return;
  if (is_over()) return begin_closing(false);
  if (stop_wanted) return begin_closing(options_.restarts);

  if (status.phase == Phase::Lobby && lobby_is_full()) {
    status.phase = Phase::Loading;
    start_by_ = now() + straggler_time;
  }
  if (status.phase != Phase::Loading) return;

  const bool loaded = std::all_of(connections_.begin(), connections_.end(), [](const auto& entry) {
    return !entry.second.player || entry.second.last_ping.loaded;
  });
  if (loaded || now() >= start_by_) status.phase = Phase::Playing;
}

// A restarted host waits a little for those who were playing, and then goes on with whoever came.
bool Host::lobby_is_full() {
  const auto& members = lobby.members;
  const bool all_ready = std::all_of(members.begin(), members.end(), [](const Member& member) {
    return member.ready || !member.is_playing();
  });
  const bool some_expected = std::any_of(members.begin(), members.end(), [&](const Member& member) {
    const replay::Player* player = match_.replica().find_player(member.id);
    return member.presence == Presence::Away && player != nullptr && player->present;
  });

  if (!all_ready) return false;
  if (!some_expected || options_.players == 0) return players_here() >= options_.players;
  if (players_here() == 0) return false;

  start_by_ = start_by_.value_or(now() + straggler_time);
  return now() >= start_by_;
}

std::size_t Host::players_here() const {
  return static_cast<std::size_t>(
      std::count_if(lobby.members.begin(), lobby.members.end(), std::mem_fn(&Member::is_playing)));
}

bool Host::is_over() const {
  return (options_.last_tick && match_.tick() >= *options_.last_tick) ||
         match_.replica().simulation().outcome();
}

void Host::update_pace() {
  if (closing_) return;

  const bool started = status.phase != Phase::Lobby;
  const bool deserted = started && options_.players > 0 && players_here() == 0;
  const Pace pace{.tick_rate = options_.tick_rate,
                  .speed_percent = door_.list().speed_percent,
                  .started = started,
                  .paused = door_.list().paused || deserted};
  if (pace == lobby.pace) return;

  if (pace.paused != lobby.pace.paused) metronome_ = {};
  learn(pace);
  broadcast(make_packet(pace));
}

bool Host::awaits_tick() const {
  const bool idles = lobby.pace.paused && match_.orders().empty();
  return status.phase == Phase::Playing && !closing_ && !idles;
}

void Host::run_ticks(std::size_t budget) {
  for (; budget > 0 && awaits_tick() && metronome_.take(now(), interval()); --budget) {
    const Result<Packet> frame = match_.step(lobby);
    if (!frame) return fail(frame.error());

    for (auto& [link, connection] : connections_) {
      if (!connection.wants_keyframe && !connection.closed) connection.channel.send(*frame);
    }

    note_step(metronome_.next() - interval(), lobby.pace.paused);
    advance_phase();
  }
}

void Host::sync_journal() {
  if (syncing_) {
    const Result<>* synced = syncing_->result();
    if (synced == nullptr) return;
    if (!*synced) fail(synced->error());
    syncing_.reset();
  }

  if (!match_.is_recorded() || now() < next_sync_) return;
  next_sync_ = now() + sync_interval;
  syncing_.emplace(*transport_, [journal = match_.journal()] { return journal->sync(); });
}

void Host::keep_guest_list() {
  if (!std::exchange(guest_list_changed_, false) || !options_.keep_guest_list) return;
  if (const Result<> kept = options_.keep_guest_list(door_.list()); !kept) fail(kept.error());
}

void Host::fail(const Error& error) {
  if (status.error) return;

  note_error(error.at(fmt::format("the host stops at tick {}", match_.tick())));
  if (!closing_) begin_closing(options_.restarts);
}

void Host::begin_closing(bool returns) {
  const End end{match_.tick(), static_cast<std::uint64_t>(match_.replica().hash()), returns};
  const Goodbye failure{Parting::HostFailed, "it failed, and has stopped the match; see its log"};
  closing_ = Closing{.end = status.error && !returns ? make_packet(failure) : make_packet(end),
                     .returns = returns,
                     .frees_slots = !returns && !status.error,
                     .since = now(),
                     .last_busy = now()};

  if (const Result<> finished = match_.finish(); !finished) fail(finished.error());
}

void Host::finish_closing() {
  if (!closing_) return;

  bool anyone_here = false;
  for (const auto& [link, connection] : connections_) {
    if (!connection.player) continue;
    anyone_here = true;

    // One that still pings is still playing the last frames, and may yet need a repair.
    closing_->last_busy = std::max(closing_->last_busy, connection.channel.last_heard());
    if (!connection.told_of_end || connection.awaits_report || connection.channel.has_unsent()) {
      closing_->last_busy = now();
    }
  }

  const bool waited =
      now() > closing_->last_busy + parting_time || now() > closing_->since + longest_parting_time;
  if (anyone_here && !waited) return;

  for (auto& [link, connection] : connections_) disconnect(connection);
  connections_.clear();

  if (closing_->frees_slots) release_match();

  keep_guest_list();
  end(match_.orders().sender(PlayerId::Host).orders);
}

// Whoever goes on from this match's replay one day will find its slots free, and its clock running.
void Host::release_match() {
  for (const Member& member : std::vector{lobby.members}) {
    if (member.presence == Presence::Away) set_presence(member.id, Presence::Left);
  }

  door_.set_paused(false);
  door_.set_speed(Pace{}.speed_percent);
  guest_list_changed_ = true;
}

}  // namespace isotick::net
