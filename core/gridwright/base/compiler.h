// The compiler extensions that the core uses for speed, each with a fallback in standard C++.
// Define GRIDWRIGHT_STANDARD_CXX to get the fallbacks with GCC or Clang.
#pragma once

#include <cstdint> // With the GNU C library, this defines __GLIBC__.

#if defined(__GNUC__) && !defined(GRIDWRIGHT_STANDARD_CXX)

#define GRIDWRIGHT_INLINE [[gnu::always_inline]] inline
#define GRIDWRIGHT_NOINLINE [[gnu::noinline]]
/// Inlines all that the function calls.
#define GRIDWRIGHT_FLATTEN [[gnu::flatten]]
#define GRIDWRIGHT_RESTRICT __restrict
#define GRIDWRIGHT_PREFETCH(address) __builtin_prefetch(address)
#define GRIDWRIGHT_PRAGMA(text) _Pragma(#text)
/// Goes before a loop. A count of 1 keeps a short loop whole, so that it can be vectorised.
#define GRIDWRIGHT_UNROLL(count) GRIDWRIGHT_PRAGMA(GCC unroll count)

// Computed goto. It has no standard form, so code that uses it has an #else of its own.
#define GRIDWRIGHT_LABEL_ADDRESS(label) &&label // NOLINT(bugprone-macro-parentheses): a label cannot have them.
#define GRIDWRIGHT_GOTO(address) goto*(address) // NOLINT(bugprone-macro-parentheses): it is a statement.

// Compiles a function for AVX2 too, and the loader picks that where it can. The loader does so before the thread
// sanitizer is ready, which would crash.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define GRIDWRIGHT_WIDE_VECTORS [[gnu::target_clones("avx2", "default")]]
#else
#define GRIDWRIGHT_WIDE_VECTORS
#endif

#else

#define GRIDWRIGHT_INLINE inline
#define GRIDWRIGHT_NOINLINE
#define GRIDWRIGHT_FLATTEN
#define GRIDWRIGHT_RESTRICT
#define GRIDWRIGHT_PREFETCH(address) static_cast<void>(address)
#define GRIDWRIGHT_UNROLL(count)
#define GRIDWRIGHT_WIDE_VECTORS

#endif
