#include "view/viewer.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <isotick/core/text.hpp>
#include <isotick/tcp/tcp.hpp>

#include "view/gate.hpp"

namespace isotick::cli::view {
namespace {

constexpr Time longest_sleep{50'000};

/// How far updates may run ahead of their share, so that a new view does not stall the picture.
constexpr Time longest_debt{500'000};

MapPoint point_of(Coordinates coordinates) {
  return {coordinates[0], coordinates[1], coordinates[2]};
}

std::string ascii_only(std::string text) {
  std::replace_if(
      text.begin(), text.end(), [](char letter) { return (letter & 0x80) != 0; }, '?');
  return text;
}

Result<> use_tool(const UseTool& wish, Source& source) {
  if (source.simulation() == nullptr) return Error{"the match has not begun"};

  Picture picture;
  source.simulation()->draw(Look{}, picture);
  for (const Picture::Tool& tool : picture.tools) {
    if (tool.name != wish.tool) continue;

    Result<Order> order = tool.order(
        {point_of(wish.from), point_of(wish.to), wish.lowest, wish.highest, wish.selected});
    ISOTICK_TRY(order);
    return source.submit(std::move(*order));
  }
  return Error{"this game has no tool " + in_quotes(wish.tool)};
}

struct Granter {
  Tab& tab;
  Source& source;

  void operator()(Drawn /*wish*/) const { tab.confirm_drawn(); }
  void operator()(const Watch& wish) const { tab.watch(wish); }
  void operator()(const Chat& wish) const { source.chat(wish.text); }

  void operator()(const Steer& wish) const {
    source.steer(wish);
    tab.hurry();
  }

  void operator()(const UseTool& wish) const {
    const Result<> used = use_tool(wish, source);
    if (!used) source.news.add_line("refusal", used.error().message);
  }
};

}  // namespace

Result<Viewer> Viewer::listen(const tcp::Address& address) {
  const Gate gate{random_token(), address.host};
  Result<std::unique_ptr<WebServer>> server =
      WebServer::listen(address.host, address.port,
                        [gate](const WebRequest& request) { return gate.answer(request); });
  if (!server) return server.error().at("cannot listen on " + printable(to_string(address)));

  const bool is_any = address.host == "0.0.0.0" || address.host == "::";
  const tcp::Address reached{is_any ? "localhost" : address.host, (*server)->port()};
  return Viewer{std::move(*server), fmt::format("http://{}/{}/", to_string(reached), gate.token)};
}

void Viewer::serve(Source& source) {
  const Time rest = std::min(source.poll(tcp::now()), longest_sleep);
  const Time source_due = tcp::now() + rest;
  const Time wake_at = std::min(source_due, update_tabs(source));

  for (const TabEvent& event : server_->take_events(wake_at - tcp::now())) handle(event, source);
}

void Viewer::handle(const TabEvent& event, Source& source) {
  if (event.kind == TabEvent::Kind::Opened) {
    tabs_.try_emplace(event.tab, source);
    source.welcome();
    return;
  }

  const auto tab = tabs_.find(event.tab);
  if (tab == tabs_.end()) return;

  if (event.kind == TabEvent::Kind::Spoke) {
    const Result<Wish> wish = read_wish(event.text);
    if (wish) return std::visit(Granter{tab->second, source}, *wish);
    server_->close(event.tab, ascii_only(wish.error().message));
  }
  tabs_.erase(tab);
}

Time Viewer::update_tabs(const Source& source) {
  const auto due_at = [&source](const auto& entry) {
    return entry.second.due_at(source).value_or(Time::max());
  };
  const auto next = std::min_element(tabs_.begin(), tabs_.end(), [&](const auto& a, const auto& b) {
    return due_at(a) < due_at(b);
  });
  if (next == tabs_.end()) return Time::max();

  const Time start = tcp::now();
  if (!source.is_playing()) paid_until_ = start;
  const Time allowed_at = std::max(due_at(*next), paid_until_ - longest_debt);
  if (start < allowed_at) return allowed_at;

  if (auto update = next->second.update(source, start)) {
    server_->send(next->first, std::move(*update));
  }
  paid_until_ = std::max(paid_until_, start) + (tcp::now() - start) * time_share;
  return start;
}

}  // namespace isotick::cli::view
