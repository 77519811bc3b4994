// Entities and their components coming and going.

#include <algorithm>

#include <fmt/core.h>

#include <isotick/core/text.hpp>

#include "world/parts.hpp"

namespace isotick {

Entity World::create() {
  auto& free_indexes = parts_->free_indexes;
  if (free_indexes.empty()) {
    const std::uint32_t index = entities_->count();
    ISOTICK_ASSERT(index < max_entities, fmt::format("a world holds {} entities", max_entities));
    entities_->put(index, {.alive = true});
    return {index, 0};
  }

  const std::uint32_t index = free_indexes.top();
  free_indexes.pop();

  detail::EntitySlot& slot = entities_->edit(index);
  slot.alive = true;
  return {index, slot.generation};
}

bool World::Parts::announce_removal(World& world, Leaving component) {
  if (std::find(leaving.begin(), leaving.end(), component) != leaving.end()) return false;

  leaving.push_back(component);
  for (const Rules::Observer& observer : registry.types[component.slot].on_remove) {
    // An earlier observer may have destroyed the entity, and its index may be in use again.
    const bool is_there = tables_by_slot[component.slot]->has(component.entity.index);
    if (is_there && world.alive(component.entity)) observer(world, component.entity);
  }
  return true;
}

void World::destroy(Entity entity) {
  const std::size_t outer_removals = parts_->leaving.size();
  const Parts::Leaving whole{entity, detail::type_slot<detail::EntitySlot>()};
  if (!alive(entity) || !parts_->announce_removal(*this, whole)) return;

  // The last registered goes first, so that a game hears before the areas that it stands on.
  // An observer may add a component, which is then announced too.
  for (bool announced = true; announced;) {
    announced = false;
    for (auto held = parts_->components.rbegin(); held != parts_->components.rend(); ++held) {
      if (!held->rows->has(entity.index)) continue;
      announced |= parts_->announce_removal(*this, {entity, held->slot});
    }
  }
  parts_->leaving.resize(outer_removals);

  for (const Parts::Component& held : parts_->components) {
    if (held.rows->has(entity.index)) held.rows->erase(entity.index);
  }
  entities_->edit(entity.index) = {entity.generation + 1, false};
  parts_->free_indexes.push(entity.index);
}

void World::remove(Entity entity, std::size_t slot) {
  if (!parts_->announce_removal(*this, {entity, slot})) return;

  parts_->leaving.pop_back();
  if (alive(entity)) parts_->tables_by_slot[slot]->erase(entity.index);
}

bool World::make_room(Entity entity, std::size_t slot) {
  if (!alive(entity)) fail_missing(entity, parts_->tables_by_slot[slot]->shape());
  if (parts_->tables_by_slot[slot]->has(entity.index)) remove(entity, slot);
  return alive(entity);
}

void World::notify_added(Entity entity, std::size_t slot) {
  for (const Rules::Observer& observer : parts_->registry.types[slot].on_add) {
    if (alive(entity) && parts_->tables_by_slot[slot]->has(entity.index)) observer(*this, entity);
  }
}

Result<> World::add(Entity entity, std::string_view component, const Value& fields) {
  std::vector<std::string_view> known;
  for (const Parts::NamedStore& held : parts_->stores) {
    detail::TableBase* rows = held.table();
    if (rows == nullptr || rows == entities_) continue;

    const bool is_allowed = held.entry->added_by == AddedBy::Anyone;
    if (is_allowed) known.push_back(held.entry->name);
    if (!is_same_word(component, held.entry->name)) continue;
    if (!is_allowed) {
      return Error{in_quotes(held.entry->name) +
                   " is added only by the rules, and cannot be placed"};
    }

    Bytes bytes;
    ByteWriter out{bytes};
    const Result<> written = write_value(rows->shape(), fields, out);
    if (!written) return written.error().at(held.entry->name);
    if (!make_room(entity, held.entry->slot)) return {};

    ByteReader in{bytes};
    rows->read_row(entity.index, in);
    notify_added(entity, held.entry->slot);
    return {};
  }
  return Error{unknown_word("component", component, known)};
}

void World::fail_missing(Entity entity, const Shape& component) const {
  const std::string name = "entity " + to_string(entity);
  ISOTICK_ASSERT(entity, fmt::format("{} was asked of no entity", component.name));
  ISOTICK_ASSERT(alive(entity), fmt::format("{} is stale: it was destroyed, so it has no {}; "
                                            "check with alive() or find()",
                                            name, component.name));
  fail_assertion(__FILE__, __LINE__,
                 fmt::format("{} has no {}; check with has() or find()", name, component.name));
}

void World::fail_unregistered(const char* function) {
  std::string_view signature = function;
  const std::size_t equals = signature.find("T = ");
  if (equals != std::string_view::npos) {
    signature = signature.substr(equals + 4, signature.rfind(']') - equals - 4);
  }
  fail_assertion(__FILE__, __LINE__,
                 fmt::format("{} is not registered with these rules", signature));
}

}  // namespace isotick
