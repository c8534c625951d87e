/* The compiler extensions that the library uses, each with a form in plain C11. BOUGH_PLAIN_C
 * chooses the plain forms with any compiler. Vector instructions are in simd.h. */
#ifndef LIB_BASE_COMPILER_H
#define LIB_BASE_COMPILER_H

#include <stdint.h>

#if defined(__GNUC__) && !defined(__TINYC__) && !defined(BOUGH_PLAIN_C)
#define HAS_EXTENSIONS 1
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define MAYBE_UNUSED __attribute__((unused))
#define USES_RAW_STACK __attribute__((noinline, no_sanitize_address))
#define PREFETCH(address) __builtin_prefetch(address)
#define UNROLLED _Pragma("GCC unroll 16")
#define PACKED __attribute__((packed))

/* These two give the place of a bit, from 0. `bits` is not 0. */
static inline int lowest_bit(uint64_t bits)
{
    return __builtin_ctzll(bits);
}

static inline int highest_bit(uint64_t bits)
{
    return 63 - __builtin_clzll(bits);
}

static inline int count_bits(uint64_t bits)
{
    return __builtin_popcountll(bits);
}
#else
#define HAS_EXTENSIONS 0
#define UNLIKELY(condition) (condition)
#define ALWAYS_INLINE inline
#define MAYBE_UNUSED
#define USES_RAW_STACK
#define PREFETCH(address) ((void)(address))
#define UNROLLED
#define PACKED

static inline int count_bits(uint64_t bits)
{
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return (int)(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

static inline int lowest_bit(uint64_t bits)
{
    return count_bits(~bits & (bits - 1));
}

static inline int highest_bit(uint64_t bits)
{
    for (int shift = 1; shift < 64; shift *= 2)
        bits |= bits >> shift;
    return count_bits(bits) - 1;
}
#endif

/* A counter that costs far less to read than the clock, where the CPU has one. Its rate is known
 * only roughly, so it serves only to tell when the clock is worth reading. */
#if HAS_EXTENSIONS && (defined(__x86_64__) || defined(__i386__))
#define HAS_TICKS 1
static inline uint64_t cpu_ticks(void)
{
    return __builtin_ia32_rdtsc();
}

static inline uint64_t cpu_ticks_per_second(void)
{
    return 2500000000;
}
#elif HAS_EXTENSIONS && defined(__aarch64__)
#define HAS_TICKS 1
static inline uint64_t cpu_ticks(void)
{
    uint64_t ticks;
    __asm__ volatile("mrs %0, cntvct_el0" : "=r"(ticks));
    return ticks;
}

static inline uint64_t cpu_ticks_per_second(void)
{
    uint64_t rate;
    __asm__("mrs %0, cntfrq_el0" : "=r"(rate));
    return rate;
}
#else
#define HAS_TICKS 0
#endif

#endif
