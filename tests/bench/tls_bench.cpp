#include <atomic>
#include <ctime>
#include <deque>
#include <thread>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/asio/write.hpp>
#include <sys/resource.h>

#include <isotick/tcp/tcp.hpp>

#include "bench/comparison.hpp"
#include "support/toy_game.hpp"
#include "tcp/tls_transport.hpp"

namespace isotick::bench {
namespace {

namespace asio = boost::asio;

constexpr std::uint32_t crowd_size = 256;
constexpr std::uint32_t crowd_tick_rate = 60;
constexpr Tick crowd_ticks = 120;
constexpr std::size_t idle_frame_bytes = 36;

double thread_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

/// The other ends, all polled by one thread, in the same way for both servers.
class Crowd {
 public:
  explicit Crowd(const std::function<void()>& poll_all)
      : thread_{[this, poll_all] {
          for (; !is_done_; std::this_thread::sleep_for(std::chrono::milliseconds{10})) poll_all();
        }} {}

  ~Crowd() {
    is_done_ = true;
    thread_.join();
  }

 private:
  std::atomic<bool> is_done_ = false;
  std::thread thread_;
};

double seconds_of_our_host() {
  const toy::ToyGame game;
  tcp::Hosted hosted =
      *tcp::host(game, MatchSettings{},
                 {.player = std::nullopt, .players = crowd_size, .tick_rate = crowd_tick_rate});

  std::vector<net::Session> peers;
  while (peers.size() < crowd_size) peers.push_back(*tcp::join(game, hosted.invites.player));
  const Crowd crowd{[&] {
    for (net::Session& peer : peers) peer.poll(tcp::now());
  }};

  const auto run_to = [&host = hosted.session](Tick tick) {
    for (; host.status().tick < tick; host.poll(tcp::now())) host.wait(std::chrono::seconds{1});
    return thread_seconds();
  };
  const double start = run_to(crowd_tick_rate);
  return run_to(crowd_tick_rate + crowd_ticks) - start;
}

double seconds_of_a_bare_loop() {
  using asio::ip::tcp;
  const isotick::tcp::Certificate certificate = *isotick::tcp::make_certificate();
  asio::ssl::context context{asio::ssl::context::tls};
  ISOTICK_ASSERT(present_certificate(context.native_handle(), certificate), "no certificate");

  asio::io_context io{1};
  tcp::acceptor acceptor{io, {asio::ip::address_v4::loopback(), 0}};

  std::vector<std::unique_ptr<net::Transport>> peers;
  while (peers.size() < crowd_size) {
    peers.push_back(*isotick::tcp::dial({"127.0.0.1", acceptor.local_endpoint().port()},
                                        fingerprint_of(certificate)));
    peers.back()->connect();
  }
  const Crowd crowd{[&] {
    for (const auto& peer : peers) peer->poll();
  }};

  std::deque<asio::ssl::stream<tcp::socket>> streams;
  while (streams.size() < crowd_size) {
    streams.emplace_back(acceptor.accept(), context).next_layer().set_option(tcp::no_delay{true});
    streams.back().async_handshake(asio::ssl::stream_base::server, [](auto /*error*/) {});
  }
  io.run();

  const Bytes frame(idle_frame_bytes);
  const double start = thread_seconds();
  auto next = std::chrono::steady_clock::now();

  for (Tick tick = 0; tick < crowd_ticks; ++tick) {
    for (auto& stream : streams) {
      asio::async_write(stream, asio::buffer(frame), [](auto error, std::size_t /*size*/) {
        ISOTICK_ASSERT(!error, error.message());
      });
    }
    io.restart();
    io.run();
    std::this_thread::sleep_until(next += net::Time{std::chrono::seconds{1}} / crowd_tick_rate);
  }
  return thread_seconds() - start;
}

void host_cpu_for_a_crowd(benchmark::State& state) {
  // Each peer here has several descriptors of its own.
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);

  report({"the host's CPU for 256 peers at 60 ticks a second", "a bare Asio TLS loop",
          1 / times_faster(state, seconds_of_our_host, seconds_of_a_bare_loop), "times as much",
          at_most(1.5)});
}
BENCHMARK(host_cpu_for_a_crowd)->Iterations(3)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace isotick::bench
