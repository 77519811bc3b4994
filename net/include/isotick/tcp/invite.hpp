#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include <isotick/net/lobby.hpp>

namespace isotick::tcp {

/// A host name, or an IPv4 or IPv6 address, with a port.
struct Address {
  std::string host;
  std::uint16_t port = 0;

  bool operator==(const Address&) const = default;
};
ISOTICK_FIELDS(Address, host, port);

/// Reads `example.org:4000`, `192.0.2.1:4000` or `[::1]:4000`. Without a port, the port is 0.
Result<Address> parse_address(std::string_view text);
[[nodiscard]] std::string to_string(const Address& address);

/// The SHA-256 of a certificate.
using Fingerprint = std::array<std::uint8_t, 32>;

/// All that it takes to find a host, trust it and be let in.
struct Invite {
  Address address;
  Fingerprint fingerprint{};
  net::Secret secret{};

  bool operator==(const Invite&) const = default;
};

inline constexpr std::string_view invite_scheme = "isotick://";

/// Finds the one invite in `text`, and refuses it if its checksum is wrong. The error never repeats
/// the text, which holds a secret.
Result<Invite> parse_invite(std::string_view text);

/// One line: `isotick://ADDRESS:PORT/` and then the fingerprint, the secret and a checksum.
[[nodiscard]] std::string to_string(const Invite& invite);

}  // namespace isotick::tcp
