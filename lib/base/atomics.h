/* What threads share without a lock. ATOMIC(type) may be read and assigned like any variable.
 *
 * MSVC has no <stdatomic.h> by default. There a volatile access acquires or releases, as
 * /volatile:ms says, which is the default on x86 and x64. */
#ifndef LIB_BASE_ATOMICS_H
#define LIB_BASE_ATOMICS_H

#include "base/common.h"

#if defined(__wasi__) && !defined(BOUGH_NO_THREADS)
#define BOUGH_NO_THREADS
#endif

#if defined(BOUGH_NO_THREADS) || (defined(_WIN32) && !HAS_EXTENSIONS)
#define ATOMIC(type) volatile type
#define load_relaxed(place) (*(place))
#define load_acquire(place) (*(place))
#define store_relaxed(place, value) ((void)(*(place) = (value)))
#define store_release(place, value) ((void)(*(place) = (value)))
#ifdef BOUGH_NO_THREADS
#define add_and_load(place, amount) (*(place) += (amount))
#else
#include <intrin.h>
#define add_and_load(place, amount) \
    ((uint32_t)_InterlockedExchangeAdd((volatile long *)(place), (long)(amount)) + (amount))
#endif
#elif defined(__STDC_NO_ATOMICS__) || defined(__TINYC__)
#error "This compiler has no atomics: compile Bough with -DBOUGH_NO_THREADS."
#else
#include <stdatomic.h>
#define ATOMIC(type) _Atomic type
#define load_relaxed(place) atomic_load_explicit(place, memory_order_relaxed)
#define load_acquire(place) atomic_load_explicit(place, memory_order_acquire)
#define store_relaxed(place, value) atomic_store_explicit(place, value, memory_order_relaxed)
#define store_release(place, value) atomic_store_explicit(place, value, memory_order_release)
/* For a uint32_t. */
#define add_and_load(place, amount) (atomic_fetch_add(place, amount) + (amount))
#endif

#endif
