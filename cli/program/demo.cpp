#include "demo.hpp"

#include <fmt/core.h>

#include <isotick/core/text.hpp>
#include <isotick/replay/playback.hpp>
#include <isotick/replay/verify.hpp>

#include "demo_match.hpp"

namespace isotick::cli {
namespace {

/// The state on which one process stopped, as it recorded that itself.
Result<replay::KeyframeEntry> last_state(const std::string& path) {
  const Result<replay::Replay> replay = replay::Replay::open(path);
  if (!replay) return replay.error();
  if (!replay->ends_cleanly()) return Error{replay->name() + ": ends early", Fault::Io};
  return replay->stretches().back().keyframes.back();
}

class Demo final : public Subcommand {
 public:
  [[nodiscard]] std::string name() const override { return "demo"; }

  [[nodiscard]] std::string summary() const override {
    return "Play, record and verify a match between a host and three bots, on loopback";
  }

  void declare(Flags& flags) override {
    flags.add("--map", options_.map, "Play on this map file (default: generated hills and caves)");
    flags.add("--out", options_.folder,
              "Keep the replays and logs here (default: a new temporary folder)");
    flags.add("--desync-drill", options_.drills,
              "Corrupt one peer's state, to show a desync report");
    flags.add("--force", options_.force, "Replace the files of an earlier demo");
  }

  Result<Report> run(const Context& context) override {
    Result<DemoMatch> match = DemoMatch::prepare(options_);
    ISOTICK_TRY(match);

    context.console.say(fmt::format(
        "A host and three bot peers, four processes on loopback, play {} ticks on {}.",
        DemoMatch::ticks, options_.map ? printable(*options_.map) : "generated hills and caves"));
    ISOTICK_TRY(match->play(context.console));

    Report report;
    ISOTICK_TRY(compare_hashes(*match, context.console, report));
    ISOTICK_TRY(verify(*match, context, report));
    if (options_.drills) ISOTICK_TRY(explain_desync(*match, context.console, report));

    suggest_next_steps(*match, context);
    report.json.push_back({"ok", {!report.fault}});
    return report;
  }

 private:
  static Result<> compare_hashes(const DemoMatch& match, Console& console, Report& report) {
    Value::List hashes;
    Tick tick = 0;
    console.say("");

    for (std::size_t process = 0; process < DemoMatch::names.size(); ++process) {
      const Result<replay::KeyframeEntry> state = last_state(match.file_of(process, ".replay"));
      if (!state) return state.error();

      console.say(fmt::format("  {:<7}tick {}  hash {}", DemoMatch::names[process], state->tick,
                              to_string(state->hash)));
      hashes.push_back({to_string(state->hash)});
      if (process == 0) tick = state->tick;
      if (hashes.back() != hashes.front()) report.fault = Fault::Desync;
    }

    console.say(report.fault ? "\nThe hashes differ." : "\nAll four ended on the same hash.");
    report.json = {{"tick", integer_value(tick)}, {"hashes", {std::move(hashes)}}};
    return {};
  }

  Result<> verify(const DemoMatch& match, const Context& context, Report& report) const {
    const std::string path = match.file_of(0, ".replay");
    const Result<replay::Replay> replay = replay::Replay::open(path);
    if (!replay) return replay.error();

    const auto end = replay::Playback::open(*context.game, *replay, replay->last_tick());
    const Result<replay::Verdict> verdict = replay::verify(*context.game, *replay);
    ISOTICK_TRY(end);
    ISOTICK_TRY(verdict);

    const Value figures{end->replica().simulation().figures()};
    const Value& jobs = *figures.find("jobs_completed");
    context.console.say(fmt::format("Their {} workers completed {} jobs, and the colony holds {}.",
                                    3 * DemoMatch::workers_each, to_string(jobs),
                                    to_string(*figures.find("items"))));
    context.console.say(verdict->ok()
                            ? "The replay was simulated again, and every hash in it matches."
                            : "The replay does not verify.");

    const bool is_unplanned = !options_.drills && !match.find_reports().empty();
    if (is_unplanned) context.console.say("A peer diverged on the way; see its log.");
    if (!verdict->ok() || is_unplanned) report.fault = Fault::Desync;

    report.json.insert(report.json.end(), {{"replay", {path}}, {"jobs_completed", jobs}});
    return {};
  }

  static Result<> explain_desync(const DemoMatch& match, Console& console, Report& report) {
    const std::vector<std::string> reports = match.find_reports();
    if (reports.size() != 1) {
      return Error{fmt::format("the drill left {} reports in place of one; see {}", reports.size(),
                               printable(match.file_of(DemoMatch::drilled_peer, ".log"))),
                   Fault::Desync};
    }

    console.say(fmt::format(
        "\nThe drill corrupted one field of {0}'s state at tick {1}. {0} noticed on that tick,\n"
        "saved a report, was repaired from a keyframe and played on. Nobody else waited.",
        DemoMatch::names[DemoMatch::drilled_peer], DemoMatch::drill_tick));
    report.json.insert(report.json.end(), {{"report", {reports.front()}},
                                           {"planted_tick", integer_value(DemoMatch::drill_tick)}});
    if (console.wants_json()) return {};

    const Result<std::string> program = own_program();
    if (!program) return program.error();

    console.say(fmt::format("`diff {}` says:\n", printable(reports.front())));
    Result<ChildProcess> diff = ChildProcess::start({*program, "diff", reports.front()});
    if (!diff) return diff.error();
    diff->wait();
    return {};
  }

  void suggest_next_steps(const DemoMatch& match, const Context& context) const {
    const std::string replay = printable(match.file_of(0, ".replay"));
    const auto suggest = [&](const std::string& words, const char* purpose) {
      context.console.say(fmt::format("  {} {}\n      {}", context.program, words, purpose));
    };

    context.console.say("\nTry next:");
    suggest("info " + replay, "who played, and what they ordered");
    suggest("inspect " + replay + " --tick 1500", "the jobs and workers at one tick");
    suggest("host " + replay, "go on with this match, and get an invite for it");
    if (!options_.drills)
      suggest("demo --desync-drill", "see a desync found, explained and repaired");
    suggest("view " + replay, "watch this match in a browser");
  }

  DemoMatch::Options options_;
};

}  // namespace

std::unique_ptr<Subcommand> demo_subcommand() {
  return std::make_unique<Demo>();
}

}  // namespace isotick::cli
