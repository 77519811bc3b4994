#pragma once

// Hints to the compiler and the processor. They change only how soon a result comes.

#include <cstddef>

// For the few accessors that a tick calls thousands of times. In a large source file, a compiler
// uses up its allowance for inlining before it comes to them.
#if defined(__GNUC__) && defined(NDEBUG)
#define ISOTICK_ALWAYS_INLINE [[gnu::always_inline]]
#else
#define ISOTICK_ALWAYS_INLINE
#endif

namespace isotick {

/// Starts to load values that will soon be read.
template <class T>
void prefetch([[maybe_unused]] const T* first, [[maybe_unused]] std::size_t count = 1) {
#ifdef __GNUC__
  for (std::size_t i = 0; i < count; i += 64 / sizeof(T)) __builtin_prefetch(first + i);
#endif
}

}  // namespace isotick
