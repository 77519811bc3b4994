#pragma once

#include <functional>
#include <queue>

#include <isotick/world/rules.hpp>

#include "world/registry.hpp"

namespace isotick {

struct World::Parts {
  struct NamedStore {
    std::unique_ptr<Store> store;
    std::uint64_t name_hash;
    const Rules::Registry::StoreEntry* entry;

    [[nodiscard]] detail::TableBase* table() const {
      return entry->is_table ? static_cast<detail::TableBase*>(store.get()) : nullptr;
    }
  };

  struct Component {
    detail::TableBase* rows;
    std::size_t slot;
  };

  struct Emitted {
    std::size_t type;  ///< In the registry's `events`.
    std::size_t position;
  };

  /// A component whose `on_remove` observers are running, or have run for a `destroy` under way.
  struct Leaving {
    Entity entity;
    std::size_t slot;

    bool operator==(const Leaving&) const = default;
  };

  explicit Parts(const Rules& game) : rules{game}, registry{game.closed_registry()} {}

  /// Calls a component's `on_remove` observers, unless that is already under way.
  bool announce_removal(World& world, Leaving component);

  Rules rules;
  const Rules::Registry& registry;

  std::vector<NamedStore> stores;
  std::vector<detail::TableBase*> tables_by_slot;
  std::vector<Component> components;  ///< As registered.

  /// The dead indexes. They are distinct, so the heap's layout cannot matter.
  std::priority_queue<std::uint32_t, std::vector<std::uint32_t>, std::greater<>> free_indexes;
  std::vector<Leaving> leaving;

  std::vector<std::unique_ptr<detail::EventListBase>> event_lists;
  std::vector<Emitted> emitted;
  Tick events_tick = 0;

  ParallelFor parallel_for;
  std::function<void(std::string_view)> after_system;
};

}  // namespace isotick
