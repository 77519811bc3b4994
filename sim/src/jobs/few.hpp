#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace isotick::jobs {

/// A list that allocates only when it is longer than `usual`.
template <class T, std::size_t usual>
class Few {
 public:
  void push_back(const T& value) {
    if (size_ < usual) {
      first_[size_] = value;
    } else {
      if (size_ == usual) all_.assign(first_.begin(), first_.end());
      all_.push_back(value);
    }
    ++size_;
  }

  void clear() { size_ = 0; }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] const T* begin() const { return size_ <= usual ? first_.data() : all_.data(); }
  [[nodiscard]] const T* end() const { return begin() + size_; }
  [[nodiscard]] const T& front() const { return *begin(); }

  [[nodiscard]] bool contains(const T& value) const {
    return std::find(begin(), end(), value) != end();
  }

  bool operator==(const Few& other) const {
    return size_ == other.size_ && std::mismatch(begin(), end(), other.begin()).first == end();
  }

 private:
  std::array<T, usual> first_{};
  std::uint32_t size_ = 0;
  std::vector<T> all_;
};

}  // namespace isotick::jobs
