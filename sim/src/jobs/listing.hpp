#pragma once

#include <cstdint>
#include <optional>

#include "jobs/stores.hpp"

namespace isotick::jobs {

/// Jobs that a worker has no cause to tell apart but by distance.
struct Tier {
  JobKind kind{};
  std::int8_t priority = 0;
  Tick epoch = 0;  ///< The span of `patience_ticks` that they were posted in.

  auto operator<=>(const Tier&) const = default;
};

/// A place in a line. The least goes first.
struct Ticket {
  std::int64_t humility = 0;  ///< The opposite of its priority.
  Tick posted_at = 0;
  std::uint64_t job = 0;

  auto operator<=>(const Ticket&) const = default;
};

/// What an unplanned haul waits for: an item of one of the kinds, or room for its one kind.
struct Need {
  bool is_for_item = false;
  bool is_ready = false;
  Kinds kinds{};

  auto operator<=>(const Need&) const = default;
};

using Regions = Few<path::Region, 1>;

enum class Standing : std::uint8_t { Blocked, Suspended, InLine, Claimed };

/// What the board knows about one job. It follows from the state alone.
struct Listing {
  Owner owner{};
  Tile at;
  Site site;
  std::optional<Tile> destination;
  Entity storage;  ///< In which it has reserved room.
  Tier tier;
  Ticket ticket;
  Standing standing = Standing::Blocked;
  std::optional<Need> need;

  Regions regions;          ///< From which its site can be worked.
  bool is_reached = false;  ///< Its owner has a worker in one of those.
  bool is_manned = false;   ///< And a qualified one.
  bool clears = false;      ///< It would open a way, if anyone got to it.
  bool is_front = false;    ///< It clears, and is going to be done.
  bool is_polled = false;
  bool has_chore = false;  ///< It is new, its claim or plan has lapsed, or it lacks a delivery.

  bool is_surveyed = true;  ///< False once an edit may have changed `regions`.

  /// Scratch for a pass over many jobs, good while it has that pass's stamp.
  struct Marks {
    std::uint64_t suspected_in = 0;
    std::uint64_t traced_in = 0;
    bool opens = false;
  };
  mutable Marks marks;
};

/// The listing of a job, which takes its regions from `before` where those still hold.
[[nodiscard]] Listing list_job(const World& world, const Crews& crews, KindLists& kinds, Entity job,
                               const Listing* before);

/// Whether the job's worker can still get to its approach, and work from there.
[[nodiscard]] bool claim_holds(const World& world, Entity job);

/// Whether the haul's item can still be taken to where it was to go. True if it has no plan.
[[nodiscard]] bool plan_holds(const World& world, const Crews& crews, Entity job);

}  // namespace isotick::jobs
