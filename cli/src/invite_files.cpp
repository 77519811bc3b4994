#include "invite_files.hpp"

#include <cstdio>

#include <fmt/core.h>

#include <isotick/core/text.hpp>

namespace isotick::cli {
namespace {

constexpr std::uint64_t max_invite_file_bytes = 4096;

Result<> write_invite(const std::optional<std::string>& path, const std::string& invite) {
  if (!path) return {};
  return write_file(*path, bytes_of(invite + "\n"), replay::Overwrite::Allow,
                    replay::Readers::OnlyUser);
}

}  // namespace

void InviteFiles::declare(Flags& flags) {
  flags.add("--invite-file", player_, "Write the players' invite here, and do not print it");
  flags.add("--spectator-invite-file", spectator_, "Write an invite that cannot play here");
  flags.add("--admin-invite-file", admin_, "Write an invite that can kick and reassign here");
}

std::vector<std::string> InviteFiles::paths() const {
  std::vector<std::string> given;
  for (const std::optional<std::string>& path : {player_, spectator_, admin_}) {
    if (path) given.push_back(*path);
  }
  return given;
}

Result<> InviteFiles::check(bool force, bool continues) const {
  for (const std::string& path : paths()) {
    const Result<std::string> old = continues ? read_invite_file(path) : Error{};
    const bool is_invite = old && (old->empty() || old->starts_with(tcp::invite_scheme));

    using replay::Overwrite;
    ISOTICK_TRY(create_file(path, force || is_invite ? Overwrite::Allow : Overwrite::Refuse));
  }
  return {};
}

Result<> InviteFiles::write(const Context& context, const tcp::Invites& invites) const {
  // Scripts wait for the players' file, so it comes last.
  ISOTICK_TRY(write_invite(spectator_, invites.spectator));
  ISOTICK_TRY(write_invite(admin_, invites.admin));
  if (player_) return write_invite(player_, invites.player);

  context.console.say(fmt::format("Anyone with this line can play:\n  {} join '{}'",
                                  context.program, invites.player));
  if (context.console.wants_json()) {
    context.console.print_json({Value::Record{{"invite", {invites.player}}}});
    std::fflush(stdout);
  }
  return {};
}

Result<std::string> read_invite_file(const std::string& path) {
  return read_text_file(path, max_invite_file_bytes);
}

}  // namespace isotick::cli
