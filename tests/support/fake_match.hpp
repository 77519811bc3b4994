#pragma once

// A host and its peers in one process, over the fake network, for any game.

#include <algorithm>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <isotick/net/fake_network.hpp>
#include <isotick/net/session.hpp>
#include <isotick/replay/replay.hpp>

#include "support/scratch_folder.hpp"

namespace isotick::toy {

using namespace std::chrono_literals;

/// One process: its session, while it has not crashed, and all that its game was told.
struct Machine {
  std::optional<net::Session> session;
  net::JoinOptions options;
  std::size_t number = 0;
  bool frozen = false;

  std::vector<net::Notice> notices;
  std::vector<Tick> ticks;
  int rebuilds = 0;

  net::Session& operator*() {
    ISOTICK_ASSERT(session, "this machine has crashed");
    return *session;
  }

  net::Session* operator->() { return &**this; }

  Tick tick() { return (*this)->status().tick; }
  Hash hash() { return (*this)->simulation()->hash(); }
  net::Phase phase() { return (*this)->status().phase; }
  PlayerId id() { return (*this)->status().player.value_or(PlayerId{}); }
  Error error() { return (*this)->status().error.value_or(Error{}); }

  /// Every notice, one a line.
  [[nodiscard]] std::string heard() const {
    std::string lines;
    for (const net::Notice& notice : notices) lines += notice.text + "\n";
    return lines;
  }

  void start(Result<net::Session> made) {
    net::Callbacks& callbacks = session.emplace(*std::move(made)).callbacks();
    callbacks.on_notice = [this](const net::Notice& notice) { notices.push_back(notice); };
    callbacks.on_tick = [this](const Simulation&, Tick tick) { ticks.push_back(tick); };
    callbacks.on_rebuild = [this](const Simulation&) { ++rebuilds; };
  }
};

class FakeMatch {
 public:
  explicit FakeMatch(const SharedGame& its_game, std::uint64_t seed = 1,
                     const net::NetworkConditions& conditions = {.delay = 20ms})
      : game{its_game}, network{seed, conditions} {}

  /// Headless unless `options.player` is set. It records into `journal`.
  void open(net::Opening opening) {
    options.guest_list = guest_list;
    options.keep_guest_list = [this](const net::GuestList& list) {
      guest_list = list;
      return Result<>{};
    };
    options.recording.storage = journal;

    host.session.reset();
    host.start(net::Session::host(game, std::move(opening), network.host(), options));
  }

  void restart_host() { open(net::Resume{.append = true, .storage = journal}); }

  Machine& join(net::JoinOptions wanted = {}, net::Access access = net::Access::Player) {
    return join_with(game, std::move(wanted), guest_list.invite(access));
  }

  Machine& join_with(const SharedGame& rules, net::JoinOptions wanted, const net::Secret& invite) {
    Machine& peer = peers.emplace_back();
    peer.number = peers.size() - 1;
    peer.options = std::move(wanted);
    peer.options.invite = invite;
    peer.options.report_folder = folder.path();
    peer.start(net::Session::join(rules, network.peer(peer.number), peer.options));
    return peer;
  }

  /// As a new process that has kept its key.
  void restart(Machine& peer) {
    peer.session.reset();
    peer.start(net::Session::join(game, network.peer(peer.number), peer.options));
  }

  void step() {
    network.advance(poll_interval);
    poll(host);
    for (Machine& peer : peers) poll(peer);
  }

  void run(net::Time time) {
    for (const net::Time end = network.now() + time; network.now() < end;) step();
  }

  [[nodiscard]] bool run_until(const std::function<bool()>& done, net::Time longest = 120s) {
    for (const net::Time end = network.now() + longest; !done() && network.now() < end;) step();
    return done();
  }

  /// Stops the host, and says whether every live session then ended.
  [[nodiscard]] bool finish() {
    host->stop();
    const auto is_done = [](Machine& machine) { return !machine.session || machine->ended(); };
    return run_until(
        [&] { return is_done(host) && std::all_of(peers.begin(), peers.end(), is_done); });
  }

  /// Every frame in the host's journal.
  [[nodiscard]] std::vector<replay::Frame> recorded_frames() const {
    const replay::Replay replay = *replay::Replay::open(journal);

    std::vector<replay::Frame> all;
    for (const replay::Stretch& stretch : replay.stretches()) {
      auto frames = replay.frames(stretch, stretch.first_tick);
      while (frames.tick() < stretch.last_tick) all.push_back(*frames.next());
    }
    return all;
  }

  SharedGame game;
  net::FakeNetwork network;
  net::Time poll_interval = 10ms;
  ScratchFolder folder;

  net::HostOptions options{.player = std::nullopt};
  net::GuestList guest_list;
  replay::SharedStorage journal = replay::memory_storage();

  Machine host;
  std::deque<Machine> peers;

 private:
  void poll(Machine& machine) const {
    if (machine.session && !machine.frozen) machine->poll(network.now());
  }
};

}  // namespace isotick::toy
