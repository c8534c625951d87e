/* Small helpers that the whole library uses. */
#ifndef LIB_BASE_COMMON_H
#define LIB_BASE_COMMON_H

#include "base/compiler.h"

#include <bough/module.h>

#include <assert.h>
#include <stdbool.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum { CACHE_LINE = 64, STATE_ALIGNMENT = 16 };

static inline int min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int max_int(int a, int b)
{
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high)
{
    return min_int(max_int(value, low), high);
}

static inline uint64_t min_u64(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static inline size_t round_up(size_t size, size_t unit)
{
    return (size + unit - 1) / unit * unit;
}

/* Spreads a number over all 64 bits. It is one-to-one, so distinct keys stay distinct. */
static inline uint64_t mix(uint64_t x)
{
    x = (x ^ x >> 31) * 0x9e3779b97f4a7c15;
    x = (x ^ x >> 29) * 0xbf58476d1ce4e5b9;
    return x ^ x >> 32;
}

static inline uint64_t hash_bytes(const void *bytes, size_t size)
{
    const unsigned char *next = bytes;
    uint64_t hash = 0x2545f4914f6cdd1d;
    for (; size >= 8; size -= 8, next += 8) {
        uint64_t word;
        memcpy(&word, next, 8);
        hash = mix(hash ^ word);
    }
    if (size == 0)
        return hash;
    uint64_t rest = 0;
    while (size--)
        rest = rest << 8 | next[size];
    return mix(hash ^ rest);
}

/* Passes a sentence to `on_note`, if there is one. */
void bough_note(bough_note_fn on_note, void *user, const char *format, ...) BOUGH_PRINTF(3, 4);

static inline bough_status out_of_memory(bough_error *error, const char *what)
{
    bough_fail(error, BOUGH_ERROR_MEMORY, "out of memory for %s", what);
    return BOUGH_ERROR_MEMORY;
}

static inline bough_status bad_argument(bough_error *error, const char *message)
{
    bough_fail(error, BOUGH_ERROR_ARGUMENT, "%s", message);
    return BOUGH_ERROR_ARGUMENT;
}

/* True with a probability of `percent` in a hundred. */
static inline bool happens(uint64_t *seed, int percent)
{
    return (int)bough_random_below(seed, 100) < percent;
}

#endif
