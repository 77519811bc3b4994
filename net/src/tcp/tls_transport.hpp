#pragma once

#include <memory>

#include <isotick/net/transport.hpp>

#include "tcp/certificate.hpp"

namespace isotick::tcp {

struct Listener {
  std::unique_ptr<net::Transport> transport;
  Address address;    ///< With the port that was picked.
  Address reachable;  ///< The same, or this machine's name where it listens on every interface.
};

Result<Listener> listen_on(const Address& address, const Certificate& certificate);

Result<std::unique_ptr<net::Transport>> dial(const Address& address,
                                             const Fingerprint& fingerprint);

}  // namespace isotick::tcp
