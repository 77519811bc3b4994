// A world's making, its tick and its events.

#include <fmt/core.h>

#include "world/parts.hpp"

namespace isotick {

World::World(const Rules& rules, std::uint64_t seed) : parts_{std::make_unique<Parts>(rules)} {
  const Rules::Registry& registry = parts_->registry;
  for (const Rules::Registry::TypeEntry& type : registry.types) {
    by_slot_.push_back(type.content.get());
  }

  parts_->tables_by_slot.resize(by_slot_.size());
  for (const Rules::Registry::StoreEntry& entry : registry.stores) {
    Rules::HeldStore held = entry.make(rules);
    by_slot_[entry.slot] = held.address;

    const auto name_hash = static_cast<std::uint64_t>(hash_bytes(bytes_of(entry.name)));
    parts_->stores.push_back({std::move(held.store), name_hash, &entry});

    detail::TableBase* rows = parts_->stores.back().table();
    parts_->tables_by_slot[entry.slot] = rows;
    if (rows != nullptr && entry.slot != detail::type_slot<detail::EntitySlot>()) {
      parts_->components.push_back({rows, entry.slot});
    }
  }

  entities_ = &table<detail::EntitySlot>();
  for (detail::TableBase* rows : parts_->tables_by_slot) {
    if (rows != nullptr) rows->use_entities(*entities_);
  }

  for (const Rules::Registry::EventEntry& entry : registry.events) {
    by_slot_[entry.slot] = parts_->event_lists.emplace_back(entry.make()).get();
  }
  edit_singleton<Clock>().seed = seed;
}

World::~World() = default;

const Rules& World::rules() const {
  return parts_->rules;
}

Tick World::tick() const {
  return singleton<Clock>().tick;
}

Tick World::time() const {
  return singleton<Clock>().time;
}

Rng& World::random(std::string_view stream) {
  auto& streams = edit_singleton<RandomStreams>().streams;
  const auto found = streams.find(stream);
  if (found != streams.end()) return found->second;
  return streams.emplace(stream, Rng::stream(singleton<Clock>().seed, stream)).first->second;
}

void World::end_match(std::string result) {
  if (!outcome()) edit_singleton<Clock>().outcome = std::move(result);
}

std::optional<std::string> World::outcome() const {
  return singleton<Clock>().outcome;
}

void World::step(const Step& step) {
  const auto after = [this](std::string_view name) {
    if (parts_->after_system) parts_->after_system(name);
  };

  for (const Parts::Component& component : parts_->components) component.rows->give_back_pages();
  for (const auto& list : parts_->event_lists) list->clear();
  parts_->emitted.clear();
  parts_->events_tick = tick();

  for (const Command& command : step.commands) apply(command);
  after("commands");

  if (!step.paused) {
    for (const Rules::Registry::SystemEntry& system : parts_->registry.systems) {
      system.run(*this);
      after(system.name);
    }
    ++edit_singleton<Clock>().time;
  }
  ++edit_singleton<Clock>().tick;
}

void World::apply(const Command& command) {
  if (const auto* joined = std::get_if<Joined>(&command.action)) {
    return emit(PlayerJoined{command.sender, command.owner, joined->name});
  }
  const auto* order = std::get_if<Order>(&command.action);
  if (order == nullptr) return emit(PlayerLeft{command.sender, command.owner});

  const Rules::Registry& registry = parts_->registry;
  if (order->type >= registry.commands.size()) {
    return emit(
        OrderRejected{command.owner, std::to_string(order->type), "there is no such order"});
  }

  const CommandType& type = registry.command_types[order->type];
  Result<Bytes> fields = from_table(*type.shape, order->payload);
  const Result<> applied =
      fields ? registry.commands[order->type](*this, {command.sender, command.owner}, *fields)
             : fields.error();

  if (!applied) return emit(OrderRejected{command.owner, type.name, applied.error().message});
  emit(OrderApplied{command.sender, command.owner, order->type, *std::move(fields)});
}

void World::notify_event(std::size_t slot, std::size_t position, const void* event) {
  const Rules::Registry::TypeEntry& type = parts_->registry.types[slot];
  parts_->emitted.push_back({type.event, position});
  for (const Rules::EventObserver& observer : type.on_event) observer(*this, event);
}

void* World::keep_cache(std::size_t slot, std::shared_ptr<void> cache) const {
  if (slot >= caches_.size()) caches_.resize(slot + 1);
  caches_[slot] = std::move(cache);
  return caches_[slot].get();
}

void World::parallel_for(std::size_t count,
                         const std::function<void(std::size_t index)>& work) const {
  if (parts_->parallel_for && count > 1) return parts_->parallel_for(count, work);
  for (std::size_t index = 0; index < count; ++index) work(index);
}

}  // namespace isotick
