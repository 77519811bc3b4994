#include <fmt/core.h>

#include <isotick/cli/thread_pool.hpp>
#include <isotick/core/text.hpp>
#include <isotick/replay/driver.hpp>
#include <isotick/replay/playback.hpp>
#include <isotick/replay/recorder.hpp>

#include "event_log.hpp"
#include "subcommands.hpp"
#include "system_profile.hpp"
#include "tick_times.hpp"

namespace isotick::cli {
namespace {

constexpr Tick default_run_ticks = 1000;

/// A match about to be played offline.
struct OfflineMatch {
  replay::Replica replica;
  replay::ScenarioDriver driver;
  replay::Header header;
  Tick last_tick;
};

class Run final : public Subcommand {
 public:
  [[nodiscard]] std::string name() const override { return "run"; }

  [[nodiscard]] std::string summary() const override {
    return "Play a scenario, or go on from a replay, offline and at full speed";
  }

  void declare(Flags& flags) override {
    flags.add("file", source_, "A scenario or a replay; without one, the game's own first state");
    flags.add("--ticks", ticks_, {}, "Stop at this tick (default: the scenario's, or 1000)");
    flags.add("--threads", threads_, {1, 256}, "Threads for the tick (default: every core)");
    flags.add("--record", record_, "Write a replay to this file");
    flags.add("--force", force_, "Replace files that exist");
    flags.add("--events", prints_events_, "Print each event as a line of JSON");
    flags.add("--profile", profiles_, "Print the time in each system");
    log_.declare(flags);
  }

  Result<Report> run(const Context& context) override {
    Result<OfflineMatch> match = source_ && replay::is_replay_file(*source_)
                                     ? from_replay(context)
                                     : from_scenario(*context.game);
    if (!match) return match.error();

    ISOTICK_TRY(open_outputs(context.console, *match));
    ISOTICK_TRY(play(context.console, *match));
    if (recorder_) ISOTICK_TRY(recorder_->finish(match->replica));
    return report(context, match->replica);
  }

 private:
  Result<OfflineMatch> from_replay(const Context& context) const {
    const Result<replay::Replay> file = replay::Replay::open(*source_);
    if (!file) return file.error();

    Result<replay::Continuation> next = replay::continue_from(*context.game, *file, ticks_);
    if (!next) return next.error();
    if (!next->note.empty()) context.console.log(next->note);

    const Tick last_tick = ticks_.value_or(next->replica.tick());
    return OfflineMatch{std::move(next->replica),
                        {},
                        replay::make_header(*context.game, file->header().settings),
                        last_tick};
  }

  Result<OfflineMatch> from_scenario(const Game& game) const {
    Result<Scenario> scenario = source_ ? game.read_scenario(*source_) : default_scenario(game);
    if (!scenario) return scenario.error();

    Result<replay::ScenarioDriver> driver = replay::ScenarioDriver::make(game, *scenario);
    if (!driver) return driver.error();

    return OfflineMatch{replay::Replica{std::move(scenario->simulation)}, *std::move(driver),
                        replay::make_header(game, scenario->settings),
                        ticks_.value_or(scenario->ticks.value_or(default_run_ticks))};
  }

  /// One owner, played by the game's bot if it has one.
  static Result<Scenario> default_scenario(const Game& game) {
    Scenario scenario{.settings = {.slots = {{}}}};
    Result<std::unique_ptr<Simulation>> simulation = game.start(scenario.settings);
    if (!simulation) return simulation.error();

    scenario.simulation = *std::move(simulation);
    if (game.make_bot(Owner{})) scenario.bots.emplace_back();
    return scenario;
  }

  /// The replay gets its name last, so that a refusal of either file leaves the other as it was.
  Result<> open_outputs(Console& console, const OfflineMatch& match) {
    const auto overwrite = force_ ? replay::Overwrite::Allow : replay::Overwrite::Refuse;
    const Result<replay::SharedStorage> file =
        record_ ? replay::create_file(*record_, overwrite) : replay::SharedStorage{};
    if (!file) return file.error();

    ISOTICK_TRY(
        log_.open(console, force_ ? EventLog::IfThere::Replace : EventLog::IfThere::Refuse));
    if (!record_) return {};

    Result<replay::Recorder> recorder = replay::Recorder::start(*file, match.header, match.replica);
    if (!recorder) return recorder.error();
    recorder_ = *std::move(recorder);
    return {};
  }

