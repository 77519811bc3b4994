// Whatever a peer sends, the host plays on.

#include "fuzz/conversation.hpp"
#include "fuzz/seeds.hpp"

using namespace isotick;

std::vector<Bytes> fuzz::seeds() {
  return {honest_conversation().from_peer};
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const ByteView input{data, size};
  net::Session host = *net::Session::host(toy::ToyGame{}, fuzz::conversation_settings,
                                          std::make_unique<fuzz::Script>(input, true),
                                          {.player = std::nullopt,
                                           .recording = {.storage = replay::memory_storage()},
                                           .guest_list = fuzz::conversation_guests});

  fuzz::hear_out(host, input);
  ISOTICK_ASSERT(!host.status().error, "a peer made the host fail");
  return 0;
}
