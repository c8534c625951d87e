/* Sets of squares, one bit each, and what hot code needs to be compiled once per CPU level. */
#ifndef GAMES_COMMON_BITS_H
#define GAMES_COMMON_BITS_H

#include <stdbool.h>
#include <stdint.h>

#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 8")
#define JOIN_EXPANDED(a, b) a##_##b
#define JOIN(a, b) JOIN_EXPANDED(a, b)

typedef uint64_t bitboard;

static inline bitboard bit(int square)
{
    return (bitboard)1 << square;
}

static inline int count_bits(bitboard set)
{
#if defined(__x86_64__) && !defined(__POPCNT__)
    /* The built-in would be a library call here. */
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
#ifdef __BMI__
    return (int)__builtin_ia32_tzcnt_u64(set);
#else
    return __builtin_ctzll(set);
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
