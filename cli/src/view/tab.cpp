#include "view/tab.hpp"

#include <algorithm>

#include "json.hpp"
#include "view/descriptions.hpp"
#include "view/saved_picture.hpp"
#include "view/values.hpp"

namespace isotick::cli::view {
namespace {

constexpr Time picture_interval{30'000};
constexpr Time details_interval{250'000};

bool by_entity(const Picture::Thing& a, const Picture::Thing& b) {
  return a.entity < b.entity;
}

}  // namespace

void Tab::watch(const Watch& wish) {
  const auto far_side = [&wish](std::size_t axis) {
    const std::int32_t least = wish.least[axis];
    return std::clamp<std::int32_t>(wish.most[axis], least, least + max_look_side - 1);
  };
  const Look look{.least = {wish.least[0], wish.least[1], 0},
                  .most = {far_side(0), far_side(1), std::max<std::int32_t>(wish.most[2], 0)},
                  .selected = wish.selected,
                  .regions = wish.regions,
                  .afar = wish.afar,
                  .panel = wish.panel,
                  .filter = wish.filter};

  const bool selects = look.selected != look_.selected;
  if (selects || look.most.z != look_.most.z || look.regions != look_.regions) map_.doubt();
  if (selects || look.panel != look_.panel || look.filter != look_.filter) {
    detailed_.reset();
    hurry();
  }

  look_ = look;
  pictured_.reset();
}

std::optional<Time> Tab::due_at(const Source& source) const {
  if (awaits_drawing_) return std::nullopt;

  const bool is_behind = pictured_ != source.version() || map_.is_behind();
  return std::max(picture_at_, is_behind ? Time{} : details_at_);
}

std::optional<std::string> Tab::update(const Source& source, Time now) {
  const bool with_details = now >= details_at_ || !source.is_playing();
  picture_at_ = now + picture_interval;
  if (with_details) details_at_ = now + details_interval;

  message_.clear();
  add_if_changed("clock", source.clock());
  add_if_changed("alerts", source.news.alerts(earlier_alerts_));
  if (with_details) {
    for (const NamedValue& part : source.details()) add_if_changed(part.name, part.value);
    add_if_changed("lines", source.news.lines());
    add_if_changed("guardHits", source.news.guard_hits());
  }

  const Source::Version version = source.version();
  const bool needs_details = with_details && detailed_ != version;
  if (source.simulation() != nullptr &&
      (pictured_ != version || map_.is_behind() || needs_details)) {
    add_picture(source, needs_details);
  }
  pictured_ = version;

  if (message_.empty()) return std::nullopt;
  awaits_drawing_ = true;
  return message_ + '}';
}

void Tab::add_picture(const Source& source, bool with_details) {
  const Simulation& simulation = *source.simulation();
  if (jumps_ != source.version().jumps) map_.doubt();
  jumps_ = source.version().jumps;

  Look look = look_;
  look.map_revision = map_.revision();
  if (!with_details) look.panel.clear();

  Picture picture{.things = std::move(spare_things_)};
  picture.things.clear();
  simulation.draw(look, picture);

  add_map(picture);
  if (const std::optional<Value> dots = dots_.update(picture, map_, look))
    add("dots", to_json(*dots));
  if (look.afar && picture.map) picture.things.clear();
  add_things(picture.things);
  spare_things_ = std::move(picture.things);

  add_if_changed("selection", record({{"entity", {look.selected}},
                                      {"focus", shown(picture.focus)},
                                      {"route", list_of(picture.route)},
                                      {"approach", shown(picture.approach)}}));
  if (!with_details) return;

  detailed_ = source.version();
  add_inspector(simulation, picture);
  add_if_changed("tools", list_of(picture.tools, describe_tool));
  add_if_changed("panels", list_of(picture.panels, describe_panel));
}

void Tab::add_map(const Picture& picture) {
  add_if_changed("map", picture.map ? describe_map(*picture.map) : Value{});
  if (!picture.map) return;

  if (was_tinted_ != picture.map->tinted) map_.doubt();
  was_tinted_ = picture.map->tinted;

  MapMirror::Changes changes = map_.update(*picture.map, look_);
  if (!changes.chunks.empty()) add("chunks", to_json({std::move(changes.chunks)}));
  if (!changes.cells.empty()) add("cells", to_json({std::move(changes.cells)}));
}

void Tab::add_things(std::vector<Picture::Thing>& things) {
  std::stable_sort(things.begin(), things.end(), by_entity);

  Value::List changed;
  Value::List gone;
  auto old = things_.begin();
  for (const Picture::Thing& thing : things) {
    for (; old != things_.end() && by_entity(*old, thing); ++old) gone.push_back({old->entity});

    const bool is_known = old != things_.end() && old->entity == thing.entity;
    if (!is_known || *old != thing) changed.push_back(describe_thing(thing));
    if (is_known) ++old;
  }
  for (; old != things_.end(); ++old) gone.push_back({old->entity});
  things_ = things;

  if (!gone.empty()) add("gone", to_json({std::move(gone)}));
  if (!changed.empty()) add("things", to_json({std::move(changed)}));
}

void Tab::add_inspector(const Simulation& simulation, Picture& picture) {
  std::optional<Value::Record> fields = simulation.inspect(look_.selected);
  if (!fields) {
    picture.panels.push_back({.name = "Entities", .columns = {"id", "components"}});
    fields = inspect_save(simulation, look_, picture.panels.back());
  }
  add_if_changed("inspector",
                 record({{"entity", {look_.selected}}, {"fields", describe_fields(*fields)}}));
}

void Tab::add(const std::string& name, const std::string& json) {
  message_ += (message_.empty() ? "{\"" : ",\"") + name + "\":";
  message_ += json;
}

void Tab::add_if_changed(const std::string& name, const Value& value) {
  std::string json = to_json(value);
  if (sent_[name] == json) return;

  add(name, json);
  sent_[name] = std::move(json);
}

}  // namespace isotick::cli::view
