#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include <isotick/net/session.hpp>
#include <isotick/tcp/invite.hpp>

namespace isotick::tcp {

struct Invites {
  std::string player;
  std::string spectator;
  std::string admin;
};

struct ListenOptions {
  /// By default where a resumed host listened before, or else a free port on loopback.
  std::optional<Address> address;

  /// What invites hold, where peers reach the host by another name or port.
  std::optional<Address> public_address;

  /// Called when an invite has been revoked. An error stops the host.
  std::function<Result<>(const Invites& invites)> on_new_invites;
};

struct Hosted {
  net::Session session;
  Invites invites;
  Address address;  ///< Where it listens.
};

/// Hosts a match over TLS 1.3, with a certificate of its own making. A host that records keeps its
/// key, secrets and port in `keys_path`, and a host that resumes that recording takes them up
/// again, so that old invites still work.
Result<Hosted> host(const SharedGame& game, net::Opening opening, net::HostOptions options = {},
                    const ListenOptions& listen = {});

/// Starts to join a match. It trusts no certificate but the one that the invite names.
Result<net::Session> join(const SharedGame& game, std::string_view invite,
                          net::JoinOptions options = {});

[[nodiscard]] std::string keys_path(const std::string& replay_path);

/// The steady clock, for `Session::poll`.
[[nodiscard]] net::Time now();

}  // namespace isotick::tcp
