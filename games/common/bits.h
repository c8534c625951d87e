/* Sets of squares, one bit each, and what hot code needs to be compiled once per CPU level. */
#ifndef GAMES_COMMON_BITS_H
#define GAMES_COMMON_BITS_H

#include <stdbool.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(__TINYC__) && !defined(BOUGH_PLAIN_C)
#define HAS_EXTENSIONS 1
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#define MAY_ALIAS __attribute__((may_alias))
#define UNROLLED _Pragma("GCC unroll 8")
#define WHOLLY_UNROLLED _Pragma("GCC unroll 64")
#else
#define HAS_EXTENSIONS 0
#define UNLIKELY(condition) (condition)
#define ALWAYS_INLINE inline
#define NEVER_INLINE
#define MAY_ALIAS
#define UNROLLED
#define WHOLLY_UNROLLED
#endif

/* A game that is compiled as one unit has one copy of its hot code, for the compiler's target. */
#if defined(__x86_64__) && !defined(ONE_UNIT)
#define HAS_AVX2_COPY 1
#else
#define HAS_AVX2_COPY 0
#endif

#define JOIN_EXPANDED(a, b) a##_##b
#define JOIN(a, b) JOIN_EXPANDED(a, b)

typedef uint64_t bitboard;

static inline bitboard bit(int square)
{
    return (bitboard)1 << square;
}

static inline int count_bits(bitboard set)
{
#if !HAS_EXTENSIONS || (defined(__x86_64__) && !defined(__POPCNT__))
    /* The built-in would be a library call on such a CPU. */
    set -= set >> 1 & 0x5555555555555555;
    set = (set & 0x3333333333333333) + (set >> 2 & 0x3333333333333333);
    return (int)(((set + (set >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
#else
    return __builtin_popcountll(set);
#endif
}

static inline bool has_several(bitboard set)
{
    return set & (set - 1);
}

/* `set` is not empty. */
static inline int first_square(bitboard set)
{
#if !HAS_EXTENSIONS
    return count_bits(~set & (set - 1));
#elif defined(__BMI__)
    return (int)__builtin_ia32_tzcnt_u64(set);
#else
    return __builtin_ctzll(set);
#endif
}

/* `set` is not empty. */
static inline int last_square(bitboard set)
{
#if HAS_EXTENSIONS
    return 63 - __builtin_clzll(set);
#else
    for (int distance = 1; distance < 64; distance *= 2)
        set |= set >> distance;
    return count_bits(set) - 1;
#endif
}

static inline bitboard reverse_bytes(bitboard set)
{
#if HAS_EXTENSIONS
    return __builtin_bswap64(set);
#else
    set = (set >> 8 & 0x00ff00ff00ff00ff) | (set & 0x00ff00ff00ff00ff) << 8;
    set = (set >> 16 & 0x0000ffff0000ffff) | (set & 0x0000ffff0000ffff) << 16;
    return set >> 32 | set << 32;
#endif
}

/* For an empty set the answer is meaningless, but not undefined. */
static inline int first_square_or_junk(bitboard set)
{
#ifdef __BMI__
    return first_square(set);
#else
    return first_square(set | bit(63));
#endif
}

static inline int take_square(bitboard *set)
{
    int square = first_square(*set);
    *set &= *set - 1;
    return square;
}

/* Towards higher squares if `distance` is positive. */
static inline bitboard shift(bitboard set, int distance)
{
    return distance > 0 ? set << distance : set >> -distance;
}

/* Reverses the bits of each byte. */
static inline bitboard mirror_bytes(bitboard set)
{
    set = (set >> 1 & 0x5555555555555555) | (set & 0x5555555555555555) << 1;
    set = (set >> 2 & 0x3333333333333333) | (set & 0x3333333333333333) << 2;
    return (set >> 4 & 0x0f0f0f0f0f0f0f0f) | (set & 0x0f0f0f0f0f0f0f0f) << 4;
}

static inline int min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int max_int(int a, int b)
{
    return a > b ? a : b;
}

static inline bool is_listed(const uint64_t *moves, int count, uint64_t move)
{
    for (int i = 0; i < count; i++)
        if (moves[i] == move)
            return true;
    return false;
}

#endif
