#include "jobs/index.hpp"

namespace isotick::jobs {

Index::Index(const World& world) {
  file_everything(world);
}

void Index::file_everything(const World& world) {
  crews = {};
  stores = {};
  listings = {};
  revision_ = terrain::of(world).revision();
  patience_ticks_ = settings_of(world).patience_ticks;
  movement_class_ = settings_of(world).movement_class;
  static_cast<void>(path::relabelled_since(world, cursor_, movement_class_));

  for (const auto row : world.each<Worker>()) touch(row.entity);
  for (const auto row : world.each<Storage>()) touch(row.entity);
  for (const auto row : world.each<Item>()) touch(row.entity);
  for (const auto row : world.each<Job>()) touch(row.entity);
}

void Index::catch_up(const World& world, bool is_settled) {
  const JobAssignment& settings = settings_of(world);
  if (settings.patience_ticks != patience_ticks_ || settings.movement_class != movement_class_) {
    file_everything(world);
  }
  if (revision_ != terrain::of(world).revision()) follow_terrain(world);

  for (const Leaving& leaving : leaving_) touch(leaving.entity);
  std::erase_if(leaving_, [&](const Leaving& leaving) {
    return is_settled || !(world.*leaving.still_has)(leaving.entity);
  });

  if (!workers_stand_still) {
    touched_.insert(touched_.end(), crews.roaming().begin(), crews.roaming().end());
  }

  while (!touched_.empty()) refile_touched(world);
}

void Index::follow_terrain(const World& world) {
  const auto areas = path::relabelled_since(world, cursor_, movement_class_);
  const auto edits = terrain::of(world).changes_since(revision_);
  if (!areas || !edits) {
    file_everything(world);
    return;
  }

  revision_ = terrain::of(world).revision();

  for (const terrain::TileChanged& edit : *edits) {
    touch_jobs_in(world, sites_near(edit.at));
    for (const Tile tile : {edit.at, edit.at.above()}) {
      for (const Entity thing : path::things_at(world, tile)) touch(thing);
    }
  }

  for (const path::Area& area : *areas) {
    for (const Entity thing : path::things_in(world, area)) touch(thing);
    touch_jobs_in(world, {{area.left - 1, area.top - 1, 0},
                          {area.right + 1, area.bottom + 1, terrain::max_depth}});
  }

  // Workers may have walked out of those areas since.
  if (!areas->empty() && !workers_stand_still) {
    for (const Entity worker : crews.misfiled(world)) touch(worker);
  }
}

void Index::touch_jobs_in(const World& world, const TileBox& box) {
  const auto survey_again = [&](const Spot& spot) {
    listings.forget_regions(spot.entity);
    touch(spot.entity);
  };
  world.cache<Sites>().each_job_in(box, survey_again);
  listings.destinations().each_in(box, survey_again);
}

void Index::refile_touched(const World& world) {
  batch_.swap(touched_);
  touched_.clear();
  sort_by_id(batch_);

  for (const Entity entity : batch_) {
    if (crews.refile(world, entity)) touch(world.get<Worker>(entity).job);
  }

  std::vector<Turf> changed = crews.take_changed();
  std::sort(changed.begin(), changed.end());
  changed.erase(std::unique(changed.begin(), changed.end()), changed.end());
  for (const Turf turf : changed) {
    for (const Entity job : listings.in(turf)) touch(job);
  }

  for (const Entity entity : batch_) {
    stores.refile(world, entity);
    listings.refile(world, crews, stores, entity);
  }
}

const Index& look_up(const World& world) {
  Index& index = world.cache<Index>();
  index.catch_up(world, false);
  return index;
}

Index& settled_index(World& world) {
  Index& index = world.cache<Index>();
  index.catch_up(world, true);
  return index;
}

void touch(World& world, Entity entity) {
  if (Index* index = world.cache_if_built<Index>()) index->touch(entity);
}

std::vector<Entity> idle_workers(const World& world, Owner owner) {
  return look_up(world).crews.idle(owner);
}

Workload workload(const World& world, Owner owner) {
  return look_up(world).listings.workload(owner);
}

Stock stock_near(const World& world, Owner owner, Tile at) {
  const Index& index = look_up(world);
  const Turf turf{owner, region_at(world, at)};
  Stock stock{.spare_items = index.stores.spare_count(turf),
              .free_room = index.stores.free_room(turf)};

  for (const auto& [key, hauls] : index.listings.waiting()) {
    if (key.turf != turf) continue;
    std::uint32_t& count = key.need.is_for_item ? stock.missing_items : stock.homeless_items;
    count += static_cast<std::uint32_t>(hauls.line.size());
  }
  return stock;
}

}  // namespace isotick::jobs
