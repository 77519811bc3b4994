#pragma once

#include <memory>
#include <utility>
#include <vector>

#include <isotick/core/ids.hpp>

namespace isotick::jobs {

/// What the `Index` keeps about entities, found by their index. A dead entity's card must be erased
/// before one is put for the next entity at that index.
template <class T>
class Cards {
 public:
  [[nodiscard]] T* find(Entity entity) {
    return holds(entity) ? slots_[entity.index].card.get() : nullptr;
  }

  [[nodiscard]] const T* find(Entity entity) const {
    return holds(entity) ? slots_[entity.index].card.get() : nullptr;
  }

  void put(Entity entity, T card) {
    if (T* filed = find(entity)) {
      *filed = std::move(card);
      return;
    }
    if (entity.index >= slots_.size()) slots_.resize(std::size_t{entity.index} + 1);
    slots_[entity.index] = {entity, std::make_unique<T>(std::move(card))};
    ++size_;
  }

  void erase(Entity entity) {
    if (!holds(entity)) return;
    slots_[entity.index] = {};
    --size_;
  }

  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  struct Slot {
    Entity entity;
    std::unique_ptr<T> card;
  };

  [[nodiscard]] bool holds(Entity entity) const {
    return entity.index < slots_.size() && slots_[entity.index].entity == entity;
  }

  std::vector<Slot> slots_;
  std::size_t size_ = 0;
};

}  // namespace isotick::jobs
