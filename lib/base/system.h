/* The clock, locks, processes and large pages. The locks are in lock.c, or where there are no
 * threads in one_thread.c. */
#ifndef LIB_BASE_SYSTEM_H
#define LIB_BASE_SYSTEM_H

#include "base/common.h"

#if defined(__wasi__) && !defined(BOUGH_NO_THREADS)
#define BOUGH_NO_THREADS
#endif
#ifndef BOUGH_NO_THREADS
#include <pthread.h>
#endif

/* Microseconds on a clock that never goes back. */
uint64_t bough_now(void);

/* A counter that costs far less to read than the clock, where the CPU has one. Its rate is known
 * only roughly, so it serves only to tell when the clock is worth reading. */
#if defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__))
static inline uint64_t bough_ticks(void)
{
    return __builtin_ia32_rdtsc();
}

static inline uint64_t bough_ticks_per_second(void)
{
    return 2500000000;
}
#elif defined(__GNUC__) && defined(__aarch64__)
static inline uint64_t bough_ticks(void)
{
    uint64_t ticks;
    __asm__ volatile("mrs %0, cntvct_el0" : "=r"(ticks));
    return ticks;
}

static inline uint64_t bough_ticks_per_second(void)
{
    uint64_t rate;
    __asm__("mrs %0, cntfrq_el0" : "=r"(rate));
    return rate;
}
#else
static inline uint64_t bough_ticks(void)
{
    return bough_now();
}

static inline uint64_t bough_ticks_per_second(void)
{
    return 1000000;
}
#endif

/* A hint that the block is large and read at random. */
void bough_prefer_large_pages(void *block, size_t size);

/* The number of this process, which is above 0, and a hash of its computer's name. */
long bough_process(void);
uint32_t bough_host_hash(void);

/* Of a process on this computer. */
bool bough_process_is_alive(long process);

/* Whether this process has memory at the address. */
bool bough_is_mapped(uintptr_t address);

typedef struct mutex {
#ifdef BOUGH_NO_THREADS
    char unused;
#else
    pthread_mutex_t handle;
#endif
} mutex;

void bough_mutex_init(mutex *m);
void bough_mutex_destroy(mutex *m);
void bough_mutex_lock(mutex *m);
void bough_mutex_unlock(mutex *m);

#endif
