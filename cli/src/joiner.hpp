#pragma once

#include <functional>
#include <optional>
#include <string>

#include <isotick/cli/subcommand.hpp>
#include <isotick/tcp/tcp.hpp>

#include "player_key.hpp"

namespace isotick::cli {

/// What `join` and `view` share: the flags that say who plays, and the way from them into a match.
class Joiner {
 public:
  void declare(Flags& flags);

  [[nodiscard]] const std::optional<std::string>& invite_file() const { return invite_file_; }
  [[nodiscard]] const std::optional<std::string>& key_file() const { return key_file_; }
  [[nodiscard]] bool spectates() const { return spectates_; }
  [[nodiscard]] net::Seat seat() const;

  /// From `typed`, or else from `--invite-file`.
  Result<tcp::Invite> read_invite(const std::optional<std::string>& typed) const;

  /// Adds the seat and the player's key to `options`. The key is held for as long as this lives.
  Result<net::Session> join(const SharedGame& game, const tcp::Invite& invite,
                            net::JoinOptions options,
                            const std::function<void(const std::string&)>& log);

 private:
  std::optional<std::string> invite_file_;
  std::string name_ = "player";
  std::optional<std::uint64_t> owner_;
  bool spectates_ = false;
  std::optional<std::string> key_file_;

  std::optional<PlayerKey> key_;
};

}  // namespace isotick::cli
