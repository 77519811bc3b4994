#pragma once

#include <optional>
#include <string>
#include <vector>

#include <isotick/cli/subcommand.hpp>
#include <isotick/tcp/tcp.hpp>

namespace isotick::cli {

/// Where a host puts its invites: one line each, readable only by their user.
class InviteFiles {
 public:
  void declare(Flags& flags);

  [[nodiscard]] std::vector<std::string> paths() const;

  /// Refuses now what `write` would, and writes nothing. A host that `continues` a match may
  /// replace an invite, and nothing else.
  Result<> check(bool force, bool continues) const;

  /// The players' invite goes to standard output if it has no file.
  Result<> write(const Context& context, const tcp::Invites& invites) const;

 private:
  std::optional<std::string> player_;
  std::optional<std::string> spectator_;
  std::optional<std::string> admin_;
};

Result<std::string> read_invite_file(const std::string& path);

}  // namespace isotick::cli
