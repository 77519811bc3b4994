#include <cstdio>

#include <fmt/core.h>

#include <isotick/core/text.hpp>
#include <isotick/tcp/tcp.hpp>

#include "joiner.hpp"
#include "named_files.hpp"
#include "paths.hpp"
#include "stop_signal.hpp"
#include "subcommands.hpp"
#include "temporary_folder.hpp"
#include "view/browser.hpp"
#include "view/viewer.hpp"

namespace isotick::cli {
namespace {

using OpenedSource = Result<std::unique_ptr<view::Source>>;

class View final : public Subcommand {
 public:
  [[nodiscard]] std::string name() const override { return "view"; }
  [[nodiscard]] std::string summary() const override { return "Watch or play in a browser"; }

  void declare(Flags& flags) override {
    flags.add("what", target_, "A replay, a desync report, a scenario or an invite");
    flags.add("--listen", listen_, "ADDR:PORT for the page (default: a free port on loopback)");
    flags.add("--no-browser", no_browser_, "Only print the URL");
    joiner_.declare(flags);
    flags.add("--record", record_, "Write a match's replay here (default: a temporary folder)");
    flags.add("--force", force_, "Replace that file if it exists");
  }

  Result<Report> run(const Context& context) override {
    if (target_.has_value() == joiner_.invite_file().has_value()) {
      return Error{"give one replay, desync report, scenario or invite, or --invite-file FILE"};
    }
    ISOTICK_TRY(check_outputs(
        {.inputs = {target_, joiner_.invite_file()}, .outputs = {record_, joiner_.key_file()}}));

    const Result<tcp::Address> address = tcp::parse_address(listen_);
    if (!address) return address.error().at("--listen");

    Result<view::Viewer> viewer = view::Viewer::listen(*address);
    ISOTICK_TRY(viewer);
    const OpenedSource source = open(context);
    ISOTICK_TRY(source);

    catch_stop_signals();
    announce(context.console, viewer->url());
    while (!stop_was_asked()) {
      viewer->serve(**source);
      if (folder_ && (*source)->simulation() != nullptr) folder_->keep();
      if (const std::optional<Error> failure = (*source)->failure()) return *failure;
    }

    Report report = (*source)->finish();
    if (record_ && replay::is_replay_file(*record_)) {
      report.json.push_back({"replay", {*record_}});
      context.console.say(
          fmt::format("Watch it again: {} view {}", context.program, printable(*record_)));
    }
    return report;
  }

 private:
  OpenedSource open(const Context& context) {
    if (!target_ || target_->find("://") != std::string::npos) return join(context);
    if (joiner_.spectates()) return Error{"--spectate needs an invite"};
    if (!replay::is_replay_file(*target_)) return play(context, *target_);
    if (record_) return Error{"--record needs a scenario or an invite; `cut` copies a replay"};

    Result<replay::Replay> file = replay::Replay::open(*target_);
    ISOTICK_TRY(file);
    if (const Result<> whole = file->check_undamaged(); !whole) {
      context.console.log(whole.error().message);
    }
    return view::replay_source(*context.game, std::move(*file));
  }

  OpenedSource play(const Context& context, const std::string& path) {
    Result<Scenario> scenario = context.game->read_scenario(path);
    ISOTICK_TRY(scenario);
    ISOTICK_TRY(check_outputs({.outputs = {record_}}, scenario->files));
    scenario->ticks.reset();  // One who plays stops when they like.

    const Result<net::Recording> into = recording();
    ISOTICK_TRY(into);
    Result<net::Session> session = net::Session::solo(
        context.game, std::move(*scenario), {.player = joiner_.seat(), .recording = *into});
    ISOTICK_TRY(session);
    return view::match_source(std::move(*session), path, true, context.console);
  }

  OpenedSource join(const Context& context) {
    const Result<tcp::Invite> invite = joiner_.read_invite(target_);
    ISOTICK_TRY(invite);
    const Result<net::Recording> into = recording();
    ISOTICK_TRY(into);

    const auto log = [&context](const std::string& text) { context.console.log(text); };
    Result<net::Session> session = joiner_.join(context.game, *invite, {.recording = *into}, log);
    ISOTICK_TRY(session);
    return view::match_source(std::move(*session), to_string(invite->address), false,
                              context.console);
  }

  Result<net::Recording> recording() {
    if (!record_) {
      Result<TemporaryFolder> folder = TemporaryFolder::make();
      ISOTICK_TRY(folder);
      record_ = to_utf8(to_path(folder_.emplace(std::move(*folder)).path()) / "match.replay");
    }
    if (record_->empty()) return Error{"--record needs the name of a file"};
    return net::Recording{*record_, force_};
  }

  void announce(Console& console, const std::string& url) {
    console.wants_json() ? console.print_json({Value::Record{{"url", {url}}}}) : console.say(url);
    std::fflush(stdout);
    console.log("Open that in a browser. Ctrl-C stops the viewer.");
    if (record_) console.log("Recording to " + printable(*record_));

    if (no_browser_) return;
    if (const Result<> opened = view::open_browser(url); !opened) {
      console.log(opened.error().message);
    }
  }

  std::optional<std::string> target_;
  std::string listen_ = "127.0.0.1:0";
  bool no_browser_ = false;
  std::optional<std::string> record_;
  bool force_ = false;

  Joiner joiner_;
  std::optional<TemporaryFolder> folder_;  // It is kept once there is a match in it.
};

}  // namespace

std::unique_ptr<Subcommand> view_subcommand() {
  return std::make_unique<View>();
}

}  // namespace isotick::cli
