// How saving, loading and the tools over replays grow with the world, and with a match's length.

#include <isotick/colony/colony.hpp>
#include <isotick/replay/check.hpp>
#include <isotick/replay/playback.hpp>

#include "bot_match.hpp"
#include "growth.hpp"
#include "support/scratch_folder.hpp"

namespace isotick::bench {
namespace {

constexpr Tick recorded_ticks = 40;
constexpr const char* tenfold_world = "10,000 workers on 810 x 810 x 24";
constexpr const char* usual_world = "1,000 on 256 x 256 x 24";

/// Replays at both scales, recorded once for all the benchmarks that read them.
struct ScaledReplays {
  ScaledReplays() {
    for (const int scale : {1, 10}) {
      const std::string size = fmt::format("[{0}, {0}, 24]", side_at_scale(scale));
      record(path("world", scale), BotMatch{rules, size, 1000 * scale}, recorded_ticks);
      record(path("other", scale), BotMatch{rules, size, 1000 * scale, 2}, 0);
      record(path("long", scale), BotMatch{rules, "[128, 128, 16]", 20}, Tick{7200} * scale);
    }
  }

  static const ScaledReplays& get() {
    static const ScaledReplays replays;
    return replays;
  }

  void record(const std::string& file, BotMatch match, Tick ticks) const {
    match.record_into(rules, file);
    match.play(ticks);
    match.finish();
  }

  [[nodiscard]] std::string path(const std::string& name, int scale) const {
    return folder.path(name + std::to_string(scale) + ".replay");
  }

  Rules rules = colony::rules();
  toy::ScratchFolder folder;
};

/// An argument such as `@world` stands for that replay at each scale.
void report_command(benchmark::State& state, const std::string& tenfold, const std::string& usual,
                    const std::vector<std::string>& arguments) {
  const ScaledReplays& replays = ScaledReplays::get();

  report_growth(state, tenfold, usual, [&](int scale) {
    std::vector<std::string> filled = arguments;
    for (std::string& word : filled) {
      if (word.starts_with('@')) word = replays.path(word.substr(1), scale);
    }
    return seconds_of_command(filled);
  });
}

void growth_with_the_world(benchmark::State& state, const std::string& what,
                           const std::vector<std::string>& arguments) {
  report_command(state, what + ", of " + tenfold_world, usual_world, arguments);
}

void growth_with_the_match(benchmark::State& state, const std::string& what,
                           const std::vector<std::string>& arguments) {
  report_command(state, what + ", of an hour's match", "six minutes", arguments);
}

BENCHMARK_CAPTURE(growth_with_the_world, load, "loading", {"run", "@world"})->Iterations(3);
BENCHMARK_CAPTURE(growth_with_the_world, inspect, "`inspect --json`",
                  {"inspect", "@world", "--json"})
    ->Iterations(3);
BENCHMARK_CAPTURE(growth_with_the_world, diff, "`diff` between two seeds",
                  {"diff", "@world", "@other"})
    ->Iterations(3);
BENCHMARK_CAPTURE(growth_with_the_world, cut, "`cut` of a save",
                  {"cut", "@world", "--from", "40", "--out", "@out", "--force"})
    ->Iterations(3);
BENCHMARK_CAPTURE(growth_with_the_world, events, "`run --events --record`",
                  {"run", "@world", "--ticks", "80", "--events", "--record", "@out", "--force"})
    ->Iterations(1);

BENCHMARK_CAPTURE(growth_with_the_match, info, "`info --all`", {"info", "@long", "--all"})
    ->Iterations(3);
BENCHMARK_CAPTURE(growth_with_the_match, cut, "`cut`", {"cut", "@long", "--out", "@out", "--force"})
    ->Iterations(3);
BENCHMARK_CAPTURE(growth_with_the_match, diff, "`diff`", {"diff", "@long", "@long"})->Iterations(3);
BENCHMARK_CAPTURE(growth_with_the_match, verify, "`verify`", {"verify", "@long", "--threads", "1"})
    ->Iterations(1);

void growth_of_saving(benchmark::State& state) {
  const ScaledReplays& replays = ScaledReplays::get();

  report_growth(state, std::string{"saving, of "} + tenfold_world, usual_world, [&](int scale) {
    const auto playback = *replay::Playback::open(
        replays.rules, *replay::Replay::open(replays.path("world", scale)), recorded_ticks);
    return seconds_of([&] {
      benchmark::DoNotOptimize(
          encode_keyframe(*playback.replica().keyframe(replay::KeyframeReason::Start)));
    });
  });
}
BENCHMARK(growth_of_saving)->Iterations(3);

// Without the fresh process, which would be this program.
void growth_of_check(benchmark::State& state) {
  const ScaledReplays& replays = ScaledReplays::get();

  report_growth(state, std::string{"`check`, of "} + tenfold_world, usual_world, [&](int scale) {
    const replay::Reference reference{*replay::Replay::open(replays.path("world", scale))};
    return seconds_of([&] {
      benchmark::DoNotOptimize(*check(replays.rules, reference, {.last_tick = 10, .interval = 10}));
    });
  });
}
BENCHMARK(growth_of_check)->Iterations(1);

struct Appetite {
  Fixed level;
  std::uint32_t meals = 0;
};
ISOTICK_FIELDS(Appetite, level, meals);

void growth_of_a_games_components(benchmark::State& state) {
  Rules rules{"appetites", 1};
  rules.component<Appetite>("appetite");
  rules.system("get_hungry", [](World& world) {
    for (auto [entity, appetite] : world.edit<Appetite>()) appetite.level += Fixed::ratio(1, 2000);
  });

  const auto seconds_at = [&](int scale) {
    return seconds_of([&] {
      World world{rules};
      for (int count = 0; count < 100'000 * scale; ++count) world.spawn(Appetite{});
      for (Tick tick = 0; tick < 20; ++tick) {
        world.step({.tick = tick});
        benchmark::DoNotOptimize(world.hash());
      }
      benchmark::DoNotOptimize(*rules.load(world.save()));
    });
  };
  report_growth(state, "spawning, ticking, saving and loading 1,000,000 of a game's components",
                "100,000", seconds_at);
}
BENCHMARK(growth_of_a_games_components)->Iterations(3);

}  // namespace
}  // namespace isotick::bench
