#include "joiner.hpp"
#include "live_match.hpp"
#include "subcommands.hpp"

namespace isotick::cli {
namespace {

/// Plays a session with the game's bot, as whichever owner the host gives.
class BotPlayer {
 public:
  void think(net::Session& session) {
    const std::optional<Owner> owner = session.owner();
    const net::Status& status = session.status();
    if (!owner || status.phase != net::Phase::Playing || status.tick == last_tick_) return;

    // An old state would only make it give again the orders that are on their way.
    if (!session.in_flight().empty()) return;

    if (owner != owner_ || status.tick < last_tick_) bot_ = session.game().make_bot(*owner);
    owner_ = owner;
    last_tick_ = status.tick;
    if (!bot_) return;

    for (Order& order : bot_->think(*session.simulation())) {
      if (!session.submit(std::move(order))) break;
    }
  }

 private:
  std::unique_ptr<Bot> bot_;
  std::optional<Owner> owner_;
  std::optional<Tick> last_tick_;
};

class Join final : public Subcommand {
 public:
  [[nodiscard]] std::string name() const override { return "join"; }
  [[nodiscard]] std::string summary() const override {
    return "Join a match, and play until it ends";
  }

  void declare(Flags& flags) override {
    flags.add("invite", invite_, "The host's invite");
    joiner_.declare(flags);
    flags.add("--bot", plays_bot_, "Let the game's bot give the orders");
    flags.add("--report-folder", report_folder_, "Put desync reports here");
    flags.add("--patience", patience_, {0, 1'000'000},
              "Seconds to wait for the host (default: 3 at first, 60 once it was lost)");
    live_.declare(flags);
  }

  Result<Report> run(const Context& context) override {
    if (joiner_.spectates() && plays_bot_) {
      return Error{"a spectator does not play; leave out --spectate or --bot"};
    }
    if (plays_bot_ && !context.game->make_bot(Owner{})) return Error{"this game has no bot"};
    ISOTICK_TRY(
        live_.check_files({.inputs = {joiner_.invite_file()}, .outputs = {joiner_.key_file()}}));

    const Result<tcp::Invite> invite = joiner_.read_invite(invite_);
    if (!invite) return invite.error();
    ISOTICK_TRY(live_.prepare(context.console));

    const auto log = [this](const std::string& text) { live_.log(text); };
    Result<net::Session> session = joiner_.join(context.game, *invite, options(), log);
    if (!session) return session.error();

    BotPlayer bot;
    return live_.play(context, *session, [&] {
      if (plays_bot_) bot.think(*session);
    });
  }

 private:
  [[nodiscard]] net::JoinOptions options() const {
    net::JoinOptions chosen{.recording = live_.recording(), .report_folder = report_folder_};
    if (patience_) chosen.first_patience = chosen.patience = std::chrono::seconds{*patience_};
    return chosen;
  }

  std::optional<std::string> invite_;
  bool plays_bot_ = false;
  std::string report_folder_;
  std::optional<std::uint64_t> patience_;

  Joiner joiner_;
  LiveMatch live_;
};

}  // namespace

std::unique_ptr<Subcommand> join_subcommand() {
  return std::make_unique<Join>();
}

}  // namespace isotick::cli
