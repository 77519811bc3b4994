#pragma once

#include <cstdint>
#include <vector>

namespace isotick::path::detail {

/// Values under small ids that are used again once freed. Id 0 is never given out.
template <class T>
class Slots {
 public:
  std::uint32_t add(T value) {
    if (free_.empty()) {
      values_.push_back(std::move(value));
      return id_limit() - 1;
    }

    const std::uint32_t id = free_.back();
    free_.pop_back();
    values_[id] = std::move(value);
    return id;
  }

  /// Leaves `T{}` in its place.
  void remove(std::uint32_t id) {
    values_[id] = T{};
    free_.push_back(id);
  }

  [[nodiscard]] const T& operator[](std::uint32_t id) const { return values_[id]; }
  T& operator[](std::uint32_t id) { return values_[id]; }

  [[nodiscard]] std::uint32_t id_limit() const {
    return static_cast<std::uint32_t>(values_.size());
  }
  [[nodiscard]] std::size_t count() const { return values_.size() - free_.size() - 1; }

 private:
  std::vector<T> values_ = std::vector<T>(1);
  std::vector<std::uint32_t> free_;
};

}  // namespace isotick::path::detail
