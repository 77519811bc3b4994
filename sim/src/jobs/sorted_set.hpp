#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <iterator>
#include <vector>

namespace isotick::jobs {

/// A set of small values, kept in short sorted runs. A change reads a few cache lines and seldom
/// allocates, where a tree follows a pointer for each level. Any change ends its iterators.
template <class T, class Less = std::less<>>
class SortedSet {
 public:
  class Iterator {
   public:
    using iterator_category = std::forward_iterator_tag;
    using value_type = T;
    using difference_type = std::ptrdiff_t;
    using pointer = const T*;
    using reference = const T&;

    Iterator() = default;
    Iterator(const std::vector<T>* run, std::size_t place) : run_{run}, place_{place} {}

    const T& operator*() const { return (*run_)[place_]; }
    const T* operator->() const { return &**this; }
    bool operator==(const Iterator&) const = default;

    Iterator& operator++() {
      if (++place_ == run_->size()) *this = {run_ + 1, 0};
      return *this;
    }

   private:
    const std::vector<T>* run_ = nullptr;
    std::size_t place_ = 0;
  };

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] Iterator begin() const { return empty() ? end() : Iterator{runs_.data(), 0}; }
  [[nodiscard]] Iterator end() const { return {runs_.data() + runs_.size(), 0}; }

  /// A copy, for a caller that is about to change things.
  [[nodiscard]] std::vector<T> values() const { return {begin(), end()}; }

  [[nodiscard]] Iterator lower_bound(const T& value) const {
    if (empty()) return end();
    const std::vector<T>& run = runs_[run_for(value)];
    const auto place = std::lower_bound(run.begin(), run.end(), value, Less{});
    if (place == run.end()) return {&run + 1, 0};
    return {&run, static_cast<std::size_t>(place - run.begin())};
  }

  [[nodiscard]] bool contains(const T& value) const {
    const Iterator found = lower_bound(value);
    return found != end() && *found == value;
  }

  /// False if it was there already.
  bool insert(const T& value) {
    if (runs_.empty()) runs_.emplace_back();
    const std::ptrdiff_t number = run_for(value);
    std::vector<T>& run = runs_[number];
    const auto place = std::lower_bound(run.begin(), run.end(), value, Less{});
    if (place != run.end() && *place == value) return false;

    run.insert(place, value);
    ++size_;
    if (run.size() == longest_run) split(number);
    return true;
  }

  /// False if it was not there.
  bool erase(const T& value) {
    if (empty()) return false;
    const std::ptrdiff_t number = run_for(value);
    std::vector<T>& run = runs_[number];
    const auto place = std::lower_bound(run.begin(), run.end(), value, Less{});
    if (place == run.end() || *place != value) return false;

    run.erase(place);
    --size_;
    if (runs_.size() > 1) tidy(number);
    return true;
  }

 private:
  static constexpr std::size_t longest_run = 128;

  [[nodiscard]] std::ptrdiff_t run_for(const T& value) const {
    return std::upper_bound(borders_.begin(), borders_.end(), value, Less{}) - borders_.begin();
  }

  void split(std::ptrdiff_t number) {
    std::vector<T> upper(runs_[number].begin() + longest_run / 2, runs_[number].end());
    runs_[number].resize(longest_run / 2);
    borders_.insert(borders_.begin() + number, upper.front());
    runs_.insert(runs_.begin() + number + 1, std::move(upper));
  }

  void tidy(std::ptrdiff_t number) {
    std::vector<T>& run = runs_[number];
    if (run.empty()) {
      runs_.erase(runs_.begin() + number);
      borders_.erase(borders_.begin() + std::max<std::ptrdiff_t>(number - 1, 0));
    } else if (run.size() <= run.capacity() / 8) {
      run.shrink_to_fit();
    }
  }

  std::vector<std::vector<T>> runs_;  ///< None is empty, unless it is the only one.
  std::vector<T> borders_;            ///< The least value that each run after the first may hold.
  std::size_t size_ = 0;
};

}  // namespace isotick::jobs
