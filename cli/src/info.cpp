#include <algorithm>
#include <map>

#include <fmt/core.h>

#include <isotick/core/text.hpp>
#include <isotick/replay/replay.hpp>

#include "subcommands.hpp"

namespace isotick::cli {
namespace {

constexpr std::size_t default_listed_commands = 100;
constexpr std::size_t default_listed_keyframes = 12;

/// Says whether to go on.
using CommandVisitor = std::function<bool(Tick tick, const Command& command)>;

Result<> visit_commands(const replay::Replay& file, Tick from, Tick to,
                        const CommandVisitor& visit) {
  for (const replay::Stretch& stretch : file.stretches()) {
    replay::FrameReader frames =
        file.frames(stretch, std::clamp(from, stretch.first_tick, stretch.last_tick));

    while (frames.tick() < stretch.last_tick && frames.tick() <= to) {
      const Result<replay::Frame> frame = frames.next();
      ISOTICK_TRY(frame);
      for (const Command& command : frame->commands) {
        if (!visit(frame->tick, command)) return {};
      }
    }
  }
  return {};
}

class Info final : public Subcommand {
 public:
  [[nodiscard]] std::string name() const override { return "info"; }

  [[nodiscard]] std::string summary() const override {
    return "Show a replay's versions, players, length, keyframes, commands and damage";
  }

  void declare(Flags& flags) override {
    flags.add("replay", path_, "A replay, under any rules");
    flags.add("--from", from_, {}, "List the commands from this tick");
    flags.add("--to", to_, {}, "List the commands up to this tick");
    flags.add("--all", lists_all_, "List every keyframe and command, and not only the first ones");
  }

  Result<Report> run(const Context& context) override {
    const Result<replay::Replay> file = replay::Replay::open(path_);
    ISOTICK_TRY(file);
    console_ = &context.console;

    show_versions(*context.game, *file);
    show_length(*file);
    show_keyframes(*file);
    ISOTICK_TRY(show_commands(*file));
    show_totals(file->census(), file->header().commands);
    ISOTICK_TRY(show_players(*file));

    Report report = show_damage(*file);
    report.lists.push_back(std::move(commands_));
    return report;
  }

 private:
  void row(std::string_view label, std::string_view text) const {
    console_->list(fmt::format("{:<11}{}", label, text));
  }

  void show_versions(const Game& game, const replay::Replay& file) {
    const replay::Header& header = file.header();
    const Result<> same = replay::check_rules(game, header);

    row("file", fmt::format("{}, format {}, {} bytes", file.name(), replay::format_version,
                            file.whole_bytes() + file.torn_bytes()));
    row("rules", same ? to_string(header.rules) : same.error().message);
    row("made by", printable(header.build + " on " + header.platform));
    row("seed", std::to_string(header.settings.seed));
    if (header.hash_interval > 1)
      row("hashed", fmt::format("every {} ticks", header.hash_interval));

    json_ = {{"format", integer_value(replay::format_version)},
             {"rules", {header.rules.name}},
             {"rules_version", integer_value(header.rules.version)},
             {"same_rules", {static_cast<bool>(same)}},
             {"build", {header.build}},
             {"platform", {header.platform}},
             {"seed", integer_value(header.settings.seed)},
             {"hash_interval", integer_value(header.hash_interval)}};
  }

  void show_length(const replay::Replay& file) {
    const std::string ending = file.ends_cleanly()
                                   ? "ends cleanly"
                                   : fmt::format(
                                         "ends early, at byte {}, as after a crash or while it is "
                                         "being written",
                                         file.whole_bytes());
    row("ticks", fmt::format("{} to {}; {}", file.first_tick(), file.last_tick(), ending));

    json_.push_back({"first_tick", integer_value(file.first_tick())});
    json_.push_back({"last_tick", integer_value(file.last_tick())});
    json_.push_back({"ends_early", {!file.ends_cleanly()}});
  }

