// What `view` asks of a world.

#include <isotick/core/picture.hpp>

#include "world/parts.hpp"

namespace isotick {
namespace {

Value shown_value(const Shape& shape, ByteView canonical) {
  ByteReader in{canonical};
  Result<Value> value = read_value(shape, in);
  return value ? *std::move(value) : Value{value.error().message};
}

}  // namespace

void World::draw(const Look& look, Picture& picture) const {
  for (const auto& paint : parts_->registry.painters) paint(*this, look, picture);

  Picture::Panel& panel = picture.panels.emplace_back();
  panel = {.name = "Entities", .columns = {"id", "components"}};
  if (look.panel != panel.name) return;

  for (std::uint32_t index = 0; index < entities_->count(); ++index) {
    const detail::EntitySlot& slot = entities_->get(index);
    if (!slot.alive) continue;

    panel.offer(look, [&] {
      std::string names;
      for (const auto& held : parts_->stores) {
        const detail::TableBase* rows = held.table();
        if (rows == nullptr || rows == entities_ || !rows->has(index)) continue;
        names += (names.empty() ? "" : ", ") + held.entry->name;
      }
      const Entity entity{index, slot.generation};
      return Picture::Row{entity, {to_string(entity), names}};
    });
  }
}

void World::list_signals(std::vector<Signal>& signals) const {
  for (const OrderRejected& rejected : events<OrderRejected>()) {
    signals.push_back({.kind = Signal::Kind::Refusal,
                       .text = rejected.order + ": " + rejected.reason,
                       .owner = rejected.owner});
  }
  for (const auto& list : parts_->registry.signal_listers) list(*this, signals);
}

std::optional<Value::Record> World::inspect(Entity entity) const {
  Value::Record record;

  if (entity) {
    if (!alive(entity)) return record;
    for (const auto& held : parts_->stores) {
      const detail::TableBase* rows = held.table();
      if (rows == nullptr || rows == entities_ || !rows->has(entity.index)) continue;

      Bytes bytes;
      ByteWriter out{bytes};
      rows->write_row(entity.index, out);
      record.push_back({held.entry->name, shown_value(rows->shape(), bytes)});
    }
    return record;
  }

  StateWriter singletons;
  for (const auto& held : parts_->stores) {
    const bool has_field_list = held.table() == nullptr && held.entry->shape != nullptr;
    if (has_field_list) held.store->save(held.entry->name, singletons);
  }

  const Bytes bytes = std::move(singletons).finish();
  const Result<SavedState> state = SavedState::read(bytes);
  if (!state) return Value::Record{{"unreadable", {state.error().message}}};
  for (const Section& section : state->sections()) {
    record.push_back({section.name, shown_value(section.shape, section.bytes)});
  }
  return record;
}

}  // namespace isotick
