#pragma once

#include <isotick/core/simulation.hpp>

namespace isotick::replay {

/// Through `parallel_for`, or in order on this thread if there is none.
inline void for_each_index(const ParallelFor& parallel_for, std::size_t count,
                           const std::function<void(std::size_t index)>& work) {
  if (parallel_for) return parallel_for(count, work);
  for (std::size_t index = 0; index < count; ++index) work(index);
}

}  // namespace isotick::replay