  void show_keyframes(const replay::Replay& file) {
    std::vector<replay::KeyframeEntry> entries;
    for (const replay::Stretch& stretch : file.stretches()) {
      entries.insert(entries.end(), stretch.keyframes.begin(), stretch.keyframes.end());
      entries.insert(entries.end(), stretch.evidence.begin(), stretch.evidence.end());
    }

    std::string ticks;
    std::uint64_t bytes = 0;
    Value::List listed;
    for (const replay::KeyframeEntry& entry : entries) {
      const std::string reason{to_string(entry.reason)};
      if (entry.reason != replay::KeyframeReason::Periodic) {
        ticks += fmt::format(" {} ({})", entry.tick, reason);
      } else if (lists_all_ || listed.size() < default_listed_keyframes) {
        ticks += fmt::format(" {}", entry.tick);
      } else if (!ticks.ends_with("...")) {
        ticks += " ...";
      }

      bytes += entry.size;
      listed.push_back({Value::Record{{"tick", integer_value(entry.tick)},
                                      {"reason", {reason}},
                                      {"offset", integer_value(entry.offset)},
                                      {"bytes", integer_value(entry.size)}}});
    }

    row("keyframes", fmt::format("{}, in {} bytes, at ticks{}", entries.size(), bytes, ticks));
    json_.push_back({"keyframes", {std::move(listed)}});
  }

  Result<> show_commands(const replay::Replay& file) {
    std::uint64_t count = 0;

    const auto show = [&](Tick tick, const Command& command) {
      if (++count > default_listed_commands && !lists_all_) {
        row("", "and more: see --all, or --from and --to");
        return false;
      }

      const std::string words = replay::describe(file.header().commands, command);
      row(count == 1 ? "commands" : "", fmt::format("tick {}: {}", tick, words));
      if (console_->wants_json()) {
        commands_.add({Value::Record{{"tick", integer_value(tick)}, {"command", {words}}}});
      }
      return true;
    };

    return visit_commands(file, from_.value_or(0), to_.value_or(UINT64_MAX), show);
  }

  void show_totals(const replay::Census& census, const std::vector<CommandType>& types) {
    std::string text = fmt::format("{} commands", census.commands);
    Value::Record totals;
    for (const auto& [type, total] : census.orders_by_type) {
      const std::string name =
          type < types.size() ? types[type].name : fmt::format("order {}", type);
      text += fmt::format("{} {} {}", totals.empty() ? ":" : ",", total, printable(name));
      totals.push_back({name, integer_value(total)});
    }

    row("in all", text);
    json_.push_back({"commands", integer_value(census.commands)});
    json_.push_back({"orders", {std::move(totals)}});
  }

  Result<> show_players(const replay::Replay& file) {
    // A roster forgets nobody, so the last has all who joined before the recording or in its gaps.
    const replay::Stretch& last = **file.stretch_at(file.last_tick());
    const Result<replay::Roster> roster = file.read_roster(last.keyframes.front());
    ISOTICK_TRY(roster);

    std::map<PlayerId, replay::Player> players = file.census().joined;
    for (const replay::Player& player : *roster) {
      if (player.present || !player.name.empty()) players.emplace(player.id, player);
    }

    Value::List listed;
    for (const auto& [id, player] : players) {
      const auto number = static_cast<std::uint64_t>(id);
      const auto owner = static_cast<std::uint64_t>(player.owner);
      row(listed.empty() ? "players" : "",
          fmt::format("player {}, {}, as owner {}", number, in_quotes(player.name), owner));
      listed.push_back({Value::Record{{"id", integer_value(number)},
                                      {"name", {player.name}},
                                      {"owner", integer_value(owner)}}});
    }

    if (listed.empty()) row("players", "none joined");
    json_.push_back({"players", {std::move(listed)}});
    return {};
  }

  Report show_damage(const replay::Replay& file) {
    Value::List listed;
    for (const replay::Damage& damage : file.damage()) {
      row(listed.empty() ? "damage" : "", to_string(damage));
      listed.push_back({Value::Record{
          {"offset", integer_value(damage.offset)},
          {"bytes", integer_value(damage.size)},
          {"after_tick", damage.after_tick ? integer_value(*damage.after_tick) : Value{}}}});
    }
    json_.push_back({"damage", {std::move(listed)}});

    const Result<> undamaged = file.check_undamaged();
    if (undamaged) {
      row("damage", "none");
      return {std::move(json_)};
    }

    console_->log(undamaged.error().message);
    json_.push_back({"error", {undamaged.error().message}});
    return {std::move(json_), Fault::BadInput};
  }

  std::string path_;
  std::optional<std::uint64_t> from_;
  std::optional<std::uint64_t> to_;
  bool lists_all_ = false;

  Console* console_ = nullptr;
  Value::Record json_;
  JsonList commands_{"listed_commands"};
};

}  // namespace

std::unique_ptr<Subcommand> info_subcommand() {
  return std::make_unique<Info>();
}

}  // namespace isotick::cli
