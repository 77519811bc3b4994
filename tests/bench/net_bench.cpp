#include <algorithm>
#include <atomic>
#include <thread>

#include <isotick/colony/colony.hpp>
#include <isotick/colony/scenario.hpp>
#include <isotick/core/rng.hpp>
#include <isotick/tcp/tcp.hpp>

#include "bench/comparison.hpp"
#include "support/fake_match.hpp"
#include "support/toy_game.hpp"

namespace isotick::bench {
namespace {

using namespace std::chrono_literals;

constexpr net::Time usual_tick = 50ms;

Scenario idle_colony(const Rules& rules) {
  return *colony::parse_scenario(rules,
                                 "[terrain]\nsize = [256, 256, 32]\n[[worker]]\ncount = 1000\n");
}

void idle_tick_on_the_wire(benchmark::State& state) {
  const Rules rules = colony::rules();
  toy::FakeMatch match{rules};
  match.open(idle_colony(rules));
  match.join();
  match.run(2s);

  const std::uint64_t bytes_before = match.host->links()[0].bytes_sent;
  const Tick tick_before = match.host.tick();
  while (state.KeepRunning()) match.run(60s);

  const auto bytes = static_cast<double>(match.host->links()[0].bytes_sent - bytes_before);
  report({"an idle tick on the wire, pings included", "",
          bytes / static_cast<double>(match.host.tick() - tick_before), "bytes", at_most(40)});
}
BENCHMARK(idle_tick_on_the_wire)->Iterations(1)->Unit(benchmark::kMillisecond);

void from_submit_to_applied(benchmark::State& state) {
  constexpr net::NetworkConditions conditions{.delay = 40ms, .jitter = 20ms, .split = true};
  constexpr net::Time mean_round_trip = 2 * conditions.delay + conditions.jitter;

  toy::FakeMatch match{toy::ToyGame{}, 1, conditions};
  match.poll_interval = 1ms;
  match.open(MatchSettings{});
  toy::Machine& peer = match.join();
  match.run(1s);

  Rng rng{1};
  std::vector<net::Time> delays;
  while (state.KeepRunning()) {
    match.run(rng.below(100) * 1ms);
    const net::Time start = match.network.now();
    ISOTICK_ASSERT(peer->submit(toy::Add{1}), "the order was refused");
    ISOTICK_ASSERT(match.run_until([&] { return peer->in_flight().empty(); }), "it never applied");
    delays.push_back(match.network.now() - start);
  }

  std::sort(delays.begin(), delays.end());
  const std::chrono::duration<double> over = delays[delays.size() * 99 / 100] - mean_round_trip;
  report({"from submit to applied, 99th percentile", "the round trip, 80 to 120 ms",
          over / usual_tick, "ticks more", at_most(2)});
}
BENCHMARK(from_submit_to_applied)->Iterations(2000);

/// The work of both ends, from the first word to the first tick played.
double seconds_to_join(toy::FakeMatch& match) {
  // Long enough that the last joiner's keyframe is not shared.
  match.run(6s);

  const double seconds = seconds_of([&] {
    toy::Machine& peer = match.join();
    ISOTICK_ASSERT(match.run_until([&] { return !peer.ticks.empty(); }), "the join failed");
  });
  match.peers.clear();
  return seconds;
}

void open_without_players(toy::FakeMatch& match, net::Opening opening) {
  match.options.players = 0;
  match.poll_interval = usual_tick;
  match.journal = *replay::temporary_file();
  match.open(std::move(opening));
}

// A busy world grows as goods pile up. So the late join is set beside two early ones: to the world
// as it has become, with no history behind it, and to the world as it began.
void joining_late(benchmark::State& state) {
  const Rules rules = colony::rules();
  const auto busy_colony = [&] {
    return *colony::parse_scenario(
        rules, "[terrain]\nsize = [512, 512, 24]\n[[worker]]\ncount = 1000\n[[bot]]\n");
  };
  const auto join_a_young_match = [&](net::Opening opening) {
    toy::FakeMatch young{rules};
    open_without_players(young, std::move(opening));
    return seconds_to_join(young);
  };

  toy::FakeMatch old{rules};
  open_without_players(old, busy_colony());
  old.run(100'000 * usual_tick);

  const std::string save = old.folder.path("save");
  ISOTICK_ASSERT(old.host->save(save), "the match was not saved");

  const double ratio = times_faster(
      state,
      [&] { return join_a_young_match(net::Resume{.path = save, .scenario = busy_colony()}); },
      [&] { return seconds_to_join(old); });
  report({"joining 1,000 busy workers at tick 100,000",
          "the same world, about 100 ticks after it is hosted from a save", ratio, "times as long",
          at_most(1.5)});
  report({"the same join, to a world that has grown", "the match near its own tick 100",
          seconds_to_join(old) / join_a_young_match(busy_colony()), "times as long", at_most(1.5)});
}
BENCHMARK(joining_late)->Iterations(5)->Unit(benchmark::kMillisecond);

void join_and_play_a_little(const Rules& rules, const std::string& invite) {
  net::Session peer = *tcp::join(rules, invite);
  int ticks = 0;
  peer.callbacks().on_tick = [&](const Simulation& /*simulation*/, Tick /*tick*/) { ++ticks; };

  for (; ticks < 20; peer.wait(usual_tick)) {
    peer.poll(tcp::now());
    ISOTICK_ASSERT(!peer.ended(), "the join failed");
  }
}

void gap_while_a_peer_joins(benchmark::State& state) {
  const Rules rules = colony::rules();
  tcp::Hosted hosted =
      *tcp::host(rules, *rules.read_scenario(ISOTICK_SOURCE_DIR "/tests/bench/colony-10k.toml"),
                 {.player = std::nullopt, .players = 0});
  net::Session& host = hosted.session;

  // A frame goes out as soon as its callback returns.
  net::Time frame_time{};
  host.callbacks().on_tick = [&](const Simulation& /*simulation*/, Tick /*tick*/) {
    frame_time = tcp::now();
  };

  const auto run_one_tick = [&] {
    const Tick before = host.status().tick;
    for (host.poll(tcp::now()); host.status().tick == before; host.poll(tcp::now())) {
      host.wait(usual_tick);
    }
    return frame_time;
  };

  // The bots first find work for everyone.
  host.set_speed(10'000);
  while (host.status().tick < 400) run_one_tick();
  host.set_speed(100);

  net::Time longest{};
  while (state.KeepRunning()) {
    for (int tick = 0; tick < 10; ++tick) run_one_tick();
    net::Time last = run_one_tick();

    std::atomic<bool> joined = false;
    std::thread joiner{[&] {
      join_and_play_a_little(rules, hosted.invites.player);
      joined = true;
    }};

    while (!joined) {
      const net::Time now = run_one_tick();
      longest = std::max(longest, now - std::exchange(last, now));
    }
    joiner.join();
  }

  report({"the longest gap between frames while a peer joins 10,000 workers",
          "the tick interval at 20 a second", std::chrono::duration<double>{longest} / usual_tick,
          "times as long", at_most(1.5)});
}
BENCHMARK(gap_while_a_peer_joins)->Iterations(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace isotick::bench
