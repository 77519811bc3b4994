#include "tcp/tls_transport.hpp"

#include <array>
#include <deque>
#include <unordered_map>
#include <utility>

#include <boost/asio/connect.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/host_name.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/ssl/context.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/write.hpp>

namespace isotick::tcp {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;
using net::Link;
using net::LinkEvent;
using SteadyClock = std::chrono::steady_clock;
using TcpSocket = asio::basic_stream_socket<tcp, asio::io_context::executor_type>;

// These bound the work of one poll, whatever the other side does.
constexpr std::size_t max_read_between_polls = std::size_t{512} * 1024;
constexpr std::size_t max_accepts_between_polls = 16;
constexpr std::size_t max_handlers_in_a_poll = 4096;

constexpr std::size_t max_closing_streams = 128;
constexpr std::chrono::seconds closing_time{2};

struct Stream {
  Stream(Link its_link, TcpSocket socket, asio::ssl::context& context)
      : link{its_link}, tls{std::move(socket), context} {}

  Link link;
  asio::ssl::stream<TcpSocket> tls;
  bool secured = false;
  bool closed = false;  ///< It has no more events.

  std::array<std::uint8_t, 16384> read_buffer{};
  std::uint64_t last_read_poll = 0;
  std::size_t read_since_poll = 0;

  Bytes writing;  ///< Writes must not overlap, so the rest waits.
  Bytes waiting;
};

using SharedStream = std::shared_ptr<Stream>;

/// All socket work happens inside the caller's own calls. The threads are for `offload`.
class TlsTransport final : public net::Transport {
 public:
  Result<tcp::endpoint> listen(const Address& address, const Certificate& certificate) {
    ISOTICK_TRY(present_certificate(context_.native_handle(), certificate));

    const tcp::endpoint endpoint = *resolver_.resolve(address.host, std::to_string(address.port));
    acceptor_ = tcp::acceptor{io_, endpoint};
    accept();
    return acceptor_.local_endpoint();
  }

  void aim_at(const Address& address, const Fingerprint& fingerprint) {
    host_ = address;
    fingerprint_ = fingerprint;
    pin_certificate(context_.native_handle(), fingerprint_);
  }

  Link connect() override {
    const SharedStream stream = add(TcpSocket{io_});
    const auto connected = [this, stream](const error_code& error, const tcp::endpoint& /*to*/) {
      if (error) return lose(*stream, error);
      shake_hands(stream, asio::ssl::stream_base::client);
    };

    resolver_.async_resolve(
        host_.host, std::to_string(host_.port),
        [this, stream, connected](const error_code& error, const tcp::resolver::results_type& to) {
          if (error || stream->closed) return lose(*stream, error);
          asio::async_connect(stream->tls.next_layer(), to, connected);
        });
    return stream->link;
  }

  void send(Link link, ByteView bytes) override {
    const auto found = streams_.find(link);
    if (found == streams_.end()) return;

    Bytes& waiting = found->second->waiting;
    waiting.insert(waiting.end(), bytes.begin(), bytes.end());
    write(found->second);
  }

  [[nodiscard]] std::size_t queued(Link link) const override {
    const auto found = streams_.find(link);
    if (found == streams_.end()) return 0;
    return found->second->writing.size() + found->second->waiting.size();
  }

  // Closing a socket with unread input resets it, which can lose our last words. So the stream
  // reads on for a while, until the other side closes.
  void close(Link link) override {
    std::erase_if(events_, [link](const LinkEvent& event) { return event.link == link; });
    const auto node = streams_.extract(link);
    if (node.empty()) return;

    const SharedStream& stream = node.mapped();
    stream->closed = true;
    if (!stream->secured) return close_socket(*stream);

    closing_.emplace_back(SteadyClock::now() + closing_time, stream);
    write(stream);
  }

  std::vector<LinkEvent> poll() override {
    for (std::size_t count = 0; count < max_handlers_in_a_poll; ++count) {
      if (io_.poll_one() == 0) break;
    }

    ++polls_;
    accepts_since_poll_ = 0;
    for (const auto& resume : std::exchange(held_back_, {})) resume();

    while (!closing_.empty() &&
           (closing_.size() > max_closing_streams || closing_.front().first < SteadyClock::now())) {
      if (const SharedStream stream = closing_.front().second.lock()) close_socket(*stream);
      closing_.pop_front();
    }
    return std::exchange(events_, {});
  }

  void wait(net::Time longest) override {
    const auto deadline = SteadyClock::now() + longest;
    while (events_.empty()) {
      if (io_.run_one_until(deadline) == 0) return;
    }
  }

  void offload(const std::function<void()>& work) override { asio::post(worker_, work); }

 private:
  SharedStream add(TcpSocket socket) {
    const Link link{++last_link_};
    return streams_[link] = std::make_shared<Stream>(link, std::move(socket), context_);
  }

