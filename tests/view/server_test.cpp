#include <deque>

#include <gmock/gmock.h>

#include <isotick/core/text.hpp>

#include "support/toy_match.hpp"
#include "view/loopback_client.hpp"
#include "view/viewer.hpp"

namespace isotick::cli::view {
namespace {

using test::LoopbackClient;
using test::upgrade_headers;
using testing::HasSubstr;
using testing::StartsWith;

class Server : public testing::Test {
 protected:
  [[nodiscard]] std::string get(const std::string& path, const std::string& as_host) const {
    return "GET " + path + " HTTP/1.1\r\nHost: " + as_host + "\r\n";
  }

  [[nodiscard]] std::string socket_request(const std::string& origin) const {
    return get(folder + "socket", host) + upgrade_headers + origin;
  }

  [[nodiscard]] std::string status_of(const std::string& request) const {
    const std::string head = LoopbackClient{port}.ask(request);
    return head.empty() ? "hung up" : head.substr(9, 3);
  }

  LoopbackClient& open_tab() {
    LoopbackClient& tab = clients.emplace_back(port);
    EXPECT_THAT(tab.ask(socket_request(own_origin)), StartsWith("HTTP/1.1 101"));
    return tab;
  }

  bool serve_until(const std::function<bool()>& is_done) {
    return test::work_until([this] { viewer.serve(*source); }, is_done);
  }

  std::string next_update(LoopbackClient& tab) {
    std::optional<std::string> update;
    serve_until([&] { return (update = tab.hear()) || tab.is_closed(); });
    return update.value_or("");
  }

  bool gets_closed(LoopbackClient& tab) {
    return serve_until([&] { return tab.hear(), tab.is_closed(); });
  }

  /// The frame that closes a tab.
  std::string last_words(LoopbackClient& tab) {
    std::string frame;
    serve_until([&] { return frame = tab.hear().value_or(""), tab.is_closed(); });
    return frame;
  }

  toy::ToyGame game;
  std::unique_ptr<Source> source = *replay_source(game, toy::ToyMatch{game}.play_to(200).finish());
  Viewer viewer = *Viewer::listen({"127.0.0.1", 0});

