#include "demo_match.hpp"

#include <thread>

#include <fmt/core.h>

#include <isotick/colony/colony.hpp>
#include <isotick/colony/scenario.hpp>
#include <isotick/core/text.hpp>

#include "named_files.hpp"
#include "paths.hpp"
#include "stop_signal.hpp"
#include "temporary_folder.hpp"

namespace isotick::cli {
namespace {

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
  std::string text = fmt::format("seed = 7\nticks = {}\n\n[terrain]\n{}\n", DemoMatch::ticks,
                                 map ? "file = " + toml_string(*map) : "size = [128, 128, 24]");

  for (std::size_t owner = 0; owner + 1 < DemoMatch::names.size(); ++owner) {
    text += fmt::format("\n[[worker]]\nowner = {}\ncount = {}\n", owner, DemoMatch::workers_each);
  }
  return text;
}

Result<std::string> make_demo_folder(const std::optional<std::string>& wanted) {
  if (!wanted) {
    Result<TemporaryFolder> folder = TemporaryFolder::make();
    ISOTICK_TRY(folder);
    return folder->keep();
  }

  std::error_code error;
  std::filesystem::create_directories(to_path(*wanted), error);
  if (error) return Error{printable(*wanted) + ": " + error.message()};
  return *wanted;
}

}  // namespace

Result<DemoMatch> DemoMatch::prepare(const Options& options) {
  std::error_code ignored;
  std::optional<std::string> map;
  if (options.map) map = to_utf8(std::filesystem::absolute(to_path(*options.map), ignored));

  const std::string text = demo_scenario(map);
  ISOTICK_TRY(colony::parse_scenario(colony::rules(), text, "the demo's scenario"));

  const Result<std::string> folder = make_demo_folder(options.folder);
  ISOTICK_TRY(folder);

  DemoMatch match{*folder, options.drills};
  ISOTICK_TRY(match.clear_outputs(options));
  ISOTICK_TRY(write_file(match.file("demo.toml"), bytes_of(text), replay::Overwrite::Refuse));
  return match;
}

std::string DemoMatch::file(const std::string& name) const {
  return to_utf8(to_path(folder_) / to_path(name));
}

std::string DemoMatch::file_of(std::size_t process, const char* ending) const {
  return file(std::string{names[process]} + ending);
}

Result<> DemoMatch::clear_outputs(const Options& options) const {
  std::vector<std::string> outputs{file("demo.toml"), file("invite"), file("host.replay.keys")};
  for (std::size_t process = 0; process < names.size(); ++process) {
    for (const char* ending : {".replay", ".log", ".key"}) {
      outputs.push_back(file_of(process, ending));
    }
  }

  ISOTICK_TRY(
      check_outputs({.inputs = {options.map}, .outputs = {outputs.begin(), outputs.end()}}));

  using replay::Overwrite;
  for (const std::string& path : outputs) {
    ISOTICK_TRY(create_file(path, options.force ? Overwrite::Allow : Overwrite::Refuse));
  }

  std::error_code ignored;
  for (const std::string& path : outputs) std::filesystem::remove(to_path(path), ignored);
  return {};
}

std::vector<std::string> DemoMatch::arguments_of(std::size_t process) const {
  if (process == 0) return {"host", file("demo.toml"), "--players", "3", "--tick-rate", "1000"};

  std::vector<std::string> arguments{"join",       "--bot",
                                     "--name",     names[process],
                                     "--owner",    std::to_string(process - 1),
                                     "--key-file", file_of(process, ".key")};
  if (drills_ && process == drilled_peer) {
    arguments.insert(arguments.end(), {"--plant-desync", std::to_string(drill_tick)});
  }
  return arguments;
}

Result<> DemoMatch::start(std::size_t process) {
  const Result<std::string> program = own_program();
  ISOTICK_TRY(program);

  std::vector<std::string> arguments = arguments_of(process);
  arguments.insert(arguments.begin(), *program);
  arguments.insert(arguments.end(),
                   {"--invite-file", file("invite"), "--record", file_of(process, ".replay")});

  Result<ChildProcess> child = ChildProcess::start(arguments, file_of(process, ".log"));
  ISOTICK_TRY(child);
  processes_.push_back(std::move(*child));
  return {};
}

/// Sleeps a moment, and says how many processes are running.
Result<std::size_t> DemoMatch::look_in() {
  std::this_thread::sleep_for(std::chrono::milliseconds{10});
  if (stop_was_asked()) return Error{"the demo was stopped", Fault::Io};

  std::size_t running = 0;
  for (std::size_t process = 0; process < processes_.size(); ++process) {
    const std::optional<int> code = processes_[process].exit_code();
    if (!code) ++running;
    if (!code || *code == 0 || *code == static_cast<int>(Fault::Desync)) continue;

    return Error{fmt::format("{} stopped with exit code {}; see {}", names[process], *code,
                             printable(file_of(process, ".log"))),
                 Fault::Io};
  }
  return running;
}

Result<> DemoMatch::play(Console& console) {
  catch_stop_signals();
  ISOTICK_TRY(start(0));

  for (std::size_t running = 1; running > 0;) {
    if (processes_.size() < names.size() && path_exists(file("invite"))) {
      ISOTICK_TRY(start(processes_.size()));
    }

    const Result<std::size_t> count = look_in();
    ISOTICK_TRY(count);
    running = *count;
    show_progress(console);
  }
  return {};
}

void DemoMatch::show_progress(Console& console) {
  if (!followed_) {
    Result<replay::Replay> opened = replay::Replay::open(file_of(0, ".replay"));
    if (opened) followed_ = std::move(*opened);
  } else if (followed_->refresh()) {
    console.progress(fmt::format("tick {} of {}", followed_->last_tick(), ticks));
  }
}

std::vector<std::string> DemoMatch::find_reports() const {
  std::error_code ignored;
  const auto began = std::filesystem::last_write_time(to_path(file("demo.toml")), ignored);

  std::vector<std::string> reports;
  for (const auto& entry : std::filesystem::directory_iterator{to_path(folder_), ignored}) {
    if (entry.path().extension() == ".report" && entry.last_write_time(ignored) >= began) {
      reports.push_back(to_utf8(entry.path()));
    }
  }
  return reports;
}

}  // namespace isotick::cli
