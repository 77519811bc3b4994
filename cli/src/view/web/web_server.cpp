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
  bool is_closing = false;
};

using Link = std::shared_ptr<Connection>;

/// All that a closing frame has room for.
constexpr std::size_t max_reason_bytes = 123;

std::string past_limit(std::size_t limit, const char* what) {
  return "This is past the limit of " + std::to_string(limit) + " " + what + ".";
}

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

  void close(TabId tab, std::string reason) override {
    asio::post(io_, [this, tab, why = std::move(reason)] {
      const auto found = links_.find(tab);
      if (found != links_.end()) send_away(found->second, why);
    });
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
    http::async_read(
        link->stream.next_layer(), link->input, link->request,
        [this, link](ErrorCode error, std::size_t /*bytes*/) { respond(link, error); });
  }

  void respond(const Link& link, ErrorCode error) {
    static const std::string too_long = past_limit(max_request_bytes, "bytes in a request's head");
    if (error == http::error::header_limit) return write_response(link, {431, {}, too_long});
    if (error || !links_.contains(link->id)) return drop(link->id);

    const WebResponse response = answer_(summarise(link->request.get()));
    if (response.status == WebResponse::open_socket) return open_socket(link);
    write_response(link, response);
  }

  void write_response(const Link& link, const WebResponse& response) {
    link->response.result(response.status);
    for (const auto& [name, value] : response.headers) link->response.set(name, value);
    link->response.keep_alive(false);
    link->response.body() = response.body;
    link->response.prepare_payload();
    http::async_write(link->stream.next_layer(), link->response,
                      then(link, [this, link] { drop(link->id); }));
  }

  // A page cannot read why a socket was refused, so one too many is opened and then closed.
  void open_socket(const Link& link) {
    link->is_tab = std::cmp_less(std::count_if(links_.begin(), links_.end(), holds_tab), max_tabs);
    link->stream.auto_fragment(false);
    link->stream.async_accept(link->request.get(), then(link, [this, link] { greet(link); }));
  }

  void greet(const Link& link) {
    if (!link->is_tab) return send_away(link, past_limit(max_tabs, "tabs"));

    report({TabEvent::Kind::Opened, link->id});
    link->input.clear();
    read_more(link);
  }

  void read_more(const Link& link) {
    link->stream.async_read_some(link->input, max_message_bytes + 1,
                                 then(link, [this, link] { pass_on(link); }));
  }

  void pass_on(const Link& link) {
    if (link->is_closing) return;
    if (link->input.size() > max_message_bytes) {
      return send_away(link, past_limit(max_message_bytes, "bytes in a message"));
    }
    if (!link->stream.is_message_done()) return read_more(link);

    std::string text{static_cast<const char*>(link->input.data().data()), link->input.size()};
    link->input.clear();

    const std::size_t unread = report({TabEvent::Kind::Spoke, link->id, std::move(text)});
    if (unread <= max_unread_messages) return read_more(link);
    send_away(link, past_limit(max_unread_messages, "unread messages"));
  }

  // It is a tab no longer, so if it never answers it goes as any idle connection does.
  void send_away(const Link& link, const std::string& reason) {
    if (std::exchange(link->is_closing, true)) return;
    if (std::exchange(link->is_tab, false)) report({TabEvent::Kind::Closed, link->id});

    const std::string start = reason.substr(0, max_reason_bytes);
    link->stream.async_close({websocket::close_code::policy_error, start},
                             then(link, [this, link] { drop(link->id); }));
  }

  void write_message(const Link& link, std::string text) {
    if (link->is_closing) return;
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
