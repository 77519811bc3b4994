#include <algorithm>
#include <random>

#include <isotick/net/lobby.hpp>

namespace isotick::net {

Secret random_secret() {
  std::random_device device;
  Secret secret;
  for (std::uint8_t& byte : secret) byte = static_cast<std::uint8_t>(device());
  return secret;
}

const Member* Lobby::find(PlayerId id) const {
  const auto found = std::partition_point(members.begin(), members.end(),
                                          [id](const Member& member) { return member.id < id; });
  return found != members.end() && found->id == id ? &*found : nullptr;
}

}  // namespace isotick::net
