#include <isotick/replay/playback.hpp>

#include "net/pacing.hpp"
#include "net/role.hpp"

namespace isotick::net {
namespace {

class PlaybackRole final : public Role {
 public:
  PlaybackRole(const SharedGame& its_game, replay::Playback playback, std::uint32_t tick_rate)
      : Role{its_game}, playback_{std::move(playback)} {
    lobby.settings = playback_.replay().header().settings;
    lobby.pace = {.tick_rate = tick_rate, .started = true};
    restart();
  }

  replay::Replica* replica() override { return &playback_.replica(); }

  Result<> submit(Order /*order*/) override { return Error{"a playback takes no orders"}; }

  void request(Request request) override {
    Pace pace = lobby.pace;
    if (request.ask == Ask::Pause) pace.paused = request.number != 0;

    if (request.ask == Ask::Speed) {
      const Result<> allowed = check_speed(request.number);
      if (!allowed) return notify(Notice::Kind::Warning, allowed.error().message);
      pace.speed_percent = static_cast<std::uint32_t>(request.number);
    }
    learn(pace);
  }

  Result<> seek(Tick tick) override {
    const Simulation* before = &playback_.replica().simulation();
    Result<> sought = playback_.seek(tick);

    const bool moved =
        before != &playback_.replica().simulation() || playback_.tick() != status.tick;
    if (sought || moved) restart();
    return sought;
  }

 private:
  void restart() {
    status = {.phase = Phase::Playing};
    stop_wanted = false;
    note_rebuild();
    list_players();
  }

  void advance(std::size_t budget) override {
    if (stop_wanted) return end();

    for (; budget > 0 && status.phase == Phase::Playing; --budget) {
      tell_of_rebuild();
      if (!metronome_.take(now(), interval())) break;
      if (!lobby.pace.paused) step();
    }
  }

  void step() {
    using Moved = replay::Playback::Moved;

    const Result<Moved> moved = playback_.step();
    if (!moved) {
      note_error(moved.error());
      return end();
    }

    list_players();
    if (*moved == Moved::Stepped) return note_step(metronome_.next() - interval(), false);
    if (*moved == Moved::Jumped) return note_rebuild();

    const Result<bool> grew = playback_.refresh();
    if (!grew || !*grew) end();
  }

  void list_players() {
    lobby.members.clear();
    for (const replay::Player& player : playback_.replica().roster()) {
      if (player.name.empty()) continue;
      lobby.members.push_back({.id = player.id,
                               .name = player.name,
                               .owner = player.owner,
                               .ready = true,
                               .presence = player.present ? Presence::Here : Presence::Left});
    }
  }

  replay::Playback playback_;
  Metronome metronome_;
};

}  // namespace

Result<std::unique_ptr<Role>> make_playback(const SharedGame& game, const std::string& path,
                                            std::uint32_t tick_rate) {
  ISOTICK_TRY(check_tick_rate(tick_rate));

  Result<replay::Replay> replay = replay::Replay::open(path);
  if (!replay) return replay.error();

  Result<replay::Playback> playback = replay::Playback::open(*game, std::move(*replay));
  if (!playback) return playback.error();

  return std::unique_ptr<Role>{
      std::make_unique<PlaybackRole>(game, std::move(*playback), tick_rate)};
}

}  // namespace isotick::net
