#include <atomic>

#include <isotick/world/store.hpp>

namespace isotick::detail {

std::size_t give_slot(std::atomic<std::size_t>& slot) {
  static std::atomic<std::size_t> last{0};
  std::size_t unset = 0;
  slot.compare_exchange_strong(unset, ++last);
  return slot;
}

}  // namespace isotick::detail
