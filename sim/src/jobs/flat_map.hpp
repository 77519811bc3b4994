#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace isotick::jobs {

/// Values by a number below UINT64_MAX, in one array, so that finding one reads one cache line.
/// Adding or erasing moves the others. The order of `each` follows from its history, so no outcome
/// may depend on it.
template <class T>
class FlatMap {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }

  [[nodiscard]] const T* find(std::uint64_t key) const {
    if (size_ == 0) return nullptr;
    const Slot& slot = slots_[place_of(key)];
    return slot.key != unused ? &slot.value : nullptr;
  }

  [[nodiscard]] T* find(std::uint64_t key) {
    return const_cast<T*>(std::as_const(*this).find(key));
  }

  /// Adds `T{}` if there is none.
  T& operator[](std::uint64_t key) {
    if (2 * size_ >= slots_.size()) resize(std::max(2 * slots_.size(), fewest_slots));
    Slot& slot = slots_[place_of(key)];
    if (std::exchange(slot.key, key) == unused) ++size_;
    return slot.value;
  }

  /// The key must be there.
  void erase(std::uint64_t key) {
    std::size_t gap = place_of(key);
    for (std::size_t place = wrap(gap + 1); slots_[place].key != unused; place = wrap(place + 1)) {
      // What had to pass the gap to find its place would be lost behind it.
      if (wrap(place - home_of(slots_[place].key)) < wrap(place - gap)) continue;
      slots_[gap] = std::move(slots_[place]);
      gap = place;
    }
    slots_[gap] = {};

    --size_;
    if (slots_.size() > most_idle_slots && 16 * size_ < slots_.size()) resize(slots_.size() / 4);
  }

  /// Calls `visit(key, value)`.
  template <class Visit>
  void each(Visit visit) const {
    for (const Slot& slot : slots_) {
      if (slot.key != unused) visit(slot.key, slot.value);
    }
  }

 private:
  static constexpr std::uint64_t unused = UINT64_MAX;
  static constexpr std::size_t fewest_slots = 4;
  static constexpr std::size_t most_idle_slots = 64;

  struct Slot {
    std::uint64_t key = unused;
    T value{};
  };

  [[nodiscard]] std::size_t wrap(std::size_t place) const { return place & (slots_.size() - 1); }

  [[nodiscard]] std::size_t home_of(std::uint64_t key) const {
    constexpr std::uint64_t golden_ratio = 0x9E37'79B9'7F4A'7C15;
    return static_cast<std::size_t>(key * golden_ratio >> shift_);
  }

  /// Where the key is, or would go.
  [[nodiscard]] std::size_t place_of(std::uint64_t key) const {
    std::size_t place = home_of(key);
    while (slots_[place].key != key && slots_[place].key != unused) place = wrap(place + 1);
    return place;
  }

  void resize(std::size_t slots) {
    shift_ = 64 - std::countr_zero(slots);
    for (Slot& slot : std::exchange(slots_, std::vector<Slot>(slots))) {
      if (slot.key != unused) slots_[place_of(slot.key)] = std::move(slot);
    }
  }

  std::vector<Slot> slots_;  ///< A power of two of them, at most half in use.
  std::size_t size_ = 0;
  int shift_ = 0;
};

}  // namespace isotick::jobs
