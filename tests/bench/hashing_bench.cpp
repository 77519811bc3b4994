#include <isotick/colony/colony.hpp>
#include <isotick/colony/scenario.hpp>
#include <isotick/core/rng.hpp>
#include <isotick/replay/driver.hpp>

#include "comparison.hpp"

namespace isotick::bench {
namespace {

/// 32 bytes, of which 9 are padding.
struct MixedWidths {
  std::uint8_t kind = 0;
  Fixed level;
  std::uint16_t count = 0;
  std::int32_t timer = 0;
  Entity target;
};
ISOTICK_FIELDS(MixedWidths, kind, level, count, timer, target);

void hash_after_a_busy_tick(benchmark::State& state) {
  const Rules rules = colony::rules();
  Scenario scenario = *colony::parse_scenario(rules, R"(
    seed = 3
    terrain.size = [512, 512, 24]
    worker = [{ count = 1000 }]
    storage = [{ count = 200, capacity = 1000 }]
    bot = [{ owner = 0 }]
  )");
  auto driver = *replay::ScenarioDriver::make(rules, scenario);
  replay::Replica replica{std::move(scenario.simulation)};

  const auto tick_and_hash = [&] {
    replica.apply_unchecked(replica.close_frame(driver.commands(replica)));
    return seconds_of([&] { benchmark::DoNotOptimize(replica.hash()); });
  };
  for (int warm_up = 0; warm_up < 1000; ++warm_up) tick_and_hash();

  const Bytes tiles(std::size_t{512} * 512 * 24, 1);
  Bytes copy(tiles.size());
  const auto copy_and_hash = [&] {
    return seconds_of([&] {
      std::memcpy(copy.data(), tiles.data(), tiles.size());
      benchmark::DoNotOptimize(hash_bytes(copy));
    });
  };

  report({"the hash after a tick of 1,000 busy workers on 512 x 512 x 24",
          "memcpy and XXH3 of the 6 MB of tiles", times_faster(state, tick_and_hash, copy_and_hash),
          "times faster", at_least(20)});
}
BENCHMARK(hash_after_a_busy_tick)->Iterations(1000);

void hash_dirty_components(benchmark::State& state) {
  constexpr std::size_t megabyte = 1 << 20;
  Rules rules{"hashing", 1};
  rules.component<MixedWidths>("mixed");

  World world{rules};
  for (std::size_t i = 0; i < megabyte / sizeof(MixedWidths); ++i) world.spawn(MixedWidths{});
  Bytes buffer(megabyte);

  const auto components = [&] {
    for (auto [entity, mixed] : world.edit<MixedWidths>()) ++mixed.timer;
    return seconds_of([&] { benchmark::DoNotOptimize(world.hash()); });
  };
  const auto one_buffer = [&] {
    for (std::size_t i = 0; i < megabyte; i += sizeof(MixedWidths)) ++buffer[i];
    return seconds_of([&] { benchmark::DoNotOptimize(hash_bytes(buffer)); });
  };

  report({"hashing 1 MB of dirty, padded, mixed-width components", "XXH3 over one 1 MB buffer",
          1 / times_faster(state, components, one_buffer), "times as long", at_most(4)});
}
BENCHMARK(hash_dirty_components)->Iterations(1000);

}  // namespace
}  // namespace isotick::bench