  std::string folder = viewer.url().substr(viewer.url().find('/', 7));
  std::string host = viewer.url().substr(7, viewer.url().find('/', 7) - 7);
  std::string own_origin = "Origin: http://" + host + "\r\n";
  std::uint16_t port = tcp::parse_address(host)->port;
  std::deque<LoopbackClient> clients;
};

TEST_F(Server, ServesThePageFromTheProgramUnderAStrictPolicy) {
  LoopbackClient client{port};
  const std::string head = client.ask(get(folder, host));
  EXPECT_THAT(head, StartsWith("HTTP/1.1 200"));
  EXPECT_THAT(head, HasSubstr("default-src 'self'"));
  EXPECT_EQ(client.read_to_end(),
            *read_text_file(ISOTICK_SOURCE_DIR "/cli/src/view/page/index.html", 1 << 20));

  EXPECT_THAT(LoopbackClient{port}.ask(get(folder + "main.js", host)),
              HasSubstr("text/javascript"));
  EXPECT_EQ(status_of(get(folder + "../view.cpp", host)), "404");
  EXPECT_EQ(status_of("PUT" + get(folder, host).substr(3)), "405");
}

TEST_F(Server, NeedsItsOwnRandomToken) {
  const std::string other = Viewer::listen({"127.0.0.1", 0})->url();
  EXPECT_EQ(folder.size(), 34U);

  for (const std::string& path :
       {std::string{"/"}, other.substr(other.find('/', 7)), folder.substr(0, 32) + "/"}) {
    EXPECT_EQ(status_of(get(path, host)), "403") << path;
    std::string upgrade = get(path + "socket", host);
    EXPECT_EQ(status_of(upgrade.append(upgrade_headers).append(own_origin)), "403") << path;
  }
}

TEST_F(Server, ChecksTheHostHeader) {
  for (const char* name : {"localhost:8000", "LOCALHOST", "[::1]:8000"}) {
    EXPECT_EQ(status_of(get(folder, name)), "200") << name;
  }
  for (const char* name :
       {"other.invalid", "127.0.0.1.other.invalid", "localhost.invalid:80", ""}) {
    EXPECT_EQ(status_of(get(folder, name)), "403") << name;
  }
}

TEST_F(Server, ChecksTheOriginHeader) {
  EXPECT_EQ(status_of(socket_request(own_origin)), "101");
  EXPECT_EQ(status_of(socket_request("")), "403");

  for (const std::string origin : {"http://other.invalid", "null", "http://127.0.0.1:1"}) {
    EXPECT_EQ(status_of(socket_request("Origin: " + origin + "\r\n")), "403") << origin;
    EXPECT_EQ(status_of(get(folder, host) + "Origin: " + origin + "\r\n"), "403") << origin;
  }
}

TEST_F(Server, SaysWhenItsPortIsTaken) {
  const Result<Viewer> second = Viewer::listen({"127.0.0.1", port});
  EXPECT_THAT(toy::error_of(second), StartsWith("cannot listen on " + host));
}

TEST_F(Server, RefusesARequestPastItsBound) {
  LoopbackClient client{port};
  const std::string padding = "Padding: " + std::string(max_request_bytes, 'a') + "\r\n";
  EXPECT_THAT(client.ask(get(folder, host) + padding), StartsWith("HTTP/1.1 431"));
  EXPECT_THAT(client.read_to_end(), HasSubstr("limit of 16384 bytes"));
  EXPECT_EQ(status_of(get(folder, host)), "200");
}

TEST_F(Server, IdleConnectionsLockNobodyOutAndCloseNoTab) {
  LoopbackClient& tab = open_tab();
  for (std::size_t i = 0; i < max_connections; ++i) clients.emplace_back(port);

  EXPECT_EQ(status_of(get(folder, host)), "200");
  EXPECT_TRUE(gets_closed(clients[1]));
  EXPECT_THAT(next_update(tab), HasSubstr("\"clock\""));
}

TEST_F(Server, BoundsTheTabs) {
  for (std::size_t i = 0; i < max_tabs; ++i) open_tab();
  EXPECT_THAT(last_words(open_tab()), HasSubstr("limit of 16 tabs"));
}

TEST_F(Server, ClosesATabThatTalksNonsense) {
  for (const std::string& text : std::vector<std::string>{
           "hello", R"({"dance":{}})", R"({"steer":{"tick":-1}})", R"({"steer":{"speed":0.5}})",
           R"({"watch":{"most":[99999,0,0]}})"}) {
    LoopbackClient& tab = open_tab();
    tab.say(text);
    EXPECT_TRUE(gets_closed(tab)) << text;
  }
  EXPECT_THAT(next_update(open_tab()), HasSubstr("\"tick\":0"));
}

TEST_F(Server, TellsATabWhichLimitItsMessageIsPast) {
  const auto answer_to = [this](const std::string& text) {
    LoopbackClient& tab = open_tab();
    tab.say(text);
    return last_words(tab);
  };

  EXPECT_THAT(answer_to(std::string(max_message_bytes + 1, ' ')), HasSubstr("limit of 4096 bytes"));
  EXPECT_THAT(answer_to(std::string(1000, '[') + std::string(1000, ']')), HasSubstr("16 deep"));
}

TEST_F(Server, ClosesATabThatSaysMoreThanIsRead) {
  LoopbackClient& tab = open_tab();
  for (std::size_t i = 0; i <= max_unread_messages; ++i) tab.say(R"({"drawn":{}})");

  std::optional<std::string> frame;
  EXPECT_TRUE(test::work_until([&] { frame = tab.hear(); }, [&] { return tab.is_closed(); }));
  EXPECT_THAT(frame.value_or(""), HasSubstr("limit of 1024 unread messages"));
}

TEST_F(Server, ASlowTabHoldsNothingUpAndThenGetsOnlyTheLatest) {
  LoopbackClient& tab = open_tab();
  EXPECT_THAT(next_update(tab), HasSubstr("\"tick\":0"));

  tab.say(R"({"steer":{"playing":true,"speed":6400}})");
  ASSERT_TRUE(serve_until([&] { return source->version().tick == 200; }));

  tab.say(R"({"drawn":{}})");
  EXPECT_THAT(next_update(tab), HasSubstr("\"tick\":200"));
}

TEST_F(Server, PlayGoesOnWhenItsTabCloses) {
  open_tab().say(R"({"steer":{"playing":true,"speed":6400}})");
  ASSERT_TRUE(serve_until([&] { return source->version().tick > 0; }));

  clients.clear();
  EXPECT_TRUE(serve_until([&] { return source->version().tick == 200; }));
}

TEST(WebServer, QueuesNothingForATabThatDoesNotRead) {
  const auto server = *WebServer::listen("127.0.0.1", 0, [](const WebRequest& /*request*/) {
    return WebResponse{.status = WebResponse::open_socket};
  });
  LoopbackClient tab{server->port()};
  tab.ask("GET / HTTP/1.1\r\nHost: localhost\r\n" + upgrade_headers);

  const TabEvent opened = server->take_events(std::chrono::minutes{1}).at(0);
  server->send(opened.tab, std::string(std::size_t{64} << 20, 'a'));
  server->send(opened.tab, "one more");
  EXPECT_EQ(server->take_events(std::chrono::minutes{1}).at(0).kind, TabEvent::Kind::Closed);
}

}  // namespace
}  // namespace isotick::cli::view
