#include "colony.hpp"
#include "seeds.hpp"

using namespace isotick;

namespace {

/// An input is a list of these, in canonical bytes.
struct Attempt {
  std::uint8_t type = 0;
  std::uint8_t owner = 0;
  std::uint8_t ticks_after = 0;
  Bytes payload;
};
ISOTICK_FIELDS(Attempt, type, owner, ticks_after, payload);

}  // namespace

std::vector<Bytes> fuzz::seeds() {
  const Scenario scenario = *colony_rules().read_scenario(golden_file("orders.toml"));

  Bytes all;
  for (const TimedOrder& timed : scenario.orders) {
    const Bytes one =
        encode(Attempt{static_cast<std::uint8_t>(timed.order.type),
                       static_cast<std::uint8_t>(timed.owner), 9, timed.order.payload});
    all.insert(all.end(), one.begin(), one.end());
  }
  return {all};
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  constexpr Tick last_tick = 600;
  static const Bytes start = fuzz::golden_state("orders.toml", 0);
  const std::unique_ptr<World> world = *fuzz::colony_rules().load_world(start);

  for (ByteReader in{{data, size}}; world->tick() < last_tick;) {
    const auto attempt = detail::take<Attempt>(in);
    if (in.failed()) break;

    const Command command{.owner = Owner{attempt.owner},
                          .action = Order{attempt.type, attempt.payload}};
    world->step({.tick = world->tick(), .commands = {&command, 1}});
    for (int tick = 0; tick < attempt.ticks_after; ++tick) world->step({.tick = world->tick()});
  }

  fuzz::expect_sound(*world);
  return 0;
}
