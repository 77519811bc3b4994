#include "colony.hpp"
#include "seeds.hpp"

using namespace isotick;

std::vector<Bytes> fuzz::seeds() {
  return {golden_state("orders.toml", 30), golden_state("orders.toml", 160),
          golden_state("workshop.toml", 50)};
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  Result<std::unique_ptr<World>> loaded = fuzz::colony_rules().load_world({data, size});
  if (!loaded) return 0;

  World& world = **loaded;
  for (int round = 0; round < 130; ++round) world.step({.tick = world.tick()});

  world.sample_queries(size);
  ISOTICK_ASSERT(world.hash() == world.full_hash(), "a write was not marked");
  return 0;
}
