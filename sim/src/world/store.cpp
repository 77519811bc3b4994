#include <atomic>

#include <isotick/world/store.hpp>

namespace isotick::detail {

std::size_t next_type_slot() {
  static std::atomic<std::size_t> next{0};
  return next++;
}

}  // namespace isotick::detail
