#include <algorithm>

#include <isotick/net/lobby.hpp>

#ifdef _WIN32
#include <stdlib.h>
#else
#include <sys/random.h>
#endif

namespace isotick::net {

// std::random_device need not be fit for secrets, and this layer has no OpenSSL.
Secret random_secret() {
  Secret secret{};
#ifdef _WIN32
  for (std::uint8_t& byte : secret) {
    unsigned number = 0;
    const int failure = rand_s(&number);
    ISOTICK_ASSERT(failure == 0, "the system gives no random bytes");
    byte = static_cast<std::uint8_t>(number);
  }
#else
  const int failure = getentropy(secret.data(), secret.size());
  ISOTICK_ASSERT(failure == 0, "the system gives no random bytes");
#endif
  return secret;
}

const Member* Lobby::find(PlayerId id) const {
  const auto found = std::partition_point(members.begin(), members.end(),
                                          [id](const Member& member) { return member.id < id; });
  return found != members.end() && found->id == id ? &*found : nullptr;
}

}  // namespace isotick::net
