#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include <isotick/net/fake_network.hpp>
#include <isotick/net/session.hpp>
#include <isotick/testkit/playtest.hpp>

namespace isotick::testkit {

struct NetPlaytestOptions {
  std::size_t peers = 2;   ///< That are there from the start.
  std::uint64_t seed = 0;  ///< Of the network's jitter and splitting.
  net::NetworkConditions conditions{.delay = std::chrono::milliseconds{30},
                                    .jitter = std::chrono::milliseconds{20},
                                    .split = true};

  bool allow_desyncs = false;  ///< For a test that plants one.

  /// Where a failing test leaves its replay. By default, the system's temporary folder.
  std::string replay_folder;
};

/// A headless host and its peers in one process. They speak the real protocol over a fake network,
/// on a clock that moves only while the test runs them.
///
/// A desync fails the test, and so does a session that ends in an error. Under `Rules`, so does an
/// invariant that breaks on the host. No further tick runs after that.
class NetPlaytest {
 public:
  /// Each returns once the first peers are playing.
  NetPlaytest(const SharedGame& game, net::Opening opening, const NetPlaytestOptions& options = {});
  NetPlaytest(const Rules& rules, net::Opening opening, const NetPlaytestOptions& options = {});

  /// From a copy of the world that a `Playtest` has set up, with a slot for each peer.
  explicit NetPlaytest(const Playtest& setup, const NetPlaytestOptions& options = {});

  NetPlaytest(const NetPlaytest&) = delete;
  NetPlaytest& operator=(const NetPlaytest&) = delete;

  /// If the test has failed, leaves the host's replay and any desync reports, and prints where.
  ~NetPlaytest();

  /// Their `on_tick` callbacks are the test's own to set.
  [[nodiscard]] net::Session& host();
  [[nodiscard]] net::Session& peer(std::size_t number);

  /// For cutting or stalling a peer's link, by its number.
  [[nodiscard]] net::FakeNetwork& network();

  /// Has another peer join, and gives its number once it is playing.
  std::size_t add_peer(net::Seat seat = {});

  /// Has the game's bot play on a peer.
  void add_bot(std::size_t peer);

  /// Fails the test if the peer's session refuses it.
  void order(std::size_t peer, Order order);

  template <detail::HasFields T>
  void order(std::size_t peer, const T& command) {
    order(peer, host().game().order(command));
  }

  /// Lets as much time pass as that many ticks take. Peers run a few ticks behind the host.
  void run(Tick ticks = 1);

  /// False if `done` still says no after the time of `most_ticks`.
  [[nodiscard]] bool run_until(const std::function<bool()>& done, Tick most_ticks = 5000);

  /// Ends the match. Fails the test unless every peer ends on the host's last hash.
  void finish();

 private:
  class Machines;

  std::unique_ptr<Machines> machines_;
};

}  // namespace isotick::testkit
