#include <isotick/replay/cut.hpp>
#include <isotick/replay/playback.hpp>
#include <isotick/replay/recorder.hpp>
#include <isotick/replay/verify.hpp>

#include "replay/records.hpp"
#include "seeds.hpp"
#include "support/toy_game.hpp"

using namespace isotick;

namespace {

const toy::ToyGame game;

/// The same records with their checksums put right, as in a file made to do harm.
Bytes resealed(ByteView file) {
  Bytes sealed = replay::make_preamble(replay::format_version);
  ByteReader in{file};
  static_cast<void>(in.take_bytes(replay::preamble_bytes));

  while (true) {
    const auto size = in.take<std::uint32_t>();
    static_cast<void>(in.take<std::uint32_t>());
    const auto kind = static_cast<replay::RecordKind>(in.take<std::uint32_t>() & 0xff);
    const ByteView payload = in.take_bytes(size);

    if (in.failed()) return sealed;
    replay::append_record(sealed, kind, payload);
  }
}

void use_every_way(Bytes file) {
  const Result<replay::Replay> opened =
      replay::Replay::open(replay::memory_storage(std::move(file)));
  if (!opened) return;

  const Tick first = opened->first_tick();
  const Tick middle = first + (opened->last_tick() - first) / 2;
  static_cast<void>(replay::verify(game, *opened));
  static_cast<void>(replay::state_at(game, *opened, middle));
  static_cast<void>(replay::continue_from(game, *opened));
  static_cast<void>(replay::cut(game, *opened, first, middle, replay::memory_storage()));
}

}  // namespace

std::vector<Bytes> fuzz::seeds() {
  const replay::SharedStorage storage = replay::memory_storage();
  replay::Replica replica{*game.start({})};
  auto recorder = *replay::Recorder::start(storage, replay::make_header(game), replica,
                                           {.keyframe_interval = 4, .space_by_size = false});

  for (std::uint64_t sequence = 1; sequence < 7; ++sequence) {
    const std::vector<Command> commands{{.action = Joined{"Ann"}},
                                        {.sequence = sequence, .action = game.order(toy::Add{3})}};
    ISOTICK_ASSERT(replay::play_tick(replica, commands, &recorder), "the seed did not record");
  }

  ISOTICK_ASSERT(recorder.finish(replica), "the seed did not finish");
  return {*replay::read_all(*storage)};
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  use_every_way(Bytes(data, data + size));
  use_every_way(resealed({data, size}));
  return 0;
}
