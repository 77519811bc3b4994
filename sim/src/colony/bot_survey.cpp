#include "colony/bot_survey.hpp"

#include <algorithm>
#include <array>

namespace isotick::colony::bot {
namespace {

using terrain::TileKind;

/// Buildings go on every third column, so that two ordered at once never close a gap.
constexpr std::int32_t building_pitch = 3;

constexpr TileKind kind_for(Chore chore) {
  if (chore == Chore::Fell) return TileKind::Tree;
  return chore == Chore::Dig ? TileKind::Rock : TileKind::Open;
}

}  // namespace

Survey::Survey(const World& world, Owner owner, Tile worker_at, const RecentOrders& recent)
    : world_{&world},
      owner_{owner},
      origin_{worker_at},
      recent_{&recent},
      movement_{world.singleton<jobs::JobAssignment>().movement_class},
      ground_{path::ground(world, movement_)},
      region_{path::region_of(world, worker_at, movement_)} {}

std::optional<Tile> Survey::nearest_site(Chore chore, Reach reach) const {
  if (region_ == path::Region::None) return std::nullopt;

  // Square rings, each from the middles of its four sides round to its corners.
  const terrain::Size size = ground_.size();
  const std::int32_t across = std::max(origin_.x, size.width - 1 - origin_.x);
  const std::int32_t down = std::max(origin_.y, size.height - 1 - origin_.y);

  for (std::int32_t ring = 0; ring <= std::min(reach.columns, std::max(across, down)); ++ring) {
    // Past the map's shorter side, only the middles of two sides are inside it.
    const std::int32_t steps = std::min(std::max(1, 2 * ring), 2 * std::min(across, down) + 1);
    for (std::int32_t step = 0; step < steps; ++step) {
      const std::int32_t aside = step % 2 == 1 ? (step + 1) / 2 : -step / 2;
      const std::array<Tile, 4> sides{
          {{ring, aside}, {-aside, ring}, {-ring, -aside}, {aside, -ring}}};

      for (const Tile side : sides) {
        const auto site =
            site_in_column(chore, origin_.x + side.x, origin_.y + side.y, reach.levels);
        if (site) return site;
      }
    }
  }
  return std::nullopt;
}

std::int32_t Survey::columns_to_farthest_site() const {
  const terrain::Size size = ground_.size();
  if (path::region_size(*world_, region_, movement_) > size.columns() / 8) {
    return std::max(size.width, size.height);
  }

  std::int32_t farthest = 0;
  const auto widen = [&](Tile tile, terrain::Cost /*cost*/) {
    farthest = std::max({farthest, std::abs(tile.x - origin_.x), std::abs(tile.y - origin_.y)});
    return true;
  };
  path::flood(*world_, {&origin_, 1}, widen, {.movement = movement_});
  return farthest + 1;
}

std::optional<Tile> Survey::site_in_column(Chore chore, std::int32_t x, std::int32_t y,
                                           std::int32_t levels) const {
  if (!ground_.size().contains({x, y, 0})) return std::nullopt;
  if (chore == Chore::Build && (x % building_pitch != 1 || y % building_pitch != 1)) {
    return std::nullopt;
  }

  const std::int32_t top = std::min(origin_.z + levels, ground_.size().depth - 1);
  for (Tile site{x, y, top}; site.z >= std::max(0, origin_.z - levels); --site.z) {
    if (ground_.kind(site) != kind_for(chore)) continue;
    if (chore == Chore::Dig && !is_safe_to_dig(site)) continue;
    if (chore == Chore::Build && !is_clearing(site)) continue;
    if (!is_in_reach(site) || !is_unmarked(site)) continue;

    const Tile needed_clear = chore == Chore::Dig ? site.above() : site;
    if (chore == Chore::Fell || path::things_at(*world_, needed_clear).empty()) return site;
  }
  return std::nullopt;
}

/// A tunnel only adds ground. So does the top of a hill, unless it is a step to higher ground.
bool Survey::is_safe_to_dig(Tile rock) const {
  if (!ground_.supported(rock)) return false;

  const bool is_top = ground_.standable(rock.above());
  if (!is_top && ground_.kind(rock.above()) == TileKind::Tree) return false;

  bool has_face = false;
  for (const Tile side : {Tile{1, 0}, Tile{0, 1}, Tile{-1, 0}, Tile{0, -1}}) {
    const Tile beside{rock.x + side.x, rock.y + side.y, rock.z};
    if (is_top && ground_.standable(beside.above().above())) return false;
    has_face =
        has_face || ground_.standable(beside) || (is_top && ground_.standable(beside.above()));
  }
  return has_face;
}

/// Whether there is level ground all the way round.
bool Survey::is_clearing(Tile tile) const {
  for (std::int32_t y = tile.y - 1; y <= tile.y + 1; ++y) {
    for (std::int32_t x = tile.x - 1; x <= tile.x + 1; ++x) {
      if (!ground_.standable({x, y, tile.z})) return false;
    }
  }
  return true;
}

/// Another owner's mark counts only while it can be worked on.
bool Survey::is_unmarked(Tile site) const {
  if (recent_->contains(site)) return false;

  const std::vector<Entity> marks = jobs::jobs_at(*world_, site);
  return std::none_of(marks.begin(), marks.end(), [&](Entity mark) {
    const auto& job = world_->get<jobs::Job>(mark);
    return job.owner == owner_ || job.block_reason == jobs::BlockReason::None;
  });
}

bool Survey::is_in_reach(Tile site) const {
  for (const std::int32_t z : {site.z, site.z + 1, site.z - 1}) {
    for (std::int32_t y = site.y - 1; y <= site.y + 1; ++y) {
      for (std::int32_t x = site.x - 1; x <= site.x + 1; ++x) {
        const Tile from{x, y, z};
        if (!ground_.standable(from) || !ground_.is_approach(from, site)) continue;
        if (path::region_of(*world_, from, movement_) == region_) return true;
      }
    }
  }
  return false;
}

}  // namespace isotick::colony::bot
