#include <fmt/core.h>

#include <isotick/cli/thread_pool.hpp>
#include <isotick/core/text.hpp>
#include <isotick/replay/driver.hpp>

#include "batch.hpp"
#include "divergence.hpp"
#include "fresh_process.hpp"
#include "paths.hpp"
#include "subcommands.hpp"
#include "temporary_folder.hpp"

namespace isotick::cli {
namespace {

/// More than one, whatever the machine, and not the count that a small one plays with.
constexpr unsigned twin_thread_count = 3;

/// Stands in the list of files for the game's own first state.
constexpr std::string_view no_file = "(first state)";

std::string verdict_of(const replay::TwinResult& twin) {
  if (!twin.skipped.empty()) return "was not run: " + twin.skipped;
  if (twin.bad_tick) return fmt::format("differs at tick {}", *twin.bad_tick);
  return twin.disagrees ? "crashed" : "agrees";
}

void add_twins(const replay::CheckResult& checked, FileResult& result) {
  Value::List twins;
  Value::List skipped;

  for (const replay::TwinResult& twin : checked.twins) {
    const std::string name{to_string(twin.twin)};
    result.lines.push_back(fmt::format("  {:<16}{}", name, verdict_of(twin)));
    twins.push_back({Value::Record{{"twin", {name}}, {"result", {verdict_of(twin)}}}});
    if (!twin.skipped.empty()) skipped.push_back({name});
  }

  result.json.push_back({"twins", {std::move(twins)}});
  result.json.push_back({"skipped", {std::move(skipped)}});
}

FileResult report_check(const std::string& path, const replay::CheckResult& checked) {
  FileResult result;
  if (!checked.finder) {
    result.lines = {
        fmt::format("{}: no difference up to tick {}.", printable(path), checked.last_tick)};
    result.json = {{"tick", integer_value(checked.last_tick)}};
    add_twins(checked, result);
    return result;
  }

  const replay::Twin finder = *checked.finder;
  result.fault = Fault::Desync;
  result.lines = {fmt::format("{}: the {} twin found a difference, which points to {}.",
                              printable(path), to_string(finder), caught_by(finder))};
  result.json = {{"twin", {std::string{to_string(finder)}}}};
  add_twins(checked, result);

  const replay::Divergence& divergence = checked.divergence;
  if (checked.twins[static_cast<std::size_t>(finder)].bad_tick) {
    add_lines(divergence, result.lines);
    add_json(divergence, result.json);
  } else {
    result.lines.insert(result.lines.end(), divergence.notes.begin(), divergence.notes.end());
  }
  return result;
}

replay::ScenarioSource scenario_source(const Game& game, const std::string& path) {
  if (replay::is_replay_file(path)) return {};
  return [&game, file = path == no_file ? std::nullopt : std::optional{path}] {
    return replay::open_scenario(game, file);
  };
}

class Check final : public Subcommand {
 public:
  [[nodiscard]] std::string name() const override { return "check"; }

  [[nodiscard]] std::string summary() const override {
    return "Hunt for non-determinism, by playing beside twins that should agree";
  }

  void declare(Flags& flags) override {
    flags.add("files", paths_,
              "Scenarios, replays or folders; without any, the game's own first state");
    flags.allow_none("files");
    flags.add("--ticks", options_.last_tick, {},
              "Stop at this tick (default: the file's last, or 1000)");
    flags.add("--every", options_.interval, {1},
              "Mean ticks between reloads and dropped caches (default: by the state's size)");
    batch_.declare(flags);

    flags.add("--twin-in", twin_folder_, "Be the fresh process of another check");
    flags.hide("--twin-in");
  }

  Result<Report> run(const Context& context) override {
    const Game& game = *context.game;
    if (paths_.empty()) paths_.emplace_back(no_file);
    if (twin_folder_) return be_twin(game, paths_.front(), *twin_folder_);

    return batch_.run(context.console, name(), paths_, ".toml",
                      [&](const std::string& path, const ParallelFor& pool) {
                        return check_file(game, path, pool);
                      });
  }

 private:
  Result<FileResult> check_file(const Game& game, const std::string& path,
                                const ParallelFor& pool) const {
    if (std::error_code absent; is_fifo(to_path(path), absent)) {
      return Error{"is a pipe, and each twin must read it; save it to a file"}.at(printable(path));
    }

    const Result<TemporaryFolder> folder = TemporaryFolder::make();
    ISOTICK_TRY(folder);
    const Result<replay::Reference> reference = make_reference(game, path, folder->path());
    ISOTICK_TRY(reference);

    replay::CheckOptions options = options_;
    options.parallel_for = pool;
    options.twin_threads = thread_pool(twin_thread_count);
    options.fresh_process = [&] {
      const std::string ticks = std::to_string(options_.last_tick.value_or(INT64_MAX));
      return run_in_fresh_process(
          folder->path(), {name(), "--twin-in", folder->path(), "--ticks", ticks, "--", path});
    };

    const Result<replay::CheckResult> checked = replay::check(game, *reference, options);
    ISOTICK_TRY(checked);

    FileResult result = report_check(path, *checked);
    result.scenario_files = reference->scenario_files;
    return result;
  }

  Result<replay::Reference> make_reference(const Game& game, const std::string& path,
                                           const std::string& folder) const {
    replay::ScenarioSource scenario = scenario_source(game, path);
    if (!scenario) return open_reference(game, path, folder);

    const Result<replay::SharedStorage> file =
        replay::create_file(reference_path(folder), replay::Overwrite::Refuse);
    ISOTICK_TRY(file);
    return replay::record_reference(game, std::move(scenario), options_.last_tick, *file);
  }

  static Result<replay::Reference> open_reference(const Game& game, const std::string& path,
                                                  const std::string& folder) {
    replay::ScenarioSource scenario = scenario_source(game, path);
    Result<replay::Replay> file = replay::Replay::open(scenario ? reference_path(folder) : path);
    ISOTICK_TRY(file);
    return replay::Reference{std::move(*file), std::move(scenario)};
  }

  Result<Report> be_twin(const Game& game, const std::string& path,
                         const std::string& folder) const {
    const Result<replay::Reference> reference = open_reference(game, path, folder);
    ISOTICK_TRY(reference);
    ISOTICK_TRY(serve_as_twin(game, *reference, options_, folder));
    return Report{};
  }

  std::vector<std::string> paths_;
  replay::CheckOptions options_;
  std::optional<std::string> twin_folder_;
  Batch batch_;
};

}  // namespace

std::unique_ptr<Subcommand> check_subcommand() {
  return std::make_unique<Check>();
}

}  // namespace isotick::cli
