// What `run`, `check`, `diff` and the test kit ask of a world.

#include "world/parts.hpp"

namespace isotick {
namespace {

Value::Record fields_of(const Shape& shape, ByteView canonical) {
  ByteReader in{canonical};
  Result<Value> value = read_value(shape, in);
  if (!value) return {{"unreadable", {value.error().message}}};
  if (auto* record = std::get_if<Value::Record>(&value->data)) return std::move(*record);
  return {{"value", *std::move(value)}};
}

/// Shows the order's name and own fields, in place of its number and bytes.
Value::Record fields_of(const OrderApplied& applied, std::span<const CommandType> types) {
  const CommandType& type = types[applied.type];
  return {{"player", integer_value(static_cast<std::uint64_t>(applied.player))},
          {"owner", integer_value(static_cast<std::uint64_t>(applied.owner))},
          {"order", {type.name}},
          {"fields", {fields_of(*type.shape, applied.fields)}}};
}

}  // namespace

std::vector<Event> World::report_events(LogLevel least) const {
  const Rules::Registry& registry = parts_->registry;
  const std::size_t order_slot = detail::type_slot<detail::EventList<OrderApplied>>();

  std::vector<Event> reported;
  for (const auto [type, position] : parts_->emitted) {
    const Rules::Registry::EventEntry& entry = registry.events[type];
    if (entry.level < least) continue;

    reported.push_back(
        {parts_->events_tick, entry.name, entry.level,
         entry.slot == order_slot
             ? fields_of(events<OrderApplied>()[position], registry.command_types)
             : fields_of(*entry.shape, parts_->event_lists[type]->encode_event(position))});
  }
  return reported;
}

Value::Record World::figures() const {
  Value::Record record;
  for (const auto& [name, measure] : parts_->registry.figures) {
    record.push_back({name, measure(*this)});
  }
  return record;
}

Result<> World::check_invariants() const {
  for (const Rules::Registry::CheckEntry& entry : parts_->registry.checks) {
    const Result<> checked = entry.check(*this);
    if (!checked) return checked.error().at(entry.name);
  }
  return {};
}

bool World::use_threads(const ParallelFor& parallel_for) {
  parts_->parallel_for = parallel_for;
  return true;
}

bool World::drop_caches() {
  caches_.clear();
  return true;
}

bool World::sample_queries(std::uint64_t seed) const {
  Rng rng{seed};
  for (const auto& ask : parts_->registry.samplers) ask(*this, rng);

  static_cast<void>(figures());
  static_cast<void>(report_events(LogLevel::Debug));
  return true;
}

bool World::watch_systems(const std::function<void(std::string_view name)>& after) {
  parts_->after_system = after;
  return true;
}

bool World::plant_desync() {
  if (const auto& plant = parts_->registry.plant_desync; plant && plant(*this)) return true;

  // The seed only names the streams that have not been drawn from yet.
  edit_singleton<Clock>().seed ^= 1;
  return true;
}

}  // namespace isotick
