#include <algorithm>
#include <deque>

#include <isotick/testkit/net_playtest.hpp>

#include "failures.hpp"

namespace isotick::testkit {
namespace {

constexpr std::uint32_t ticks_per_second = 20;
constexpr std::uint32_t polls_per_tick = 5;
constexpr net::Time poll_time =
    net::Time{std::chrono::seconds{1}} / ticks_per_second / polls_per_tick;

/// How long joining and ending may take.
constexpr Tick patience_ticks = Tick{120} * ticks_per_second;

Scenario copy_of(const World& world, std::size_t peers) {
  Scenario scenario{.simulation = *world.rules().load(world.save())};
  for (std::size_t peer = 0; peer < std::max<std::size_t>(peers, 1); ++peer) {
    scenario.settings.slots.push_back({static_cast<Owner>(peer), {}});
  }
  return scenario;
}

}  // namespace

class NetPlaytest::Machines {
 public:
  struct Peer {
    net::Session session;
    std::unique_ptr<Bot> bot;
    Tick thought_at = 0;
  };

  Machines(SharedGame game, bool has_worlds, net::Opening opening,
           const NetPlaytestOptions& options)
      : game_{std::move(game)},
        has_worlds_{has_worlds},
        allow_desyncs_{options.allow_desyncs},
        folder_{options.replay_folder},
        network{options.seed, options.conditions},
        host{
            *net::Session::host(game_, std::move(opening), network.host(), host_options(options))} {
    for (std::size_t count = 0; count < options.peers; ++count) connect({});
    wait_for(net::Phase::Playing);
  }

  void connect(net::Seat seat) {
    net::JoinOptions options{.seat = std::move(seat),
                             .invite = guest_list_.invite(net::Access::Player),
                             .report_folder = folder_.path()};
    peers.push_back({*net::Session::join(game_, network.peer(peers.size()), std::move(options))});
  }

  void wait_for(net::Phase phase) {
    const auto is_there = [&](const Peer& peer) { return peer.session.status().phase >= phase; };
    const auto all_there = [&] {
      return host.status().phase >= phase && std::all_of(peers.begin(), peers.end(), is_there);
    };
    if (run_until(all_there, patience_ticks)) return;

    fail(phase == net::Phase::Ended ? "a session never ended" : "a peer never got to play");
  }

  bool run_until(const std::function<bool()>& done, Tick most_ticks) {
    for (Tick polls = 0; !done(); ++polls) {
      if (polls / polls_per_tick == most_ticks || has_failed_) return false;
      poll_all();
    }
    return true;
  }

  void submit(net::Session& session, Order order) {
    const Result<> submitted = session.submit(std::move(order));
    if (!submitted) fail("an order was refused: " + submitted.error().message);
  }

  void compare_last_hashes() {
    for (std::size_t peer = 0; peer < peers.size(); ++peer) {
      const Simulation* theirs = peers[peer].session.simulation();
      if (theirs != nullptr && theirs->hash() == host.simulation()->hash()) continue;
      fail(name_of(peer) + " ended on another state than the host");
    }
  }

  void fail(const std::string& message) {
    if (std::exchange(has_failed_, true)) return;

    keep_replay();
    fail_test("tick " + std::to_string(host.status().tick) + ": " + message);
  }

  void keep_replay() { folder_.keep(host_replay); }

 private:
  static constexpr const char* host_replay = "host.replay";

  static std::string name_of(std::size_t peer) { return "peer " + std::to_string(peer); }

  [[nodiscard]] net::HostOptions host_options(const NetPlaytestOptions& options) const {
    return {.player = std::nullopt,
            .players = static_cast<std::uint32_t>(options.peers),
            .tick_rate = ticks_per_second,
            .recording = {.path = folder_.path() + "/" + host_replay},
            .guest_list = guest_list_};
  }

  void poll_all() {
    network.advance(poll_time);

    const Tick before = host.status().tick;
    poll("the host", host);
    if (has_worlds_ && host.status().tick != before) {
      const Result<> held = World::of(*host.simulation()).check_invariants();
      if (!held) fail(held.error().message);
    }

    for (std::size_t peer = 0; peer < peers.size(); ++peer) {
      poll(name_of(peer), peers[peer].session);
      let_bot_think(peers[peer]);
    }
  }

  void poll(const std::string& name, net::Session& session) {
    session.poll(network.now());

    const net::Status& status = session.status();
    if (status.error) fail(name + ": " + status.error->message);
    if (!status.reports.empty() && !allow_desyncs_) {
      fail(name + " went out of sync; `diff` explains " + status.reports.front());
    }
  }

  void let_bot_think(Peer& peer) {
    const net::Status& status = peer.session.status();
    if (!peer.bot || status.phase != net::Phase::Playing || status.tick == peer.thought_at) return;

    peer.thought_at = status.tick;
    for (Order& order : peer.bot->think(*peer.session.simulation())) {
      submit(peer.session, std::move(order));
    }
  }

  SharedGame game_;
  bool has_worlds_;
  bool allow_desyncs_;
  bool has_failed_ = false;
  EvidenceFolder folder_;
  net::GuestList guest_list_;

 public:
  // Last, so that the sessions close their files before the folder goes.
  net::FakeNetwork network;
  net::Session host;
  std::deque<Peer> peers;
};

NetPlaytest::NetPlaytest(const SharedGame& game, net::Opening opening,
                         const NetPlaytestOptions& options)
    : machines_{std::make_unique<Machines>(game, false, std::move(opening), options)} {}

NetPlaytest::NetPlaytest(const Rules& rules, net::Opening opening,
                         const NetPlaytestOptions& options)
    : machines_{std::make_unique<Machines>(rules, true, std::move(opening), options)} {}

NetPlaytest::NetPlaytest(const Playtest& setup, const NetPlaytestOptions& options)
    : NetPlaytest{setup.world().rules(), copy_of(setup.world(), options.peers), options} {}

NetPlaytest::~NetPlaytest() {
  if (test_has_failed()) machines_->keep_replay();
}

net::Session& NetPlaytest::host() {
  return machines_->host;
}

net::Session& NetPlaytest::peer(std::size_t number) {
  ISOTICK_ASSERT(number < machines_->peers.size(), "there is no peer " + std::to_string(number));
  return machines_->peers[number].session;
}

net::FakeNetwork& NetPlaytest::network() {
  return machines_->network;
}

std::size_t NetPlaytest::add_peer(net::Seat seat) {
  machines_->connect(std::move(seat));
  machines_->wait_for(net::Phase::Playing);
  return machines_->peers.size() - 1;
}

void NetPlaytest::add_bot(std::size_t peer) {
  const net::Session& session = this->peer(peer);
  std::unique_ptr<Bot> bot = session.game().make_bot(session.owner().value_or(Owner{}));

  if (!bot) return machines_->fail("this game has no bot");
  machines_->peers[peer].bot = std::move(bot);
}

void NetPlaytest::order(std::size_t peer, Order order) {
  machines_->submit(this->peer(peer), std::move(order));
}

void NetPlaytest::run(Tick ticks) {
  machines_->run_until([] { return false; }, ticks);
}

bool NetPlaytest::run_until(const std::function<bool()>& done, Tick most_ticks) {
  return machines_->run_until(done, most_ticks);
}

void NetPlaytest::finish() {
  for (Machines::Peer& peer : machines_->peers) peer.bot.reset();

  host().stop();
  machines_->wait_for(net::Phase::Ended);
  machines_->compare_last_hashes();
}

}  // namespace isotick::testkit