  Result<> play(Console& console, OfflineMatch& match) {
    Simulation& simulation = match.replica.simulation();
    const auto threads = static_cast<unsigned>(threads_.value_or(core_count()));
    if (threads > 1) simulation.use_threads(thread_pool(threads));
    if (profiles_) simulation.watch_systems([this](std::string_view name) { profile_.lap(name); });

    static_cast<void>(
        simulation.hash());  // The first covers the whole map, and is part of loading.
    while (match.replica.tick() < match.last_tick && !simulation.outcome()) {
      ISOTICK_TRY(play_one_tick(match));
      ISOTICK_TRY(log_.write(simulation));
      if (prints_events_) print_events(console, simulation);
      if (match.replica.tick() % 64 == 0) {
        console.progress(fmt::format("tick {} of {}", match.replica.tick(), match.last_tick));
      }
    }
    return {};
  }

  Result<> play_one_tick(OfflineMatch& match) {
    if (profiles_) profile_.restart();
    std::vector<Command> commands = match.driver.commands(match.replica);
    if (profiles_) profile_.lap("(bots, outside the tick)");

    const auto start = std::chrono::steady_clock::now();
    ISOTICK_TRY(
        replay::play_tick(match.replica, std::move(commands), recorder_ ? &*recorder_ : nullptr));
    if (profiles_) profile_.lap("(rest of the step)");

    static_cast<void>(match.replica.hash());
    times_.add(std::chrono::steady_clock::now() - start);
    if (profiles_) profile_.lap("(hashing)");
    return {};
  }

  static void print_events(Console& console, const Simulation& simulation) {
    for (Event& event : simulation.report_events(LogLevel::Info)) {
      event.fields.insert(event.fields.begin(), {{"tick", integer_value(event.tick)},
                                                 {"event", {std::move(event.name)}}});
      console.print_json({std::move(event.fields)});
    }
  }

  [[nodiscard]] Report report(const Context& context, const replay::Replica& replica) const {
    Console& console = context.console;
    const std::string hash = to_string(replica.hash());
    Value::Record json{{"tick", integer_value(replica.tick())}, {"hash", {hash}}};
    console.say(fmt::format("Stopped at tick {} with hash {}.", replica.tick(), hash));

    Value::Record figures = replica.simulation().figures();
    if (const auto outcome = replica.simulation().outcome()) {
      figures.push_back({"outcome", {*outcome}});
    }
    for (NamedValue& figure : figures) {
      console.say(fmt::format("  {:<16}{}", figure.name, to_string(figure.value)));
      json.push_back(std::move(figure));
    }

    const double mean = times_.mean().count();
    const double p99 = times_.percentile(0.99).count();
    json.push_back({"tick_mean_us", measured(mean)});
    json.push_back({"tick_p99_us", measured(p99)});
    json.push_back({"tick_worst_us", measured(times_.worst().count())});
    if (times_.count() > 0) {
      console.say(fmt::format("  {:<16}{:.1f} µs on average, {:.1f} µs at the 99th percentile",
                              "a tick took", mean, p99));
    }

    if (profiles_) json.push_back({"profile_us", profile_.report(console, times_.count())});
    if (record_) {
      console.say(fmt::format("Recorded. Try: {} verify {}", context.program, printable(*record_)));
    }
    return {.json = std::move(json)};
  }

  std::optional<std::string> source_;
  std::optional<std::uint64_t> ticks_;
  std::optional<std::uint64_t> threads_;
  std::optional<std::string> record_;
  bool force_ = false;
  bool prints_events_ = false;
  bool profiles_ = false;

  EventLog log_;
  std::optional<replay::Recorder> recorder_;
  TickTimes times_;
  SystemProfile profile_;
};

}  // namespace

std::unique_ptr<Subcommand> run_subcommand() {
  return std::make_unique<Run>();
}

}  // namespace isotick::cli
