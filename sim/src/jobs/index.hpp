#pragma once

#include <cstdint>
#include <vector>

#include "jobs/listings.hpp"

namespace isotick::jobs {

/// Workers, goods and jobs, filed by region so that the board looks only at what changed.
///
/// It is a cache. Once it has caught up it follows from the state alone, but for the order of
/// regions and for its news, which may name more than has changed. So the board decides on a frozen
/// state what is to be done, and then does that by ascending id.
class Index {
 public:
  /// Files everything.
  explicit Index(const World& world);

  /// Call `touch` on whatever changes, and it is filed again before the next look.
  void touch(Entity entity) {
    if (touched_.empty() || touched_.back() != entity) touched_.push_back(entity);
  }

  /// An entity that is losing a component, and is filed again at every look until that is done.
  struct Leaving {
    Entity entity;
    bool (World::*still_has)(Entity) const;
  };

  void touch_leaving(Leaving leaving) { leaving_.push_back(leaving); }

  /// `is_settled` says that no removal is under way.
  void catch_up(const World& world, bool is_settled);

  Crews crews;
  Stores stores;
  Listings listings;

  /// Set during the board's turn, after its first look.
  bool workers_stand_still = false;

 private:
  void file_everything(const World& world);
  void follow_terrain(const World& world);
  void touch_jobs_in(const World& world, const TileBox& box);
  void refile_touched(const World& world);

  std::vector<Entity> touched_;
  std::vector<Entity> batch_;  ///< Those of them that are being filed.
  std::vector<Leaving> leaving_;
  std::uint64_t revision_ = 0;
  std::uint64_t cursor_ = 0;
  std::uint32_t patience_ticks_ = 0;
  path::MovementClass movement_class_{};
};

/// The index, caught up. It is good until the state next changes.
[[nodiscard]] const Index& look_up(const World& world);

/// As `look_up`, for the board's own turn and never from an observer.
[[nodiscard]] Index& settled_index(World& world);

void touch(World& world, Entity entity);

/// For an observer of a removal, which may be followed by a look before the removal is done. The
/// index is built now if need be: one built in between would never hear of it.
template <class T>
void touch_leaving(World& world, Entity entity) {
  world.cache<Index>().touch_leaving({entity, &World::has<T>});
}

/// A component for writing, with its entity touched. Look at the index only when done with it.
template <class T>
T& change(World& world, Entity entity) {
  touch(world, entity);
  return world.edit<T>(entity);
}

}  // namespace isotick::jobs
