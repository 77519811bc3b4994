#include "demo.hpp"

#include <array>
#include <thread>

#include <fmt/core.h>

#include <isotick/colony/colony.hpp>
#include <isotick/colony/scenario.hpp>
#include <isotick/core/text.hpp>
#include <isotick/net/lobby.hpp>
#include <isotick/replay/playback.hpp>
#include <isotick/replay/verify.hpp>

#include "child_process.hpp"
#include "paths.hpp"
#include "stop_signal.hpp"

namespace isotick::cli {
namespace {

constexpr Tick demo_ticks = 3000;
constexpr Tick drill_tick = 1000;
constexpr int workers_each = 20;

/// The host, and then its peers.
constexpr std::array<const char*, 4> demo_names{"host", "alder", "birch", "cedar"};
constexpr std::size_t drilled_peer = 2;

std::string toml_string(const std::string& text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool is_plain = byte >= 0x20 && byte != 0x7f && letter != '"' && letter != '\\';
    quoted += is_plain ? std::string{letter} : fmt::format("\\u{:04x}", byte);
  }
  return quoted + "\"";
}

std::string demo_scenario(const std::optional<std::string>& map) {
  std::string text = fmt::format("seed = 7\nticks = {}\n\n[terrain]\n{}\n", demo_ticks,
                                 map ? "file = " + toml_string(*map) : "size = [128, 128, 24]");

  for (std::size_t owner = 0; owner + 1 < demo_names.size(); ++owner) {
    text += fmt::format("\n[[worker]]\nowner = {}\ncount = {}\n", owner, workers_each);
  }
  return text;
}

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
    flags.add("--map", map_, "Play on this map file (default: generated hills and caves)");
    flags.add("--out", out_, "Keep the replays and logs here (default: a new temporary folder)");
    flags.add("--desync-drill", drills_, "Corrupt one peer's state, to show a desync report");
    flags.add("--force", force_, "Replace the files of an earlier demo");
  }

  Result<Report> run(const Context& context) override {
    ISOTICK_TRY(write_scenario());

    context.console.say(
        fmt::format("A host and three bot peers, four processes on loopback, play {} ticks on {}.",
                    demo_ticks, map_ ? printable(*map_) : "generated hills and caves"));
    ISOTICK_TRY(play(context.console));

    Report report;
    ISOTICK_TRY(compare_hashes(context.console, report));
    ISOTICK_TRY(verify(context, report));
    if (drills_) ISOTICK_TRY(explain_desync(context.console, report));

    suggest_next_steps(context);
    report.json.push_back({"ok", {!report.fault}});
    return report;
  }

 private:
  [[nodiscard]] std::string file(const std::string& name) const {
    return to_utf8(folder_ / to_path(name));
  }

  [[nodiscard]] std::string file_of(std::size_t process, const char* ending) const {
    return file(std::string{demo_names[process]} + ending);
  }

  Result<> write_scenario() {
    std::error_code error;
    std::optional<std::string> map;
    if (map_) map = to_utf8(std::filesystem::absolute(to_path(*map_), error));

    const std::string text = demo_scenario(map);
    ISOTICK_TRY(colony::parse_scenario(colony::rules(), text, "the demo's scenario"));

    const std::string unique = to_string(hash_bytes(net::random_secret())).substr(0, 6);
    folder_ = out_ ? to_path(*out_)
                   : std::filesystem::temp_directory_path(error) / ("isotick-demo-" + unique);
    std::filesystem::create_directories(folder_, error);
    if (error) return Error{printable(to_utf8(folder_)) + ": " + error.message()};

    ISOTICK_TRY(clear_outputs());
    return write_file(file("demo.toml"), bytes_of(text), replay::Overwrite::Refuse);
  }

  Result<> clear_outputs() const {
    std::vector<std::string> outputs{file("demo.toml"), file("invite"), file("host.replay.keys")};
    for (std::size_t process = 0; process < demo_names.size(); ++process) {
      for (const char* ending : {".replay", ".log", ".key"})
        outputs.push_back(file_of(process, ending));
    }

    using replay::Overwrite;
    for (const std::string& path : outputs) {
      ISOTICK_TRY(create_file(path, force_ ? Overwrite::Allow : Overwrite::Refuse));
    }

    std::error_code ignored;
    for (const std::string& path : outputs) std::filesystem::remove(to_path(path), ignored);
    return {};
  }

  [[nodiscard]] std::vector<std::string> arguments_of(std::size_t process) const {
    if (process == 0) return {"host", file("demo.toml"), "--players", "3", "--tick-rate", "1000"};

    std::vector<std::string> arguments{"join",       "--bot",
                                       "--name",     demo_names[process],
                                       "--owner",    std::to_string(process - 1),
                                       "--key-file", file_of(process, ".key")};
    if (drills_ && process == drilled_peer) {
      arguments.insert(arguments.end(), {"--plant-desync", std::to_string(drill_tick)});
    }
    return arguments;
  }

  Result<> start(std::size_t process) {
    const Result<std::string> program = own_program();
    if (!program) return program.error();

    std::vector<std::string> arguments = arguments_of(process);
    arguments.insert(arguments.begin(), *program);
    arguments.insert(arguments.end(),
                     {"--invite-file", file("invite"), "--record", file_of(process, ".replay")});

    Result<ChildProcess> child = ChildProcess::start(arguments, file_of(process, ".log"));
    if (!child) return child.error();
    processes_.push_back(std::move(*child));
    return {};
  }

  /// Sleeps a moment, and says how many processes are running.
  Result<std::size_t> look_in() {
    std::this_thread::sleep_for(std::chrono::milliseconds{10});
    if (stop_was_asked()) return Error{"the demo was stopped", Fault::Io};

    std::size_t running = 0;
    for (std::size_t process = 0; process < processes_.size(); ++process) {
      const std::optional<int> code = processes_[process].exit_code();
      if (!code) ++running;
      if (!code || *code == 0 || *code == static_cast<int>(Fault::Desync)) continue;

      return Error{fmt::format("{} stopped with exit code {}; see {}", demo_names[process], *code,
                               printable(file_of(process, ".log"))),
                   Fault::Io};
    }
    return running;
  }

  Result<> play(Console& console) {
    catch_stop_signals();
    ISOTICK_TRY(start(0));

    for (std::size_t running = 1; running > 0;) {
      if (processes_.size() < demo_names.size() && path_exists(file("invite"))) {
        ISOTICK_TRY(start(processes_.size()));
      }

      const Result<std::size_t> count = look_in();
      if (!count) return count.error();
      running = *count;
      show_progress(console);
    }
    return {};
  }

  void show_progress(Console& console) {
    if (!followed_) {
      Result<replay::Replay> opened = replay::Replay::open(file_of(0, ".replay"));
      if (opened) followed_ = std::move(*opened);
    } else if (followed_->refresh()) {
      console.progress(fmt::format("tick {} of {}", followed_->last_tick(), demo_ticks));
    }
  }

  Result<> compare_hashes(Console& console, Report& report) const {
    Value::List hashes;
    Tick tick = 0;
    console.say("");

    for (std::size_t process = 0; process < demo_names.size(); ++process) {
      const Result<replay::KeyframeEntry> state = last_state(file_of(process, ".replay"));
      if (!state) return state.error();

      console.say(fmt::format("  {:<7}tick {}  hash {}", demo_names[process], state->tick,
                              to_string(state->hash)));
      hashes.push_back({to_string(state->hash)});
      if (process == 0) tick = state->tick;
      if (hashes.back() != hashes.front()) report.fault = Fault::Desync;
    }

    console.say(report.fault ? "\nThe hashes differ." : "\nAll four ended on the same hash.");
    report.json = {{"tick", integer_value(tick)}, {"hashes", {std::move(hashes)}}};
    return {};
  }

  Result<> verify(const Context& context, Report& report) const {
    const std::string path = file_of(0, ".replay");
    const Result<replay::Replay> replay = replay::Replay::open(path);
    if (!replay) return replay.error();

    const auto end = replay::Playback::open(*context.game, *replay, replay->last_tick());
    const Result<replay::Verdict> verdict = replay::verify(*context.game, *replay);
    ISOTICK_TRY(end);
    ISOTICK_TRY(verdict);

    const Value figures{end->replica().simulation().figures()};
    const Value& jobs = *figures.find("jobs_completed");
    context.console.say(fmt::format("Their {} workers completed {} jobs, and the colony holds {}.",
                                    3 * workers_each, to_string(jobs),
                                    to_string(*figures.find("items"))));
    context.console.say(verdict->ok()
                            ? "The replay was simulated again, and every hash in it matches."
                            : "The replay does not verify.");

    const bool is_unplanned = !drills_ && !find_reports().empty();
    if (is_unplanned) context.console.say("A peer diverged on the way; see its log.");
    if (!verdict->ok() || is_unplanned) report.fault = Fault::Desync;

    report.json.insert(report.json.end(), {{"replay", {path}}, {"jobs_completed", jobs}});
    return {};
  }

  /// Those of this run, where an earlier one's may lie in the same folder.
  [[nodiscard]] std::vector<std::string> find_reports() const {
    std::error_code ignored;
    const auto began = std::filesystem::last_write_time(folder_ / "demo.toml", ignored);

    std::vector<std::string> reports;
    for (const auto& entry : std::filesystem::directory_iterator{folder_, ignored}) {
      if (entry.path().extension() == ".report" && entry.last_write_time(ignored) >= began) {
        reports.push_back(to_utf8(entry.path()));
      }
    }
    return reports;
  }

  Result<> explain_desync(Console& console, Report& report) const {
    const std::vector<std::string> reports = find_reports();
    if (reports.size() != 1) {
      return Error{fmt::format("the drill left {} reports in place of one; see {}", reports.size(),
                               printable(file_of(drilled_peer, ".log"))),
                   Fault::Desync};
    }

    console.say(fmt::format(
        "\nThe drill corrupted one field of {0}'s state at tick {1}. {0} noticed on that tick,\n"
        "saved a report, was repaired from a keyframe and played on. Nobody else waited.",
        demo_names[drilled_peer], drill_tick));
    report.json.insert(report.json.end(), {{"report", {reports.front()}},
                                           {"planted_tick", integer_value(drill_tick)}});
    if (console.wants_json()) return {};

    const Result<std::string> program = own_program();
    if (!program) return program.error();

    console.say(fmt::format("`diff {}` says:\n", printable(reports.front())));
    Result<ChildProcess> diff = ChildProcess::start({*program, "diff", reports.front()});
    if (!diff) return diff.error();
    diff->wait();
    return {};
  }

  void suggest_next_steps(const Context& context) const {
    const std::string replay = printable(file_of(0, ".replay"));
    const auto suggest = [&](const std::string& words, const char* purpose) {
      context.console.say(fmt::format("  {} {}\n      {}", context.program, words, purpose));
    };

    context.console.say("\nTry next:");
    suggest("info " + replay, "who played, and what they ordered");
    suggest("inspect " + replay + " --tick 1500", "the jobs and workers at one tick");
    suggest("host " + replay, "go on with this match, and get an invite for it");
    if (!drills_) suggest("demo --desync-drill", "see a desync found, explained and repaired");
    suggest("view " + replay, "watch this match in a browser");
  }

  std::optional<std::string> map_;
  std::optional<std::string> out_;
  bool drills_ = false;
  bool force_ = false;

  std::filesystem::path folder_;
  std::vector<ChildProcess> processes_;
  std::optional<replay::Replay> followed_;
};

}  // namespace

std::unique_ptr<Subcommand> demo_subcommand() {
  return std::make_unique<Demo>();
}

}  // namespace isotick::cli
