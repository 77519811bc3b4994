#include <algorithm>

#include <fmt/core.h>

#include <isotick/colony/colony.hpp>
#include <isotick/core/picture.hpp>

#include "colony/viewer.hpp"

namespace isotick::colony {
namespace {

using Glyph = Picture::Glyph;

MapPoint pictured(Tile tile) {
  return {tile.x, tile.y, tile.z};
}

/// Such as "waiting on children".
template <class Enum>
std::string enumerator_in_words(Enum value) {
  std::string name = shape_of<Enum>().enumerators[static_cast<std::size_t>(value)].name;
  std::replace(name.begin(), name.end(), '_', ' ');
  return name;
}

const std::string& job_kind_name(const World& world, jobs::JobKind kind) {
  return world.rules().kinds<jobs::JobKind>()[static_cast<std::size_t>(kind)];
}

/// In steps of 10, so that the page is not sent a change on every tick.
std::uint8_t percent_done(const World& world, const jobs::Job* job) {
  if (job == nullptr || !job->worker || job->step == jobs::JobStep::Approaching) return 0;
  if (job->step != jobs::JobStep::Working || job->done_at <= job->started_at) return 0;

  const Tick whole = job->done_at - job->started_at;
  return static_cast<std::uint8_t>(
      10 + 10 * std::min<Tick>((world.time() - job->started_at) * 10 / whole, 9));
}

std::string item_name(const World& world, Entity entity) {
  const auto* item = world.find<jobs::Item>(entity);
  return item != nullptr ? item->kind.text : "";
}

void dress_storage(const World& world, const jobs::Storage& storage, Picture::Thing& thing) {
  const std::vector<Entity> held = jobs::contents(world, thing.entity);
  thing.glyph = Glyph::Storage;
  if (held.empty()) return;

  thing.load = item_name(world, held.front());
  thing.percent = static_cast<std::uint8_t>(100 * held.size() /
                                            std::max<std::size_t>(storage.capacity, held.size()));
}

void dress_thing(const World& world, Picture::Thing& thing) {
  if (const auto* worker = world.find<jobs::Worker>(thing.entity)) {
    thing.label = "worker";
    thing.load = item_name(world, worker->carrying);
  } else if (const auto* item = world.find<jobs::Item>(thing.entity)) {
    thing.glyph = Glyph::Item;
    thing.label = item->kind.text;
  } else if (const auto* station = world.find<jobs::Workstation>(thing.entity)) {
    thing.glyph = Glyph::Workstation;
    thing.label = station->recipe.text;
    thing.percent = percent_done(world, world.find<jobs::Job>(station->job));
  } else if (const auto* storage = world.find<jobs::Storage>(thing.entity)) {
    dress_storage(world, *storage, thing);
  } else if (const auto* built = world.find<Built>(thing.entity)) {
    thing.label = built->what.text;
  }
}

void paint_colonists(const World& world, const Look& look, Picture& picture) {
  std::erase_if(picture.things, [&](const Picture::Thing& thing) {
    const auto* item = world.find<jobs::Item>(thing.entity);
    return item != nullptr && item->holder && thing.entity != look.selected;
  });
  if (look.afar) return;

  for (Picture::Thing& thing : picture.things) dress_thing(world, thing);
}

void paint_marks(const World& world, const Look& look, Picture& picture) {
  for (const auto [entity, job] : world.each<jobs::Job>()) {
    if (!look.sees(pictured(job.at))) continue;

    // The item or the workstation is there to see already.
    const bool alert = jobs::is_alert(world, job.block_reason);
    const bool is_routine = job.kind == jobs::JobKind::Haul || job.kind == jobs::JobKind::Craft;
    if (is_routine && !alert) continue;

    picture.things.push_back({.entity = entity,
                              .at = path::centre_of(job.at),
                              .glyph = world.has<Blueprint>(entity) ? Glyph::Scaffold : Glyph::Mark,
                              .owner = job.owner,
                              .label = look.afar ? "" : job_kind_name(world, job.kind),
                              .percent = percent_done(world, &job),
                              .alert = alert});
  }
}

void highlight_cut_off(const World& world, Tile site, Picture::Map& map) {
  const path::MovementClass movement = world.singleton<jobs::JobAssignment>().movement_class;
  std::vector<path::Region> regions;
  for (const Tile tile : path::ground(world, movement).approaches(site)) {
    regions.push_back(path::region_of(world, tile, movement));
  }

  map.tinted = true;
  map.cell = [&world, movement, regions, plain = std::move(map.cell)](std::int32_t x,
                                                                      std::int32_t y) {
    Picture::Cell cell = plain(x, y);
    const path::Region region = path::region_of(world, {x, y, cell.level}, movement);
    if (std::find(regions.begin(), regions.end(), region) != regions.end()) {
      cell.tint = Picture::Cell::highlight;
    }
    return cell;
  };
}

void paint_selected_job(const World& world, const Look& look, Picture& picture) {
  const auto* worker = world.find<jobs::Worker>(look.selected);
  const auto* job = world.find<jobs::Job>(worker != nullptr ? worker->job : look.selected);
  if (job == nullptr) return;

  if (job->worker) picture.approach = pictured(job->approach);
  if (worker != nullptr) return;

  picture.focus = pictured(job->at);
  if (job->block_reason == jobs::BlockReason::Unreachable && picture.map) {
    highlight_cut_off(world, job->at, *picture.map);
  }
}

Picture::Row job_row(const World& world, Entity entity, const jobs::Job& job, bool alert) {
  const bool is_blocked = job.block_reason != jobs::BlockReason::None;
  return {entity,
          {job_kind_name(world, job.kind), fmt::format("{},{},{}", job.at.x, job.at.y, job.at.z),
           enumerator_in_words(job.state), job.worker ? to_string(job.worker) : "",
           is_blocked ? enumerator_in_words(job.block_reason) : ""},
          alert};
}

void fill_job_panel(const World& world, const Look& look, Picture::Panel& panel) {
  std::vector<Entity> quiet;
  const auto offer = [&](Entity entity, bool alert) {
    panel.offer(look, [&] { return job_row(world, entity, world.get<jobs::Job>(entity), alert); });
  };

  for (const auto [entity, job] : world.each<jobs::Job>()) {
    jobs::is_alert(world, job.block_reason) ? offer(entity, true) : quiet.push_back(entity);
  }
  for (const Entity entity : quiet) offer(entity, false);
}

void list_job_alerts(const World& world, std::vector<Signal>& signals) {
  for (const jobs::JobBlocked& blocked : world.events<jobs::JobBlocked>()) {
    if (!blocked.alert) continue;
    signals.push_back(
        {.text = fmt::format("{} at {}: {}", job_kind_name(world, blocked.kind),
                             to_string(blocked.at), enumerator_in_words(blocked.reason)),
         .entity = blocked.job,
         .at = pictured(blocked.at),
         .owner = blocked.owner});
  }
}

}  // namespace

void add_picture_to(Rules& rules) {
  rules.picture([](const World& world, const Look& look, Picture& picture) {
    paint_colonists(world, look, picture);
    paint_marks(world, look, picture);
    paint_selected_job(world, look, picture);

    picture.panels.push_back(
        {.name = "Jobs", .columns = {"job", "at", "state", "worker", "blocked by"}});
    if (look.panel == picture.panels.back().name) {
      fill_job_panel(world, look, picture.panels.back());
    }
  });
  rules.signals(list_job_alerts);
}

}  // namespace isotick::colony
