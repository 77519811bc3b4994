#include "joiner.hpp"

#include <fmt/core.h>

#include <isotick/core/text.hpp>

#include "invite_files.hpp"

namespace isotick::cli {

void Joiner::declare(Flags& flags) {
  flags.add("--invite-file", invite_file_, "Read the invite from here, out of sight of ps");
  flags.add("--name", name_, "What the others see (default: player)");
  flags.add("--owner", owner_, {0, UINT16_MAX}, "Play as this owner (default: the first free one)");
  flags.add("--spectate", spectates_, "Watch without playing");
  flags.add("--key-file", key_file_, "Keep the secret for rejoining here");
}

net::Seat Joiner::seat() const {
  net::Seat chosen{.name = name_};
  if (owner_) chosen.owner = static_cast<Owner>(*owner_);
  return chosen;
}

Result<tcp::Invite> Joiner::read_invite(const std::optional<std::string>& typed) const {
  if (typed && !invite_file_) return tcp::parse_invite(*typed);
  if (typed || !invite_file_) return Error{"give either an invite or --invite-file FILE"};

  const Result<std::string> text = read_invite_file(*invite_file_);
  ISOTICK_TRY(text);

  Result<tcp::Invite> invite = tcp::parse_invite(*text);
  if (!invite) return invite.error().at(printable(*invite_file_));
  return invite;
}

Result<net::Session> Joiner::join(const SharedGame& game, const tcp::Invite& invite,
                                  net::JoinOptions options,
                                  const std::function<void(const std::string&)>& log) {
  if (spectates_ && owner_) return Error{"a spectator has no owner; leave out one of the flags"};

  const std::string purpose = fmt::format("{} {} {} {}", to_string(invite), spectates_,
                                          owner_ ? std::to_string(*owner_) : "", name_);
  const Result<PlayerKey> key = key_file_ ? claim_key_file(*key_file_) : claim_usual_key(purpose);
  if (!key && key_file_) return key.error();

  if (key) {
    options.key = key_.emplace(*key).secret;
  } else {
    log("after a restart you will be a new player, unless you give --key-file: " +
        key.error().message);
  }

  options.seat = seat();
  options.spectate = spectates_;
  return tcp::join(game, to_string(invite), std::move(options));
}

}  // namespace isotick::cli
