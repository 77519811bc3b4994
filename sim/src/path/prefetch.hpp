#pragma once

#include <cstddef>

namespace isotick::path::detail {

/// Starts to load values that will soon be read. Searches spend most of their time on such waits.
template <class T>
void prefetch([[maybe_unused]] const T* first, [[maybe_unused]] std::size_t count = 1) {
#ifdef __GNUC__
  for (std::size_t i = 0; i < count; i += 64 / sizeof(T)) __builtin_prefetch(first + i);
#endif
}

}  // namespace isotick::path::detail
