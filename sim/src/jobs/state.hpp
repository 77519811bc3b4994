#pragma once

// The job system's own components, and what games register with it.

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include <isotick/jobs/jobs.hpp>

#include "jobs/sorted_set.hpp"

namespace isotick::jobs {

using terrain::Cost;

/// How deep jobs may be nested under one another.
inline constexpr int max_job_depth = 16;

/// Of one job, its deliveries included.
inline constexpr std::size_t max_children = 4096;

/// On a haul. A delivery knows where it goes and is found an item. A put-away knows its item and is
/// found a storage. Once it has both it is planned, and both are reserved.
struct Haul {
  std::vector<ItemKind> wanted;  ///< Empty for a put-away.
  Entity item;
  Entity storage;  ///< For a delivery, its workstation's input, if there is one.

  [[nodiscard]] bool is_delivery() const { return !wanted.empty(); }
  [[nodiscard]] bool is_planned() const { return item && (is_delivery() || storage); }
};
ISOTICK_FIELDS(Haul, wanted, item, storage);

/// One item that a job needs. It is on order, or delivered, or for a moment neither.
struct Supply {
  std::vector<ItemKind> any_of;
  Entity haul;
  Entity item;
};
ISOTICK_FIELDS(Supply, any_of, haul, item);

struct Supplies {
  std::vector<Supply> each;
};
ISOTICK_FIELDS(Supplies, each);

/// On a job that was about to finish, and would have done harm.
struct HeldBack {
  BlockReason reason = BlockReason::WouldStrand;
  Entity waits_for;          ///< A job that it would cut off, or a worker that cannot be moved.
  Tile worker_at;            ///< Where that worker was.
  std::int32_t watches = 0;  ///< An edit this near to the site may change the verdict.
  bool is_stale = false;
};
ISOTICK_FIELDS(HeldBack, reason, waits_for, worker_at, watches, is_stale);

/// On a worker that keeps out of the way until a job is finished.
struct Evacuation {
  Entity job;
};
ISOTICK_FIELDS(Evacuation, job);

/// A singleton that changes on most ticks, so it holds nothing long.
struct JobTally {
  std::uint64_t completed = 0;
  std::uint64_t ticks = 0;
  Fixed busy_shares;                    ///< Summed over those ticks.
  std::uint32_t spent_on_planning = 0;  ///< Of this tick's search budget.
  std::uint32_t spent_on_matching = 0;
  std::uint32_t usual_charge = 1;  ///< Of late, for each pick of a batch that held.
  bool terrain_changed = false;    ///< Since suspended jobs were last looked at.
  bool workforce_changed = false;
  bool changed_after_matching = false;  ///< In the last tick, so that jobs may have gone unoffered.
};
ISOTICK_FIELDS(JobTally, completed, ticks, busy_shares, spent_on_planning, spent_on_matching,
               usual_charge, terrain_changed, workforce_changed, changed_after_matching);

/// Item kinds and recipes. The rules hold one, and each world's state holds another.
struct Catalogue {
  std::set<ItemKind> items;
  std::map<RecipeName, Recipe> recipes;
};
ISOTICK_FIELDS(Catalogue, items, recipes);

struct JobContent {
  Catalogue catalogue;
  std::vector<JobRules> kinds;
  std::vector<RoleRules> roles;
  std::vector<Role> role_order;  ///< Of those that are offered workers.
  Role fallback = Role::Idle;
  Qualification qualified;
  bool polls_qualification = false;
  WorkSpeed speed;
  DistanceFunction distance;
  std::set<BlockReason> alerts{BlockReason::Unreachable};
};

struct ById {
  bool operator()(Entity a, Entity b) const { return a.id() < b.id(); }
};

using EntitySet = SortedSet<Entity, ById>;

inline void sort_by_id(std::vector<Entity>& entities) {
  std::sort(entities.begin(), entities.end(), ById{});
  entities.erase(std::unique(entities.begin(), entities.end()), entities.end());
}

[[nodiscard]] inline const JobContent& content_of(const World& world) {
  return world.content<JobContent>();
}

[[nodiscard]] inline const JobRules& rules_for(const World& world, JobKind kind) {
  return content_of(world).kinds[static_cast<std::size_t>(kind)];
}

[[nodiscard]] inline const JobAssignment& settings_of(const World& world) {
  return world.singleton<JobAssignment>();
}

[[nodiscard]] constexpr std::uint64_t bit_of(JobKind kind) {
  return std::uint64_t{1} << static_cast<unsigned>(kind);
}

[[nodiscard]] inline Owner owner_of(const World& world, Entity entity) {
  const Owned* owned = world.find<Owned>(entity);
  return owned != nullptr ? owned->owner : Owner{};
}

[[nodiscard]] inline Tile tile_of(const World& world, Entity entity) {
  return world.get<path::Position>(entity).tile;
}

/// The component, if the entity has it and is on the map.
template <class T>
[[nodiscard]] const T* find_placed(const World& world, Entity entity) {
  const T* component = world.find<T>(entity);
  return component != nullptr && world.has<path::Position>(entity) ? component : nullptr;
}

/// Whether a worker in this role may be given something else to do.
[[nodiscard]] inline bool is_free(const World& world, Role role) {
  return role == Role::Idle || role == content_of(world).fallback;
}

/// Whether a worker's movement class is another than the board takes it to be.
[[nodiscard]] inline bool walks_otherwise(const World& world, Entity worker) {
  const auto* walker = world.find<path::Walker>(worker);
  return walker != nullptr && walker->movement_class != settings_of(world).movement_class;
}

/// Whether a list of kinds, where empty means all, has this one.
[[nodiscard]] inline bool admits(const std::vector<ItemKind>& kinds, const ItemKind& kind) {
  return kinds.empty() || std::find(kinds.begin(), kinds.end(), kind) != kinds.end();
}

}  // namespace isotick::jobs
