#pragma once

#include <memory>

#include <isotick/core/simulation.hpp>

namespace isotick::cli {

/// The cores of this machine, and at least 1.
[[nodiscard]] unsigned core_count();

/// A `ParallelFor` over `threads` threads, of which the caller's is one. They end with its last
/// copy. A call made while the pool is busy, as a nested one is, runs on its caller's thread alone.
[[nodiscard]] ParallelFor thread_pool(unsigned threads);

}  // namespace isotick::cli
