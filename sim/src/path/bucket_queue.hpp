#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include <isotick/terrain/ground.hpp>

namespace isotick::path::detail {

/// A priority queue for a search whose keys never fall. It has a bucket for each of the keys just
/// ahead, and a heap for the few beyond them. The order within one key is of no meaning.
class BucketQueue {
 public:
  using Key = terrain::Cost;

  void clear() {
    filled_.fill(0);
    entries_.resize(1);
    first_free_ = 0;
    in_buckets_ = 0;
    far_.clear();
    key_ = 0;
  }

  /// A key below the current one counts as the current one.
  void push(Key key, std::uint32_t item) {
    key = std::max(key, key_);
    if (key - key_ < bucket_count) {
      push_near(key, item);
    } else {
      push_far(key, item);
    }
  }

  /// Moves on to the least key. False if the queue is empty.
  bool advance() { return has_more_of_key() || find_next_key(); }

  [[nodiscard]] bool has_more_of_key() const { return is_filled(bucket_of(key_)); }

  [[nodiscard]] Key key() const { return key_; }

  /// Takes an item of the current key, after `advance`.
  std::uint32_t pop() {
    const std::size_t bucket = bucket_of(key_);
    const std::uint32_t index = heads_[bucket];
    Entry& entry = entries_[index];

    heads_[bucket] = entry.next;
    filled_[bucket / 64] ^= std::uint64_t{entry.next == 0} << bucket % 64;
    entry.next = std::exchange(first_free_, index);
    --in_buckets_;
    return entry.item;
  }

 private:
  static constexpr Key bucket_count = 2048;

  struct Entry {
    std::uint32_t item = 0;
    std::uint32_t next = 0;
  };

  static std::size_t bucket_of(Key key) {
    return static_cast<std::size_t>(key & (bucket_count - 1));
  }

  [[nodiscard]] bool is_filled(std::size_t bucket) const {
    return (filled_[bucket / 64] >> bucket % 64 & 1) != 0;
  }

  void push_near(Key key, std::uint32_t item) {
    if (first_free_ == 0) add_entries();

    const std::size_t bucket = bucket_of(key);
    const std::uint32_t index = first_free_;
    first_free_ = entries_[index].next;
    entries_[index] = {item, heads_[bucket] * is_filled(bucket)};
    heads_[bucket] = index;
    filled_[bucket / 64] |= std::uint64_t{1} << bucket % 64;
    ++in_buckets_;
  }

  void push_far(Key key, std::uint32_t item);
  void add_entries();
  bool find_next_key();

  Key key_ = 0;
  std::size_t in_buckets_ = 0;
  std::uint32_t first_free_ = 0;
  std::vector<Entry> entries_{1};  ///< Lists that end at index 0.
  std::array<std::uint64_t, bucket_count / 64> filled_{};
  std::array<std::uint32_t, bucket_count> heads_{};  ///< Meaningful only where filled.
  std::vector<std::pair<Key, std::uint32_t>> far_;
};

}  // namespace isotick::path::detail
