#include <fmt/core.h>

#include <isotick/cli/thread_pool.hpp>
#include <isotick/core/text.hpp>
#include <isotick/replay/driver.hpp>
#include <isotick/replay/playback.hpp>
#include <isotick/replay/recorder.hpp>

#include "event_log.hpp"
#include "named_files.hpp"
#include "reapplied_match.hpp"
#include "subcommands.hpp"
#include "system_profile.hpp"
#include "tick_times.hpp"

namespace isotick::cli {
namespace {

/// A match about to be played offline.
struct OfflineMatch {
  replay::Replica replica;
  replay::ScenarioDriver driver;
  replay::Header header;
  Tick last_tick;
  std::optional<ReappliedMatch> reapplied;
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
    flags.add("--reapply", reapplies_,
              "Play a replay's commands under today's rules, and compare its keyframes");
    flags.add("--hash-interval", hash_interval_, {1, 1'000'000},
              "Hash only every this many ticks, where that is dear (default: 1, or the replay's)");
    flags.add("--events", prints_events_, "Print each event as a line of JSON");
    flags.add("--profile", profiles_, "Print the time in each system");
    log_.declare(flags);
  }

  Result<Report> run(const Context& context) override {
    if (reapplies_ && !source_) return Error{"--reapply needs a replay"};
    ISOTICK_TRY(check_outputs(named_files()));

    Result<OfflineMatch> match = source_ && (reapplies_ || replay::is_replay_file(*source_))
                                     ? from_replay(context)
                                     : from_scenario(*context.game);
    if (!match) return match.error();
    if (hash_interval_) match->header.hash_interval = *hash_interval_;

    ISOTICK_TRY(open_outputs(context.console, *match));
    ISOTICK_TRY(play(context.console, *match));
    if (recorder_) ISOTICK_TRY(recorder_->finish(match->replica));

    Report result = report(context, match->replica);
    if (match->reapplied) match->reapplied->conclude(context.console, result);
    return result;
  }

 private:
  [[nodiscard]] NamedFiles named_files() const {
    return {.inputs = {source_}, .outputs = {record_, log_.path()}};
  }

  Result<OfflineMatch> from_replay(const Context& context) const {
    const Result<replay::Replay> file = replay::Replay::open(*source_);
    if (!file) return file.error();

    replay::Header header = replay::make_header(*context.game, file->header().settings);
    header.hash_interval = file->header().hash_interval;
    if (reapplies_) return from_recorded_commands(context, *file, std::move(header));

    Result<replay::Continuation> next = replay::continue_from(*context.game, *file, ticks_);
    if (!next) return next.error();
    if (!next->note.empty()) context.console.log(next->note);

    const Tick last_tick = ticks_.value_or(next->replica.tick());
    return OfflineMatch{std::move(next->replica), {}, std::move(header), last_tick};
  }

  Result<OfflineMatch> from_recorded_commands(const Context& context, const replay::Replay& file,
                                              replay::Header header) const {
    Result<replay::Reapplication> commands = replay::Reapplication::open(*context.game, file);
    if (!commands) return commands.error();

    Result<replay::Replica> first = commands->first_state();
    if (!first) return first.error();

    const Tick last_command = commands->last_tick();
    if (file.stretches().size() > 1) {
      context.console.log(
          fmt::format("{}: its commands have a gap after tick {}; `cut` the rest out to reapply it",
                      file.name(), last_command));
    }
    return OfflineMatch{*std::move(first),
                        {},
                        std::move(header),
                        ticks_.value_or(last_command),
                        ReappliedMatch{*std::move(commands)}};
  }

  Result<OfflineMatch> from_scenario(const Game& game) const {
    Result<Scenario> scenario = replay::open_scenario(game, source_);
    ISOTICK_TRY(scenario);
    ISOTICK_TRY(check_outputs(named_files(), scenario->files));

    Result<replay::ScenarioDriver> driver = replay::ScenarioDriver::make(game, *scenario);
    if (!driver) return driver.error();

    return OfflineMatch{replay::Replica{std::move(scenario->simulation)}, *std::move(driver),
                        replay::make_header(game, scenario->settings),
                        ticks_.value_or(scenario->ticks.value_or(replay::default_scenario_ticks))};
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
      if (match.reapplied) ISOTICK_TRY(match.reapplied->compare(console, match.replica));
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
    const Tick interval = match.header.hash_interval;
    const Result<replay::Frame> frame =
        match.reapplied ? match.reapplied->close_frame(match.replica, interval)
                        : match.replica.close_frame(std::move(commands), false, interval);
    if (!frame) return frame.error();
    ISOTICK_TRY(replay::play_frame(match.replica, *frame, recorder_ ? &*recorder_ : nullptr));
    if (profiles_) profile_.lap("(rest of the step)");

    if (match.replica.tick() % interval == 0) static_cast<void>(match.replica.hash());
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
  std::optional<std::uint64_t> hash_interval_;
  bool force_ = false;
  bool reapplies_ = false;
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
