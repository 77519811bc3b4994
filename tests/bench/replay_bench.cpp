// Recording, seeking, verifying and listing an hour of the real colony.

#include <isotick/cli/thread_pool.hpp>
#include <isotick/colony/colony.hpp>
#include <isotick/replay/cut.hpp>
#include <isotick/replay/playback.hpp>
#include <isotick/replay/verify.hpp>

#include "bot_match.hpp"
#include "growth.hpp"
#include "support/scratch_folder.hpp"

namespace isotick::bench {
namespace {

constexpr Tick ticks_an_hour = Tick{20} * 60 * 60;

/// An hour of 1,000 workers, played once for all the benchmarks that read it.
struct RecordedHour {
  RecordedHour() {
    BotMatch match{rules, "[512, 512, 24]", 1000};
    match.record_into(rules, path);
    seconds_to_simulate = match.play(ticks_an_hour);
    match.finish();
  }

  static const RecordedHour& get() {
    static const RecordedHour hour;
    return hour;
  }

  [[nodiscard]] double seconds_to_verify(const std::string& file, unsigned threads) const {
    return seconds_of([&] {
      ISOTICK_ASSERT(verify(rules, *replay::Replay::open(file), cli::thread_pool(threads))->ok(),
                     "the replay does not verify");
    });
  }

  Rules rules = colony::rules();
  toy::ScratchFolder folder;
  std::string path = folder.path("hour.replay");
  double seconds_to_simulate = 0;
};

// The two take turns, so that a change in the machine's pace hits both. Totals and not medians are
// compared, since only some turns have a keyframe.
void record_busy_workers(benchmark::State& state) {
  const Rules rules = colony::rules();
  const toy::ScratchFolder folder;
  BotMatch plain{rules, "[512, 512, 24]", 1000};
  BotMatch recorded{rules, "[512, 512, 24]", 1000};
  recorded.record_into(rules, folder.path("match.replay"));

  // Past the first tick, which builds every cache.
  plain.play(100);
  recorded.play(100);

  double plain_seconds = 0;
  double recorded_seconds = 0;
  while (state.KeepRunning()) {
    plain_seconds += plain.play(250);
    recorded_seconds += recorded.play(250);
  }
  report({"running 1,000 busy workers while recording", "not recording",
          recorded_seconds / plain_seconds, "times as long", at_most(1.05)});
}
BENCHMARK(record_busy_workers)->Iterations(40)->Unit(benchmark::kMillisecond);

// From a closed file to the tick just before a keyframe, which is as far from one as any can be.
void seek_in_an_hour(benchmark::State& state) {
  const RecordedHour& hour = RecordedHour::get();
  const auto keyframes = replay::Replay::open(hour.path)->stretches().front().keyframes;

  double slowest = 0;
  for (std::size_t turn = 0; state.KeepRunning(); ++turn) {
    const std::size_t index = 1 + turn * (keyframes.size() - 2) / (state.max_iterations - 1);
    slowest =
        std::max(slowest, seconds_of([&] {
                   benchmark::DoNotOptimize(*replay::Playback::open(
                       hour.rules, *replay::Replay::open(hour.path), keyframes[index].tick - 1));
                 }));
  }

  state.counters["slowest_ms"] = 1e3 * slowest;
  state.counters["keyframes"] = static_cast<double>(keyframes.size());
  state.counters["hour_s"] = hour.seconds_to_simulate;
  report({"the slowest of 8 far seeks in an hour of 1,000 busy workers", "simulating the hour",
          hour.seconds_to_simulate / slowest, "times faster", at_least(40)});
}
BENCHMARK(seek_in_an_hour)->Iterations(8)->Unit(benchmark::kMillisecond);

// A sixth of the hour is quicker to measure, and no kinder to either ratio.
void verify_and_list(benchmark::State& state) {
  const RecordedHour& hour = RecordedHour::get();
  const std::string part = hour.folder.path("part.replay");
  ISOTICK_ASSERT(cut(hour.rules, *replay::Replay::open(hour.path), 0, ticks_an_hour / 6,
                     *replay::create_file(part, replay::Overwrite::Allow)),
                 "the hour could not be cut");

  double on_two_cores = 0;
  const double speed_up = times_faster(
      state, [&] { return on_two_cores = hour.seconds_to_verify(part, 2); },
      [&] { return hour.seconds_to_verify(part, 1); });

  report({"`verify` of ten minutes of that hour, on two cores", "one core", speed_up,
          "times faster", at_least(1.7)});
  report({"`info` on those ten minutes", "`verify` on two cores",
          on_two_cores / seconds_of_command({"info", part}), "times faster", at_least(100)});
}
BENCHMARK(verify_and_list)->Iterations(1)->Unit(benchmark::kSecond);

void size_of_an_hour(benchmark::State& state) {
  const Rules rules = colony::rules();
  const toy::ScratchFolder folder;
  const std::string path = folder.path("hour.replay");

  while (state.KeepRunning()) {
    BotMatch match{rules, "[256, 256, 32]", 100};
    match.record_into(rules, path);
    match.play(ticks_an_hour);
    match.finish();
  }
  report({"the replay of an hour of four bots and 100 workers on 256 x 256 x 32", "",
          static_cast<double>(replay::Replay::open(path)->whole_bytes()) / 1e6, "MB", at_most(10)});
}
BENCHMARK(size_of_an_hour)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace isotick::bench