  void accept() {
    acceptor_.async_accept(io_, [this](const error_code& error, TcpSocket socket) {
      if (!error) {
        const SharedStream stream = add(std::move(socket));
        events_.push_back({.kind = LinkEvent::Kind::Accepted, .link = stream->link});
        shake_hands(stream, asio::ssl::stream_base::server);
      }

      if (!error && ++accepts_since_poll_ < max_accepts_between_polls) return accept();
      held_back_.emplace_back([this] { accept(); });
    });
  }

  void shake_hands(const SharedStream& stream, asio::ssl::stream_base::handshake_type side) {
    error_code ignored;
    stream->tls.next_layer().set_option(tcp::no_delay{true}, ignored);

    stream->tls.async_handshake(side, [this, stream](const error_code& error) {
      if (error) return lose(*stream, error);

      stream->secured = true;
      read(stream);
      write(stream);
    });
  }

  void read(const SharedStream& stream) {
    const auto done = [this, stream](const error_code& error, std::size_t size) {
      if (error) return lose(*stream, error);

      const std::uint8_t* bytes = stream->read_buffer.data();
      if (!stream->closed) events_.push_back({.link = stream->link, .bytes{bytes, bytes + size}});

      if (std::exchange(stream->last_read_poll, polls_) != polls_) stream->read_since_poll = 0;
      stream->read_since_poll += size;
      if (stream->read_since_poll < max_read_between_polls) return read(stream);
      held_back_.emplace_back([this, stream] { read(stream); });
    };
    stream->tls.async_read_some(asio::buffer(stream->read_buffer), done);
  }

  void write(const SharedStream& stream) {
    if (!stream->secured || !stream->writing.empty()) return;

    if (stream->waiting.empty()) {
      error_code ignored;
      if (stream->closed) stream->tls.next_layer().shutdown(TcpSocket::shutdown_send, ignored);
      return;
    }

    // A failed write is left for the reader to report, once it has read all that did arrive.
    const auto done = [this, stream](const error_code& error, std::size_t /*size*/) {
      if (error) return;
      stream->writing.clear();
      write(stream);
    };
    std::swap(stream->writing, stream->waiting);
    asio::async_write(stream->tls, asio::buffer(stream->writing), done);
  }

  void lose(Stream& stream, const error_code& error) {
    close_socket(stream);
    if (std::exchange(stream.closed, true)) return;

    events_.push_back(
        {.kind = LinkEvent::Kind::Lost, .link = stream.link, .error = explain(stream, error)});
    streams_.erase(stream.link);
  }

  [[nodiscard]] Error explain(Stream& stream, const error_code& error) const {
    const bool ended = error == asio::error::eof || error == asio::ssl::error::stream_truncated;
    Error reason{ended ? "the other side closed the link" : error.message(), Fault::Io};

    if (saw_wrong_certificate(stream.tls.native_handle())) {
      reason = {"this host's certificate is not the one in the invite; ask for a new invite"};
    }
    return acceptor_.is_open() ? reason : reason.at(to_string(host_));
  }

  static void close_socket(Stream& stream) {
    error_code ignored;
    stream.tls.next_layer().close(ignored);
  }

  Address host_;
  Fingerprint fingerprint_{};

  asio::ssl::context context_{asio::ssl::context::tls};
  asio::io_context io_{1};
  asio::executor_work_guard<asio::io_context::executor_type> keep_waiting_{io_.get_executor()};
  tcp::resolver resolver_{io_};
  tcp::acceptor acceptor_{io_};

  std::unordered_map<Link, SharedStream> streams_;
  std::deque<std::pair<SteadyClock::time_point, std::weak_ptr<Stream>>> closing_;
  std::vector<std::function<void()>> held_back_;
  std::vector<LinkEvent> events_;

  std::uint64_t last_link_ = 0;
  std::uint64_t polls_ = 0;
  std::size_t accepts_since_poll_ = 0;

  asio::thread_pool worker_{2};
};

}  // namespace

Result<Listener> listen_on(const Address& address, const Certificate& certificate) try {
  auto transport = std::make_unique<TlsTransport>();
  const Result<tcp::endpoint> endpoint = transport->listen(address, certificate);
  if (!endpoint) return endpoint.error();

  const Address bound{address.host, endpoint->port()};
  const bool everywhere = endpoint->address().is_unspecified();
  const Address reachable{everywhere ? asio::ip::host_name() : bound.host, bound.port};
  return Listener{std::move(transport), bound, reachable};
} catch (const boost::system::system_error& error) {
  return Error{"cannot listen on " + to_string(address) + ": " + error.code().message(), Fault::Io};
}

Result<std::unique_ptr<net::Transport>> dial(const Address& address,
                                             const Fingerprint& fingerprint) try {
  auto transport = std::make_unique<TlsTransport>();
  transport->aim_at(address, fingerprint);
  return std::unique_ptr<net::Transport>{std::move(transport)};
} catch (const boost::system::system_error& error) {
  return Error{"cannot start networking: " + error.code().message(), Fault::Io};
}

}  // namespace isotick::tcp
