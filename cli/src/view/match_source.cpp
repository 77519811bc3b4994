#include <algorithm>
#include <array>

#include <isotick/core/text.hpp>
#include <isotick/tcp/tcp.hpp>

#include "view/source.hpp"
#include "view/values.hpp"

namespace isotick::cli::view {
namespace {

/// The loop sleeps on the tabs and not on the transport, so it must come back this often.
constexpr Time match_rest{2'000};
constexpr Time timing_period{500'000};

class MatchSource final : public Source {
 public:
  MatchSource(net::Session session, std::string title, bool waits_for_tab, Console& console)
      : session_{std::move(session)},
        title_{std::move(title)},
        game_name_{session_.game().identity().name},
        waits_{waits_for_tab} {
    session_.callbacks().on_tick = [this](const Simulation& simulation, Tick /*tick*/) {
      ++timed_ticks_;
      news.hear(simulation, session_.owner());
    };
    session_.callbacks().on_rebuild = [this](const Simulation& /*simulation*/) { ++jumps_; };

    session_.callbacks().on_notice = [this, &console](const net::Notice& notice) {
      static constexpr std::array kinds{"info", "chat", "warning", "desync", "warning"};
      news.add_line(kinds[static_cast<std::size_t>(notice.kind)], notice.text);
      console.log(notice.text);
    };
  }

  Time poll(Time now) override {
    if (waits_ || session_.ended()) return timing_period;

    const std::int64_t ticks_before = timed_ticks_;
    session_.poll(now);
    const bool ticked = timed_ticks_ != ticks_before;
    if (ticked) timed_total_ += tcp::now() - now;

    if (now >= next_timing_ && timed_ticks_ > 0) {
      tick_time_ = std::exchange(timed_total_, {}) / std::exchange(timed_ticks_, 0);
      next_timing_ = now + timing_period;
    }
    return ticked ? Time{} : match_rest;
  }

  [[nodiscard]] const Simulation* simulation() const override { return session_.simulation(); }
  [[nodiscard]] Version version() const override { return {jumps_, session_.status().tick}; }

  [[nodiscard]] bool is_playing() const override {
    return session_.status().phase == net::Phase::Playing && !session_.lobby().pace.paused;
  }

  [[nodiscard]] Value clock() const override {
    const net::Status& status = session_.status();
    return record({{"tick", shown(status.tick)},
                   {"playing", {is_playing()}},
                   {"speed", shown(session_.lobby().pace.speed_percent)},
                   {"tickMicroseconds", shown(tick_time_.count())},
                   {"problem", {status.error ? status.error->message : ""}}});
  }

  [[nodiscard]] Value::Record details() const override {
    return {{"about", record({{"mode", {std::string{"match"}}},
                              {"game", {game_name_}},
                              {"title", {title_}},
                              {"owner", session_.ended() ? Value{} : shown(session_.owner())},
                              {"warning", {phase_in_words()}}})},
            {"players", players()}};
  }

  void welcome() override { waits_ = false; }

  void steer(const Steer& wish) override {
    if (wish.playing) session_.set_paused(!*wish.playing);
    if (wish.speed) session_.set_speed(*wish.speed);
  }

  Result<> submit(Order order) override { return session_.submit(std::move(order)); }
  void chat(const std::string& text) override { session_.chat(text); }

  [[nodiscard]] std::optional<Error> failure() const override {
    return simulation() == nullptr ? session_.status().error : std::nullopt;
  }

  Report finish() override {
    session_.stop();
    while (!session_.ended()) {
      session_.poll(tcp::now());
      session_.wait(match_rest);
    }

    const net::Status& status = session_.status();
    Report report{
        .json = {{"tick", integer_value(status.tick)}, {"desyncs", integer_value(status.desyncs)}}};
    if (simulation() != nullptr) report.json.push_back({"hash", {to_string(simulation()->hash())}});
    if (status.desyncs > 0) report.fault = Fault::Desync;
    if (status.error) {
      report.json.push_back({"error", {status.error->message}});
      report.fault = status.error->fault;
    }
    return report;
  }

 private:
  [[nodiscard]] std::string phase_in_words() const {
    const net::Status& status = session_.status();
    switch (status.phase) {
      case net::Phase::Connecting:
        return simulation() == nullptr ? "Connecting to the host."
                                       : "The link to the host was lost. Reconnecting.";
      case net::Phase::Lobby:
        return "Waiting for the other players.";
      case net::Phase::Loading: {
        const std::uint64_t size = std::max<std::uint64_t>(status.keyframe_bytes, 1);
        return "Loading the match: " + std::to_string(100 * status.keyframe_bytes_received / size) +
               "%";
      }
      case net::Phase::Ended:
        return "The match has ended" + (status.outcome ? ": " + *status.outcome : ".");
      case net::Phase::Playing:
        break;
    }
    return "";
  }

  [[nodiscard]] Value players() const {
    static constexpr std::array presences{"here", "away", "left", "kicked"};
    const std::vector<net::LinkStatus> links = session_.links();

    return list_of(session_.lobby().members, [&](const net::Member& member) {
      Value::Record player{
          {"name", {member.name}},
          {"owner", member.spectator ? Value{} : shown(member.owner)},
          {"presence", {std::string{presences[static_cast<std::size_t>(member.presence)]}}},
          {"you", {member.id == session_.status().player}}};

      for (const net::LinkStatus& link : links) {
        if (link.player != member.id) continue;
        player.push_back({"roundTripMicroseconds", shown(link.round_trip.count())});
        player.push_back({"ticksBehind", shown(link.ticks_behind)});
      }
      return record(std::move(player));
    });
  }

  net::Session session_;
  std::string title_;
  std::string game_name_;
  bool waits_;
  std::uint64_t jumps_ = 0;

  Time timed_total_{};
  std::int64_t timed_ticks_ = 0;
  Time next_timing_{};
  Time tick_time_{};
};

}  // namespace

std::unique_ptr<Source> match_source(net::Session session, std::string title, bool waits_for_tab,
                                     Console& console) {
  return std::make_unique<MatchSource>(std::move(session), std::move(title), waits_for_tab,
                                       console);
}

}  // namespace isotick::cli::view
