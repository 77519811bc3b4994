#include "typed_commands.hpp"

#include <array>
#include <charconv>
#include <cstdio>
#include <mutex>
#include <sstream>
#include <thread>
#include <utility>

#include <fmt/core.h>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include <isotick/core/text.hpp>

namespace isotick::cli {
namespace {

constexpr std::size_t max_typed_bytes = 65536;

constexpr std::string_view typed_help =
    "type a line to chat, or /who, /pause, /resume, /speed PERCENT, /kick MEMBER, "
    "/reassign MEMBER OWNER, /revoke player|spectator|admin, /save FILE or /quit";

std::optional<std::uint16_t> typed_number(std::istream& words) {
  std::string word;
  words >> word;

  std::uint16_t number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc{} || end != word.data() + word.size()) return std::nullopt;
  return number;
}

void list_members(const net::Session& session, Console& console) {
  for (const net::Member& member : session.lobby().members) {
    if (member.presence != net::Presence::Here && member.presence != net::Presence::Away) continue;

    const std::string place =
        member.spectator ? "spectator" : fmt::format("owner {}", static_cast<int>(member.owner));
    console.log(fmt::format("member {}: {}, {}{}", static_cast<int>(member.id),
                            printable(member.name), place,
                            member.presence == net::Presence::Away ? ", away" : ""));
  }
}

bool revoke_typed(std::istream& words, net::Session& session) {
  constexpr std::array<std::string_view, 3> invites{"spectator", "player", "admin"};

  std::string word;
  words >> word;
  const auto* found = std::find(invites.begin(), invites.end(), lower_case(word));
  if (found == invites.end()) return false;

  session.revoke_invite(static_cast<net::Access>(found - invites.begin()));
  return true;
}

void save_typed(std::istream& words, const net::Session& session, const SaveRules& rules,
                Console& console) {
  std::string path;
  std::getline(words >> std::ws, path);

  NamedFiles files = rules.in_use;
  files.outputs.emplace_back(path);
  Result<> saved = check_outputs(files);
  if (saved) saved = session.save(path, rules.replaces_others);

  console.log(saved ? fmt::format("saved tick {} to {}", session.status().tick, printable(path))
                    : saved.error().message);
}

bool obey_with_numbers(const std::string& command, std::istream& words, net::Session& session) {
  const std::optional<std::uint16_t> first = typed_number(words);
  const std::optional<std::uint16_t> second = typed_number(words);

  if (command == "/speed" && first) {
    session.set_speed(*first);
  } else if (command == "/kick" && first) {
    session.kick(PlayerId{*first});
  } else if (command == "/reassign" && first && second) {
    session.reassign(PlayerId{*first}, Owner{*second});
  } else {
    return false;
  }
  return true;
}

/// False if the line is not understood.
bool obey_line(const std::string& line, net::Session& session, const SaveRules& saving,
               Console& console) {
  std::istringstream words{line};
  std::string command;
  if (!(words >> command)) return true;
  command = lower_case(command);

  if (!command.starts_with('/')) {
    session.chat(line);
  } else if (command == "/who") {
    list_members(session, console);
  } else if (command == "/pause" || command == "/resume") {
    session.set_paused(command == "/pause");
  } else if (command == "/save") {
    save_typed(words, session, saving, console);
  } else if (command == "/quit") {
    session.stop();
  } else if (command == "/revoke") {
    return revoke_typed(words, session);
  } else {
    return obey_with_numbers(command, words, session);
  }
  return true;
}

}  // namespace

struct TypedCommands::Lines {
  std::mutex mutex;
  std::string text;
};

TypedCommands::TypedCommands(SaveRules saving)
    : lines_{std::make_shared<Lines>()}, saving_{std::move(saving)} {
  // Below stdio, whose lock a blocked reader would still hold when the process exits.
  std::thread{[lines = lines_] {
    for (std::array<char, 1024> buffer{};;) {
      const auto count = read(0, buffer.data(), buffer.size());
      const std::lock_guard lock{lines->mutex};
      if (count <= 0) return lines->text.push_back('\n');

      if (lines->text.size() > max_typed_bytes) lines->text.clear();
      lines->text.append(buffer.data(), static_cast<std::size_t>(count));
    }
  }}.detach();
}

void TypedCommands::obey(net::Session& session, Console& console) {
  std::unique_lock lock{lines_->mutex};
  const std::size_t last_break = lines_->text.rfind('\n');
  if (last_break == std::string::npos) return;

  std::istringstream typed{lines_->text.substr(0, last_break)};
  lines_->text.erase(0, last_break + 1);
  lock.unlock();

  for (std::string line; std::getline(typed, line);) {
    if (line.ends_with('\r')) line.pop_back();
    if (!obey_line(line, session, saving_, console)) console.log(typed_help);
  }
}

}  // namespace isotick::cli
