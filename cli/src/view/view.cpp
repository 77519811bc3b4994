#include <cstdio>

#include <fmt/core.h>

#include <isotick/core/text.hpp>
#include <isotick/tcp/tcp.hpp>

#include "invite_files.hpp"
#include "named_files.hpp"
#include "paths.hpp"
#include "player_key.hpp"
#include "stop_signal.hpp"
#include "subcommands.hpp"
#include "view/browser.hpp"
#include "view/gate.hpp"
#include "view/viewer.hpp"

namespace isotick::cli {
namespace {

using OpenedSource = Result<std::unique_ptr<view::Source>>;

Result<std::string> new_temporary_replay() {
  std::error_code error;
  const std::filesystem::path folder = std::filesystem::temp_directory_path(error);
  if (error) return Error{"there is no temporary folder; give --record FILE", Fault::Io};

  return to_utf8(folder / ("isotick-" + view::random_token().substr(0, 8) + ".replay"));
}

class View final : public Subcommand {
 public:
  [[nodiscard]] std::string name() const override { return "view"; }
  [[nodiscard]] std::string summary() const override { return "Watch or play in a browser"; }

  void declare(Flags& flags) override {
    flags.add("what", target_, "A replay, a desync report, a scenario or an invite");
    flags.add("--invite-file", invite_file_, "Read the invite from here, out of sight of ps");
    flags.add("--listen", listen_, "ADDR:PORT for the page (default: a free port on loopback)");
    flags.add("--no-browser", no_browser_, "Only print the URL");
    flags.add("--name", name_, "In a match, what the others see (default: player)");
    flags.add("--owner", owner_, {0, UINT16_MAX},
              "Play as this owner (default: the first free one)");
    flags.add("--spectate", spectates_, "Join a match without playing");
    flags.add("--record", record_, "Write a match's replay here (default: a temporary folder)");
    flags.add("--force", force_, "Replace that file if it exists");
  }

  Result<Report> run(const Context& context) override {
    if (target_.has_value() == invite_file_.has_value()) {
      return Error{"give one replay, desync report, scenario or invite, or --invite-file FILE"};
    }
    ISOTICK_TRY(check_outputs({.inputs = {target_, invite_file_}, .outputs = {record_}}));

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
    if (invite_file_) {
      const Result<std::string> invite = read_invite_file(*invite_file_);
      return invite ? join(context, *invite) : invite.error();
    }
    if (target_->find("://") != std::string::npos) return join(context, *target_);
    if (spectates_) return Error{"--spectate needs an invite"};
    if (!replay::is_replay_file(*target_)) return play(context);
    if (record_) return Error{"--record needs a scenario or an invite; `cut` copies a replay"};

    Result<replay::Replay> file = replay::Replay::open(*target_);
    ISOTICK_TRY(file);
    if (const Result<> whole = file->check_undamaged(); !whole)
      context.console.log(whole.error().message);
    return view::replay_source(*context.game, std::move(*file));
  }

  OpenedSource play(const Context& context) {
    Result<Scenario> scenario = context.game->read_scenario(*target_);
    ISOTICK_TRY(scenario);
    ISOTICK_TRY(check_outputs({.outputs = {record_}}, scenario->files));
    scenario->ticks.reset();  // One who plays stops when they like.

    const Result<net::Recording> into = recording();
    ISOTICK_TRY(into);
    Result<net::Session> session = net::Session::solo(context.game, std::move(*scenario),
                                                      {.player = seat(), .recording = *into});
    ISOTICK_TRY(session);
    return view::match_source(std::move(*session), *target_, true, context.console);
  }

  OpenedSource join(const Context& context, const std::string& text) {
    const Result<tcp::Invite> invite = tcp::parse_invite(text);
    ISOTICK_TRY(invite);
    const Result<net::Recording> into = recording();
    ISOTICK_TRY(into);

    net::JoinOptions options{.seat = seat(), .spectate = spectates_, .recording = *into};
    // Without a key that outlasts the process, a restart only makes a new player.
    const std::string owner = owner_ ? std::to_string(*owner_) : "";
    key_ =
        claim_usual_key(fmt::format("{} {} {} {}", to_string(*invite), spectates_, owner, name_));
    if (key_) options.key = key_->secret;

    Result<net::Session> session = tcp::join(context.game, text, std::move(options));
    ISOTICK_TRY(session);
    return view::match_source(std::move(*session), to_string(invite->address), false,
                              context.console);
  }

  Result<net::Recording> recording() {
    if (!record_) {
      const Result<std::string> path = new_temporary_replay();
      ISOTICK_TRY(path);
      record_ = *path;
    }
    if (record_->empty()) return Error{"--record needs the name of a file"};
    return net::Recording{*record_, force_};
  }

  [[nodiscard]] net::Seat seat() const {
    net::Seat chosen{.name = name_};
    if (owner_) chosen.owner = static_cast<Owner>(*owner_);
    return chosen;
  }

  void announce(Console& console, const std::string& url) {
    console.wants_json() ? console.print_json({Value::Record{{"url", {url}}}}) : console.say(url);
    std::fflush(stdout);
    console.log("Open that in a browser. Ctrl-C stops the viewer.");
    if (record_) console.log("Recording to " + printable(*record_));

    if (no_browser_) return;
    if (const Result<> opened = view::open_browser(url); !opened)
      console.log(opened.error().message);
  }

  std::optional<std::string> target_;
  std::optional<std::string> invite_file_;
  std::string listen_ = "127.0.0.1:0";
  bool no_browser_ = false;
  std::string name_ = "player";
  std::optional<std::uint64_t> owner_;
  bool spectates_ = false;
  std::optional<std::string> record_;
  bool force_ = false;

  Result<PlayerKey> key_ = PlayerKey{};
};

}  // namespace

std::unique_ptr<Subcommand> view_subcommand() {
  return std::make_unique<View>();
}

}  // namespace isotick::cli
