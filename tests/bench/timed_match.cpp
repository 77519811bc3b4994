#include "timed_match.hpp"

#include <algorithm>
#include <fstream>
#include <numeric>

#include <fmt/core.h>
#include <malloc.h>

#include <isotick/cli/thread_pool.hpp>
#include <isotick/colony/colony.hpp>
#include <isotick/colony/scenario.hpp>
#include <isotick/core/text.hpp>

#include "comparison.hpp"

namespace isotick::bench {
namespace {

double peak_resident_megabytes() {
  std::ifstream status{"/proc/self/status"};
  std::string word;
  while (status >> word && word != "VmHWM:") {
  }

  double kilobytes = 0;
  ISOTICK_ASSERT(status >> kilobytes, "this system does not tell a process its peak memory");
  return kilobytes / 1000;
}

double start_new_peak() {
  malloc_trim(0);
  ISOTICK_ASSERT(std::ofstream{"/proc/self/clear_refs"} << 5 << std::flush,
                 "this system cannot reset a process's peak memory");
  return peak_resident_megabytes();
}

}  // namespace

double TickTimes::total() const {
  return std::accumulate(seconds.begin(), seconds.end(), 0.0);
}

TimedMatch::TimedMatch(const std::string& text, unsigned threads)
    : megabytes_before_{start_new_peak()} {
  const Rules rules = colony::rules();
  Scenario scenario = *colony::parse_scenario(rules, text);
  driver_ = *replay::ScenarioDriver::make(rules, scenario);

  replica_.emplace(std::move(scenario.simulation));
  if (threads > 1) replica_->simulation().use_threads(cli::thread_pool(threads));
  benchmark::DoNotOptimize(replica_->hash());
}

TickTimes TimedMatch::play(Tick ticks) {
  TickTimes times;
  for (Tick played = 0; played < ticks; ++played) {
    std::vector<Command> commands = driver_.commands(*replica_);
    for (Order& order : bot_ ? bot_->think(world()) : std::vector<Order>{}) {
      commands.push_back({.action = std::move(order)});
    }

    const replay::Frame frame = replica_->close_frame(std::move(commands));
    const double stepping = seconds_of([&] { replica_->apply_unchecked(frame); });
    const double hashing = seconds_of([&] { benchmark::DoNotOptimize(replica_->hash()); });
    times.seconds.push_back(stepping + hashing);
    times.hashing_seconds += hashing;
  }

  std::sort(times.seconds.begin(), times.seconds.end());
  return times;
}

double TimedMatch::peak_megabytes() const {
  return peak_resident_megabytes() - megabytes_before_;
}

std::string busy_colony(std::string_view size, int workers, int bots) {
  std::string text = fmt::format("[terrain]\nsize = {}\n", size);
  for (int owner = 0; owner < bots; ++owner) {
    text += fmt::format("[[worker]]\ncount = {0}\nowner = {1}\n[[bot]]\nowner = {1}\n",
                        workers / bots, owner);
  }
  return text;
}

std::string headline_colony() {
  return *read_text_file(ISOTICK_SOURCE_DIR "/tests/bench/colony-10k.toml", 1 << 20);
}

}  // namespace isotick::bench
