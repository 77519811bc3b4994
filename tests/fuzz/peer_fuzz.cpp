// Whatever a host sends, a peer neither crashes nor hangs.

#include "fuzz/conversation.hpp"
#include "fuzz/seeds.hpp"

using namespace isotick;

std::vector<Bytes> fuzz::seeds() {
  return {honest_conversation().from_host};
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const toy::ScratchFolder reports;

  const ByteView input{data, size};
  net::Session peer =
      *net::Session::join(toy::ToyGame{}, std::make_unique<fuzz::Script>(input, false),
                          {.key = {},
                           .recording = {.storage = replay::memory_storage()},
                           .report_folder = reports.path()});

  // As in the honest conversation, so that its repair and report are in place.
  bool planted = false;
  peer.callbacks().on_tick = [&](const Simulation& /*simulation*/, Tick tick) {
    static_cast<void>(peer.submit(toy::Add{1}));
    if (tick == 8 && !std::exchange(planted, true)) peer.plant_desync();
  };

  fuzz::hear_out(peer, input);
  return 0;
}
