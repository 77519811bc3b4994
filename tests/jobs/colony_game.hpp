#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <isotick/colony/colony.hpp>
#include <isotick/testkit/google_test.hpp>

namespace isotick::jobs {

inline void PrintTo(BlockReason reason, std::ostream* out) {
  *out << "reason " << static_cast<int>(reason);
}

namespace tests {

using colony::Build;
using colony::Cancel;
using colony::Dig;
using colony::Fell;
using terrain::TileKind;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

/// A playtest that keeps the board's events, with short ways to set a colony up and look at it.
class ColonyGame : public testkit::Playtest {
 public:
  template <class Map>
  explicit ColonyGame(const Map& map, const Rules& rules = colony::rules(),
                      const testkit::PlaytestOptions& options = {})
      : Playtest{rules, map, options} {}

  const std::vector<JobAssigned>& assigned = record<JobAssigned>();
  const std::vector<JobBlocked>& blocked = record<JobBlocked>();
  const std::vector<JobUnblocked>& unblocked = record<JobUnblocked>();
  const std::vector<JobCompleted>& completed = record<JobCompleted>();
  const std::vector<JobCancelled>& cancelled = record<JobCancelled>();
  const std::vector<JobReleased>& released = record<JobReleased>();
  const std::vector<ItemPickedUp>& picked_up = record<ItemPickedUp>();
  const std::vector<ItemDelivered>& delivered = record<ItemDelivered>();
  const std::vector<OrderRejected>& rejected = record<OrderRejected>();

  Entity add_items(const std::string& kind, Tile at, int count = 1) {
    Entity last;
    for (int made = 0; made < count; ++made) last = spawn_item(world(), {}, at, {kind});
    return last;
  }

  Entity add_storage(Tile at, std::uint32_t capacity = 20) {
    return spawn_storage(world(), {}, at, {.capacity = capacity});
  }

  [[nodiscard]] Tile where(Entity entity) { return world().get<path::Position>(entity).tile; }
  [[nodiscard]] TileKind tile(Tile at) { return terrain::of(world()).at(at); }
  [[nodiscard]] Entity mark(Tile at) { return mark_at(world(), {}, at); }
  [[nodiscard]] BlockReason reason(Tile at) { return world().get<Job>(mark(at)).block_reason; }

  [[nodiscard]] int count_jobs(BlockReason reason) {
    int count = 0;
    for (const auto row : world().each<Job>()) count += row.value.block_reason == reason ? 1 : 0;
    return count;
  }

  [[nodiscard]] std::ptrdiff_t alerts() const {
    return std::count_if(blocked.begin(), blocked.end(),
                         [](const JobBlocked& event) { return event.alert; });
  }

  /// Runs until no job is claimed or in line.
  void settle(Tick most_ticks = 20'000) {
    const auto is_under_way = [&] { return count_jobs(BlockReason::None) > 0; };
    run();
    EXPECT_TRUE(run_until([&] { return !is_under_way(); }, most_ticks)) << "never came to rest";
  }
};

/// Rows of open tiles.
inline std::string field(int width, int height = 1) {
  std::string map;
  for (int row = 0; row < height; ++row) map += std::string(width, '.') + "\n";
  return map;
}

}  // namespace tests
}  // namespace isotick::jobs
