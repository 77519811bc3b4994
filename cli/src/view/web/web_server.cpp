// The only file that includes Beast, which is slow to compile. Policy belongs elsewhere.

#include "view/web/web_server.hpp"

#include <algorithm>
#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket/stream.hpp>

namespace isotick::cli::view {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
namespace websocket = boost::beast::websocket;

using Tcp = asio::ip::tcp;
using ErrorCode = boost::system::error_code;

struct Connection {
  Connection(TabId its_id, Tcp::socket socket) : id{its_id}, stream{std::move(socket)} {}

  TabId id;
  websocket::stream<Tcp::socket, false> stream;
  boost::beast::flat_buffer input;
  http::request_parser<http::empty_body> request;
  http::response<http::string_body> response;
  std::string output;  ///< Empty unless it is being written.
  bool is_tab = false;
};

using Link = std::shared_ptr<Connection>;

WebRequest summarise(const http::request<http::empty_body>& request) {
  WebRequest summary{.method = std::string{request.method_string()},
                     .target = std::string{request.target()},
                     .host = std::string{request[http::field::host]},
                     .wants_socket = websocket::is_upgrade(request)};
  if (request.count(http::field::origin) > 0) {
    summary.origin = std::string{request[http::field::origin]};
  }
  return summary;
}

class BeastServer final : public WebServer {
 public:
  /// Throws if it cannot listen.
  BeastServer(const std::string& host, std::uint16_t port, Answer answer)
      : answer_{std::move(answer)},
        acceptor_{io_, Tcp::resolver{io_}.resolve(host, std::to_string(port)).begin()->endpoint()},
        port_{acceptor_.local_endpoint().port()} {
    accept();
    thread_ = std::thread{[this] { io_.run(); }};
  }

  ~BeastServer() override {
    io_.stop();
    thread_.join();
  }

  [[nodiscard]] std::uint16_t port() const override { return port_; }

  std::vector<TabEvent> take_events(std::chrono::microseconds longest) override {
    std::unique_lock lock{mutex_};
    if (longest.count() > 0) arrived_.wait_for(lock, longest, [&] { return !events_.empty(); });
    unread_.clear();
    return std::exchange(events_, {});
  }

  void send(TabId tab, std::string text) override {
    asio::post(io_, [this, tab, message = std::move(text)]() mutable {
      const auto found = links_.find(tab);
      if (found != links_.end()) write_message(found->second, std::move(message));
    });
  }

  void close(TabId tab) override {
    asio::post(io_, [this, tab] { drop(tab); });
  }

 private:
  /// A completion handler that drops the link on an error, and otherwise goes on.
  auto then(const Link& link, std::function<void()> next) {
    return [this, link, go_on = std::move(next)](ErrorCode error, auto... /*bytes*/) {
      error || !links_.contains(link->id) ? drop(link->id) : go_on();
    };
  }

  void accept() {
    acceptor_.async_accept([this](ErrorCode error, Tcp::socket socket) {
      if (!error) {
        admit(std::move(socket));
        accept();
        return;
      }
      // With no file descriptor left, trying again at once would spin.
      pause_.expires_after(std::chrono::milliseconds{100});
      pause_.async_wait([this](ErrorCode /*cancelled*/) { accept(); });
    });
  }

  void admit(Tcp::socket socket) {
    if (links_.size() >= max_connections) {
      drop(std::find_if_not(links_.begin(), links_.end(), holds_tab)->first);
    }

    ErrorCode ignored;
    socket.set_option(Tcp::no_delay{true}, ignored);
    const Link link = std::make_shared<Connection>(TabId{++admitted_}, std::move(socket));
    links_[link->id] = link;

    link->request.header_limit(max_request_bytes);
    http::async_read(link->stream.next_layer(), link->input, link->request,
                     then(link, [this, link] { respond(link); }));
  }

  void respond(const Link& link) {
    WebResponse response = answer_(summarise(link->request.get()));
    if (response.status == WebResponse::open_socket) {
      const auto tabs = std::count_if(links_.begin(), links_.end(), holds_tab);
      if (std::cmp_less(tabs, max_tabs)) return open_socket(link);
      response = {.status = 503, .body = "Too many tabs are open.\n"};
    }

    link->response.result(response.status);
    for (const auto& [name, value] : response.headers) link->response.set(name, value);
    link->response.keep_alive(false);
    link->response.body() = response.body;
    link->response.prepare_payload();
    http::async_write(link->stream.next_layer(), link->response,
                      then(link, [this, link] { drop(link->id); }));
  }

  void open_socket(const Link& link) {
    link->is_tab = true;
    link->stream.read_message_max(max_message_bytes);
    link->stream.auto_fragment(false);
    link->stream.async_accept(link->request.get(), then(link, [this, link] {
                                report({TabEvent::Kind::Opened, link->id});
                                read_message(link);
                              }));
  }

  void read_message(const Link& link) {
    link->input.clear();
    link->stream.async_read(link->input, then(link, [this, link] { pass_on(link); }));
  }

  void pass_on(const Link& link) {
    std::string text{static_cast<const char*>(link->input.data().data()), link->input.size()};
    const std::size_t unread = report({TabEvent::Kind::Spoke, link->id, std::move(text)});
    unread > max_unread_messages ? drop(link->id) : read_message(link);
  }

  void write_message(const Link& link, std::string text) {
    if (!link->output.empty()) return drop(link->id);

    link->output = std::move(text);
    link->stream.async_write(asio::buffer(link->output),
                             then(link, [link] { link->output.clear(); }));
  }

  void drop(TabId id) {
    const auto node = links_.extract(id);
    if (!node) return;

    ErrorCode ignored;
    node.mapped()->stream.next_layer().close(ignored);
    if (node.mapped()->is_tab) report({TabEvent::Kind::Closed, id});
  }

  /// Gives the count of that tab's events that have not been taken.
  std::size_t report(TabEvent event) {
    const std::lock_guard lock{mutex_};
    events_.push_back(std::move(event));
    arrived_.notify_one();
    return ++unread_[events_.back().tab];
  }

  static bool holds_tab(const std::pair<const TabId, Link>& entry) { return entry.second->is_tab; }

  Answer answer_;
  asio::io_context io_{1};
  Tcp::acceptor acceptor_;
  asio::steady_timer pause_{io_};
  std::uint16_t port_;
  std::map<TabId, Link> links_;  // Oldest first.
  std::uint64_t admitted_ = 0;

  std::mutex mutex_;
  std::condition_variable arrived_;
  std::vector<TabEvent> events_;
  std::map<TabId, std::size_t> unread_;

  std::thread thread_;
};

}  // namespace

Result<std::unique_ptr<WebServer>> WebServer::listen(const std::string& host, std::uint16_t port,
                                                     Answer answer) try {
  return std::unique_ptr<WebServer>{std::make_unique<BeastServer>(host, port, std::move(answer))};
} catch (const boost::system::system_error& failure) {
  return Error{failure.code().message(), Fault::Io};
}

}  // namespace isotick::cli::view
