#include <fmt/core.h>

#include <isotick/core/text.hpp>
#include <isotick/replay/replay.hpp>
#include <isotick/tcp/tcp.hpp>

#include "invite_files.hpp"
#include "live_match.hpp"
#include "paths.hpp"
#include "subcommands.hpp"

namespace isotick::cli {
namespace {

Result<std::optional<tcp::Address>> address_flag(const std::string& flag,
                                                 const std::optional<std::string>& text) {
  if (!text) return std::optional<tcp::Address>{};

  const Result<tcp::Address> address = tcp::parse_address(*text);
  if (!address) return address.error().at(flag);
  return std::optional{*address};
}

class Host final : public Subcommand {
 public:
  [[nodiscard]] std::string name() const override { return "host"; }

  [[nodiscard]] std::string summary() const override {
    return "Host a match from a scenario, or go on from a replay or a save";
  }

  void declare(Flags& flags) override {
    flags.add("file", source_, "A scenario or a replay; without one, the game's own first state");
    flags.add("--listen", listen_, "ADDR:PORT to listen on (default: a free port on loopback)");
    flags.add("--public-address", public_address_, "ADDR or ADDR:PORT to put in the invite");
    flags.add("--players", players_, {0, 512},
              "Start when this many have joined (default: 1); with 0, run even while nobody plays");
    flags.add("--ticks", ticks_, {}, "Stop at this tick (default: the scenario's, or never)");
    flags.add("--tick-rate", tick_rate_, {1, 1'000'000}, "Ticks a second (default: 20)");
    flags.add("--resume", resumes_, "Go on from the --record file if it exists; peers wait for it");
    flags.add("--from-tick", from_tick_, {}, "Go on from this tick of the replay, into --record");
    flags.add("--hash-interval", hash_interval_, {1, 1'000'000},
              "Ticks between hashes (default: 1)");
    flags.add("--no-shared-owners", forbids_sharing_,
              "Refuse a newcomer an owner that has a player");
    flags.add("--admin-pace", admins_set_pace_, "Let only admins pause and set the speed");
    invite_files_.declare(flags);
    live_.declare(flags);
  }

  Result<Report> run(const Context& context) override {
    const auto address = address_flag("--listen", listen_);
    const auto public_address = address_flag("--public-address", public_address_);
    ISOTICK_TRY(address);
    ISOTICK_TRY(public_address);
    ISOTICK_TRY(check_flags());
    ISOTICK_TRY(live_.check_files(named_files()));

    Result<net::Opening> opening = choose_opening(*context.game);
    if (!opening) return opening.error();

    const auto* resume = std::get_if<net::Resume>(&*opening);
    const bool continues = resumes_ || (resume != nullptr && is_own(resume->path));
    const bool is_recorded = live_.record_path() || (resume != nullptr && resume->append);
    const bool leaves_source = resume != nullptr && !is_recorded;
    ISOTICK_TRY(invite_files_.check(live_.forces(), continues));
    ISOTICK_TRY(live_.prepare(context.console, continues));

    const auto publish = [&](const tcp::Invites& invites) {
      return invite_files_.write(context, invites);
    };
    Result<tcp::Hosted> hosted = tcp::host(context.game, std::move(*opening), options(),
                                           {*address, *public_address, publish});
    if (!hosted) return hosted.error();

    live_.log(fmt::format("hosting {} from tick {} on {}", to_string(context.game->identity()),
                          hosted->session.status().tick, to_string(hosted->address)));
    if (leaves_source) {
      live_.log("the file is left as it is; give --record FILE to keep what follows");
    }

    ISOTICK_TRY(publish(hosted->invites));
    return live_.play(context, hosted->session);
  }

 private:
  /// Whether a host on this machine recorded the replay.
  static bool is_own(const std::string& replay) { return path_exists(tcp::keys_path(replay)); }

  Result<> check_flags() const {
    const std::optional<std::string>& record = live_.record_path();
    if (resumes_ && !record) return Error{"--resume needs --record FILE, to go on from"};
    if (from_tick_ && (!record || !source_ || !replay::is_replay_file(*source_))) {
      return Error{"--from-tick needs a replay to go on from, and --record with a new file"};
    }
    return {};
  }

  [[nodiscard]] NamedFiles named_files() const {
    const std::optional<std::string>& record = live_.record_path();
    const std::vector<std::string> invites = invite_files_.paths();

    NamedFiles files{.outputs = {invites.begin(), invites.end()}};
    if (record) files.outputs.emplace_back(tcp::keys_path(*record));
    if (!source_) return files;

    const bool appends =
        record && replay::is_replay_file(*source_) && is_same_file(*source_, *record);
    if (!appends) files.inputs = {source_, tcp::keys_path(*source_)};
    return files;
  }

  Result<net::Opening> choose_opening(const Game& game) {
    const std::optional<std::string>& record = live_.record_path();
    const bool from_replay = source_ && replay::is_replay_file(*source_);

    std::optional<Scenario> scenario;
    if (source_ && !from_replay) {
      Result<Scenario> read = game.read_scenario(*source_);
      if (!read) return read.error();

      NamedFiles files = named_files();
      files.inputs.insert(files.inputs.end(), read->files.begin(), read->files.end());
      ISOTICK_TRY(live_.check_files(std::move(files)));

      if (!ticks_) ticks_ = read->ticks;
      scenario = std::move(*read);
    }

    if (resumes_ && record && path_exists(*record)) {
      return net::Opening{
          net::Resume{.path = *record, .scenario = std::move(scenario), .append = true}};
    }
    if (scenario) return net::Opening{std::move(*scenario)};

    if (source_) {
      const bool append = record ? is_same_file(*source_, *record) : is_own(*source_);
      return net::Opening{net::Resume{.path = *source_, .tick = from_tick_, .append = append}};
    }

    MatchSettings settings{.slots = {{}}};
    for (std::uint16_t owner = 1; owner < players_; ++owner) {
      settings.slots.push_back({Owner{owner}});
    }
    return net::Opening{std::move(settings)};
  }

  [[nodiscard]] net::HostOptions options() const {
    return {.player = std::nullopt,
            .players = static_cast<std::uint32_t>(players_.value_or(1)),
            .tick_rate = static_cast<std::uint32_t>(tick_rate_.value_or(20)),
            .last_tick = ticks_,
            .recording = live_.recording(),
            .hash_interval = static_cast<std::uint32_t>(hash_interval_.value_or(1)),
            .share_owners = !forbids_sharing_,
            .players_set_pace = !admins_set_pace_,
            .restarts = resumes_};
  }

  std::optional<std::string> source_;
  std::optional<std::string> listen_;
  std::optional<std::string> public_address_;
  std::optional<std::uint64_t> players_;
  std::optional<std::uint64_t> ticks_;
  std::optional<std::uint64_t> tick_rate_;
  std::optional<std::uint64_t> from_tick_;
  std::optional<std::uint64_t> hash_interval_;
  bool resumes_ = false;
  bool forbids_sharing_ = false;
  bool admins_set_pace_ = false;

  InviteFiles invite_files_;
  LiveMatch live_;
};

}  // namespace

std::unique_ptr<Subcommand> host_subcommand() {
  return std::make_unique<Host>();
}

}  // namespace isotick::cli
