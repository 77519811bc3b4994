#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include <isotick/core/ids.hpp>

namespace isotick::jobs {

/// What the `Index` keeps about entities, found by their index. A card never moves. A dead entity's
/// card must be erased before one is put for the next entity at that index.
template <class T>
class Cards {
 public:
  [[nodiscard]] T* find(Entity entity) { return card_of(entity); }
  [[nodiscard]] const T* find(Entity entity) const { return card_of(entity); }

  void put(Entity entity, T card) {
    const std::size_t number = entity.index / page_cards;
    if (number >= pages_.size()) pages_.resize(number + 1);

    Page& page = pages_[number];
    if (!page.slots) page.slots = spare_ ? std::move(spare_) : std::make_unique<Slots>();
    if ((page.present & bit(entity)) == 0) ++size_;
    page.present |= bit(entity);
    (*page.slots)[entity.index % page_cards] = {entity.generation, std::move(card)};
  }

  void erase(Entity entity) {
    if (card_of(entity) == nullptr) return;
    Page& page = pages_[entity.index / page_cards];
    page.present ^= bit(entity);
    --size_;
    if (page.present == 0) spare_ = std::move(page.slots);
  }

  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  static constexpr std::uint32_t page_cards = 32;

  struct Slot {
    std::uint32_t generation = 0;
    T card;
  };
  using Slots = std::array<Slot, page_cards>;

  struct Page {
    std::uint32_t present = 0;
    std::unique_ptr<Slots> slots;
  };

  static std::uint32_t bit(Entity entity) { return 1U << entity.index % page_cards; }

  [[nodiscard]] T* card_of(Entity entity) const {
    const std::size_t number = entity.index / page_cards;
    if (number >= pages_.size() || (pages_[number].present & bit(entity)) == 0) return nullptr;
    Slot& slot = (*pages_[number].slots)[entity.index % page_cards];
    return slot.generation == entity.generation ? &slot.card : nullptr;
  }

  std::vector<Page> pages_;
  std::unique_ptr<Slots> spare_;
  std::size_t size_ = 0;
};

}  // namespace isotick::jobs
