#include <fmt/core.h>

#include <isotick/core/text.hpp>
#include <isotick/tcp/tcp.hpp>

#include "invite_files.hpp"
#include "live_match.hpp"
#include "player_key.hpp"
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
    flags.add("--invite-file", invite_file_, "Read the invite from here, out of sight of ps");
    flags.add("--name", name_, "What the others see (default: player)");
    flags.add("--owner", owner_, {0, UINT16_MAX},
              "Play as this owner (default: the first free one)");
    flags.add("--bot", plays_bot_, "Let the game's bot give the orders");
    flags.add("--spectate", spectates_, "Watch without playing");
    flags.add("--key-file", key_file_, "Keep the secret for rejoining here");
    flags.add("--report-folder", report_folder_, "Put desync reports here");
    flags.add("--patience", patience_, {0, 1'000'000},
              "Seconds to wait for the host (default: 3 at first, 60 once it was lost)");
    live_.declare(flags);
  }

  Result<Report> run(const Context& context) override {
    if (spectates_ && (plays_bot_ || owner_)) {
      return Error{"a spectator does not play; leave out --spectate, or --bot and --owner"};
    }
    if (plays_bot_ && !context.game->make_bot(Owner{})) return Error{"this game has no bot"};
    ISOTICK_TRY(live_.check_files({.inputs = {invite_file_}, .outputs = {key_file_}}));

    const Result<std::string> invite = read_invite();
    if (!invite) return invite.error();
    ISOTICK_TRY(live_.prepare(context.console));

    const Result<PlayerKey> key = claim_key(*invite);
    if (!key) return key.error();

    Result<net::Session> session = tcp::join(context.game, *invite, options(key->secret));
    if (!session) return session.error();

    BotPlayer bot;
    return live_.play(context, *session, [&] {
      if (plays_bot_) bot.think(*session);
    });
  }

 private:
  Result<std::string> read_invite() const {
    if (invite_.has_value() == invite_file_.has_value()) {
      return Error{"give either an invite or --invite-file FILE"};
    }

    const Result<std::string> text =
        invite_file_ ? read_invite_file(*invite_file_) : invite_.value_or("");
    if (!text) return text.error();

    const Result<tcp::Invite> invite = tcp::parse_invite(*text);
    if (invite) return to_string(*invite);
    return invite_file_ ? invite.error().at(printable(*invite_file_)) : invite.error();
  }

  Result<PlayerKey> claim_key(const std::string& invite) {
    if (key_file_) return claim_key_file(*key_file_);

    const std::string owner = owner_ ? std::to_string(*owner_) : "";
    Result<PlayerKey> key =
        claim_usual_key(fmt::format("{} {} {} {}", invite, spectates_, owner, name_));
    if (key) return key;

    live_.log("after a restart you will be a new player, unless you give --key-file: " +
              key.error().message);
    return PlayerKey{net::random_secret()};
  }

  [[nodiscard]] net::JoinOptions options(const net::Secret& key) const {
    net::JoinOptions chosen{.seat = {.name = name_},
                            .spectate = spectates_,
                            .key = key,
                            .recording = live_.recording(),
                            .report_folder = report_folder_};
    if (owner_) chosen.seat.owner = static_cast<Owner>(*owner_);
    if (patience_) chosen.first_patience = chosen.patience = std::chrono::seconds{*patience_};
    return chosen;
  }

  std::optional<std::string> invite_;
  std::optional<std::string> invite_file_;
  std::string name_ = "player";
  std::optional<std::uint64_t> owner_;
  bool plays_bot_ = false;
  bool spectates_ = false;
  std::optional<std::string> key_file_;
  std::string report_folder_;
  std::optional<std::uint64_t> patience_;

  LiveMatch live_;
};

}  // namespace

std::unique_ptr<Subcommand> join_subcommand() {
  return std::make_unique<Join>();
}

}  // namespace isotick::cli
