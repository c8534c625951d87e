/* Limits and time management: when a search must end. Any thread may replace the limits while it
 * runs. */
#ifndef LIB_SEARCH_LIMITS_H
#define LIB_SEARCH_LIMITS_H

#include "base/atomics.h"
#include "base/common.h"

#include <bough/engine.h>

/* Times are in microseconds, and UINT64_MAX is never. */
typedef struct limits {
    ATOMIC(uint64_t) nodes;
    ATOMIC(uint64_t) deadline; /* the search breaks off here */
    ATOMIC(uint64_t) origin;   /* when these limits were set */
    ATOMIC(uint64_t) share;    /* of the clock, for an ordinary move; 0 without a clock */
    ATOMIC(int) depth;
} limits;

/* How the last iteration went, which tells whether this move deserves more time or less. */
typedef struct confidence {
    int stable_iterations; /* in a row with the same best move */
    int effort_percent;    /* of the nodes, spent on the best move */
    bool score_fell;
    bool only_move;
} confidence;

void bough_limits_set(limits *l, const bough_search *search, uint64_t now);

/* Work that comes before the search proper gets a percentage of the limits. These give its nodes,
 * of at most `most` in all, and whether its part of an ordinary move's time is still running. */
static inline uint64_t share_of_nodes(const limits *l, uint64_t most, int percent)
{
    return min_u64(l->nodes, most) * (uint64_t)percent / 100;
}

bool bough_limits_allow_share(const limits *l, int percent);

/* Whether the clock allows starting another iteration. */
bool bough_limits_allow_iteration(const limits *l, const confidence *c, uint64_t now);

/* The same, for a search that can stop at any moment, and so need not stop early. */
bool bough_limits_allow_more(const limits *l, bool only_move, bool is_close, uint64_t now);

#endif
