#pragma once

// Where jobs are, and where a worker stands to do them.

#include <optional>
#include <vector>

#include "jobs/spots.hpp"
#include "jobs/state.hpp"

namespace isotick::jobs {

struct Site {
  Tile tile;
  Stance stance = Stance::OnSite;

  bool operator==(const Site&) const = default;
};

/// A cache of jobs by their tile. Unlike the `Index` it is always up to date, and knows no regions.
struct Sites {
  explicit Sites(const World& world);

  void add(Entity entity, const Job& job);
  void remove(Entity entity, const Job& job);

  Spots marks;  ///< All but hauls, of which a heap of items has one for each.
  Spots hauls;
  Spots held_back;

  template <class Visit>
  void each_job_in(const TileBox& box, Visit visit) const {
    marks.each_in(box, visit);
    hauls.each_in(box, visit);
  }
};

/// The ground as workers meet it.
[[nodiscard]] terrain::Ground ground_of(const World& world);
[[nodiscard]] path::Region region_at(const World& world, Tile tile);
[[nodiscard]] bool can_walk(const World& world, Tile from, Tile to);

/// The tiles from which a site can be worked, in ascending order.
[[nodiscard]] std::vector<Tile> stands_for(const terrain::Ground& ground, Site site);
/// The same, but a site's own tile is not checked: for a caller that looks each up in the graph.
template <class Visit>
void each_likely_stand(const terrain::Ground& ground, Site site, Visit visit) {
  if (site.stance == Stance::OnSite) return visit(site.tile);
  for (const Tile stand : ground.approaches(site.tile)) visit(stand);
}

[[nodiscard]] bool is_stand_for(const terrain::Ground& ground, Tile tile, Site site);

/// The sites whose stands an edit can change: those it touches, and those two levels up, for which
/// it may be the footing of one.
[[nodiscard]] inline TileBox sites_near(Tile edited) {
  return TileBox::around(edited, 1, 2);
}

/// Where a haul takes its item, if that is known and still there.
[[nodiscard]] std::optional<Site> destination_of(const World& world, Entity job);

/// Where the job's worker has to be next. For a haul with no item on the ground, that is its
/// destination.
[[nodiscard]] Site site_of(const World& world, Entity job);

}  // namespace isotick::jobs
