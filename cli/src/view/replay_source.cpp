#include <algorithm>

#include <fmt/core.h>

#include <isotick/tcp/tcp.hpp>

#include "view/desync.hpp"
#include "view/seeker.hpp"
#include "view/source.hpp"
#include "view/timeline.hpp"
#include "view/values.hpp"

namespace isotick::cli::view {
namespace {

constexpr Time playback_tick{50'000};
constexpr Time longest_turn{10'000};  // Of simulating, before the tabs are served.
constexpr std::uint32_t max_playback_percent = 1'000'000;

class ReplaySource final : public Source {
 public:
  ReplaySource(const Game& game, replay::Playback playback)
      : game_name_{game.identity().name},
        playback_{std::move(playback)},
        timeline_{game, playback_.replay()},
        desync_{find_desync(game, playback_.replay())} {
    if (desync_ && desync_->ends_replay) wanted_tick_ = desync_->tick;
  }

  Time poll(Time now) override {
    if (wanted_tick_) seek(*std::exchange(wanted_tick_, std::nullopt));

    const Time turn_end = now + longest_turn;
    if (seeker_.target()) {
      seek_until(turn_end);
      return {};
    }

    if (!playing_) next_tick_ = now;
    while (playing_ && next_tick_ <= now && tcp::now() < turn_end) {
      step();
      next_tick_ += playback_tick * 100 / speed_;
    }
    next_tick_ = std::max(next_tick_, now - playback_tick);

    // The survey takes only time that playing has to spare.
    const Time rest_end = playing_ ? next_tick_ : now + playback_tick;
    while (!timeline_.is_done() && tcp::now() < std::min(rest_end, turn_end)) timeline_.advance();
    return timeline_.is_done() ? rest_end - tcp::now() : Time{};
  }

  [[nodiscard]] const Simulation* simulation() const override {
    return seeker_.target() ? nullptr : &playback_.replica().simulation();
  }

  [[nodiscard]] Version version() const override { return {jumps_, shown_tick_}; }
  [[nodiscard]] bool is_playing() const override { return playing_; }

  [[nodiscard]] Value clock() const override {
    const Value percent = shown(seeker_.percent_done(playback_));
    const Value seeking = record({{"tick", shown(seeker_.target())}, {"percent", percent}});

    return record({{"tick", shown(shown_tick_)},
                   {"seeking", seeker_.target() ? seeking : Value{}},
                   {"playing", {playing_}},
                   {"speed", shown(speed_)},
                   {"problem", {problem_}}});
  }

  [[nodiscard]] Value::Record details() const override {
    return {{"about", about()},
            {"players", players()},
            {"timeline", timeline_.describe()},
            {"desync", desync_ ? desync_->description : Value{}}};
  }

  // A drag asks for many ticks, and only the last one is sought.
  void steer(const Steer& wish) override {
    if (wish.speed) speed_ = std::clamp<std::uint32_t>(*wish.speed, 1, max_playback_percent);
    if (wish.tick) wanted_tick_ = wish.tick;

    const Tick from = wanted_tick_.value_or(seeker_.target().value_or(shown_tick_));
    if (wish.step != 0) {
      const auto ticks = static_cast<Tick>(std::abs(wish.step));
      wanted_tick_ = wish.step > 0 ? from + ticks : from - std::min(from, ticks);
    }

    if (wish.playing) playing_ = *wish.playing;
    if (wish.playing == true && from >= file().last_tick()) wanted_tick_ = file().first_tick();
  }

  Result<> submit(Order /*order*/) override { return Error{"a replay takes no orders"}; }

  Report finish() override { return {.json = {{"tick", integer_value(shown_tick_)}}}; }

 private:
  [[nodiscard]] const replay::Replay& file() const { return playback_.replay(); }

  void step() {
    const Result<replay::Playback::Moved> moved = playback_.step();
    problem_ = moved ? "" : moved.error().message;
    shown_tick_ = playback_.tick();

    if (!moved || *moved == replay::Playback::Moved::AtEnd) {
      playing_ = false;
    } else if (*moved == replay::Playback::Moved::Jumped) {
      note_jump();
    } else {
      news.hear(*simulation(), std::nullopt);
    }
  }

  void seek(Tick tick) {
    tick = std::clamp(tick, file().first_tick(), file().last_tick());
    if (tick == shown_tick_ + 1 && problem_.empty() && !seeker_.target()) return step();
    note_seeking(seeker_.begin(playback_, tick, problem_.empty()));
  }

  void seek_until(Time end) {
    do {
      note_seeking(seeker_.advance(playback_));
    } while (seeker_.target() && tcp::now() < end);
  }

  // The states on the way are not shown.
  void note_seeking(const Result<>& moved) {
    problem_ = moved ? "" : moved.error().message;
    if (!seeker_.target()) note_jump();
  }

  void note_jump() {
    shown_tick_ = playback_.tick();
    ++jumps_;
    news.forget_guard_hits();
  }

  [[nodiscard]] std::string warning() const {
    if (const Result<> whole = file().check_undamaged(); !whole) return whole.error().message;
    if (file().ends_cleanly() || desync_) return "";
    return fmt::format("This replay ends early, at tick {}, as after a crash.", file().last_tick());
  }

  [[nodiscard]] Value about() const {
    const bool is_report = desync_ && desync_->ends_replay;
    return record({{"mode", {std::string{is_report ? "report" : "replay"}}},
                   {"game", {game_name_}},
                   {"title", {file().name()}},
                   {"first", shown(file().first_tick())},
                   {"last", shown(file().last_tick())},
                   {"warning", {warning()}}});
  }

  [[nodiscard]] Value players() const {
    Value::List list;
    for (const replay::Player& player : playback_.replica().roster()) {
      if (player.name.empty()) continue;
      list.push_back(record({{"name", {player.name}},
                             {"owner", shown(player.owner)},
                             {"presence", {std::string{player.present ? "here" : "left"}}}}));
    }
    return {std::move(list)};
  }

  std::string game_name_;
  replay::Playback playback_;
  Timeline timeline_;
  std::optional<Desync> desync_;
  Seeker seeker_{Seeker::Options{}};

  Tick shown_tick_ = playback_.tick();
  bool playing_ = false;
  std::uint32_t speed_ = 100;
  Time next_tick_{};
  std::optional<Tick> wanted_tick_;
  std::uint64_t jumps_ = 0;
  std::string problem_;
};

}  // namespace

Result<std::unique_ptr<Source>> replay_source(const Game& game, replay::Replay replay) {
  Result<replay::Playback> playback = replay::Playback::open(game, std::move(replay));
  ISOTICK_TRY(playback);
  return std::unique_ptr<Source>{std::make_unique<ReplaySource>(game, std::move(*playback))};
}

}  // namespace isotick::cli::view
