#include "path/bucket_queue.hpp"

#include <functional>

namespace isotick::path::detail {

void BucketQueue::push_far(Key key, std::uint32_t item) {
  far_.emplace_back(key, item);
  std::push_heap(far_.begin(), far_.end(), std::greater{});
}

void BucketQueue::add_entries() {
  for (int added = 0; added < 16; ++added) {
    entries_.push_back({.next = first_free_});
    first_free_ = static_cast<std::uint32_t>(entries_.size() - 1);
  }
}

bool BucketQueue::find_next_key() {
  if (in_buckets_ > 0) {
    const auto filled_ahead = [&] { return filled_[bucket_of(key_) / 64] >> (key_ & 63); };
    while (filled_ahead() == 0) key_ = (key_ | 63) + 1;
    key_ += std::countr_zero(filled_ahead());
  } else if (far_.empty()) {
    return false;
  } else {
    key_ = far_.front().first;
  }

  while (!far_.empty() && far_.front().first - key_ < bucket_count) {
    push_near(far_.front().first, far_.front().second);
    std::pop_heap(far_.begin(), far_.end(), std::greater{});
    far_.pop_back();
  }
  return true;
}

}  // namespace isotick::path::detail
