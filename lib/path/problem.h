/* A problem whose description has been checked, and checked calls to its callbacks. */
#ifndef LIB_PATH_PROBLEM_H
#define LIB_PATH_PROBLEM_H

#include "base/common.h"

#include <bough/problem.h>

#include <float.h>

/* Copies the caller's description, refuses a faulty one and fills in the defaults. */
bough_status bough_problem_adopt(bough_problem *ours, const bough_problem *theirs,
                                 bough_error *error);

/* The `index` of a problem whose states are their own. */
uint32_t bough_own_index(void *user, const void *state);

/* The errors for answers that break a contract. */
bough_status bough_problem_bad_count(const bough_problem *problem, bool is_backward, int count,
                                     bough_error *error);
bough_status bough_problem_bad_cost(bough_step step, bool is_backward, bough_error *error);
bough_status bough_problem_bad_estimate(double estimate, bough_error *error);
bough_status bough_problem_bad_index(const bough_problem *problem, uint32_t index,
                                     bough_error *error);

static inline bool is_cost(double cost)
{
    return cost >= 0 && cost <= DBL_MAX;
}

/* Sums of the same costs in another order differ in their last bits. Unless they count as equal,
 * A* breaks ties at random and reopens states for nothing. Whole numbers stay exact. */
static inline double slack_of(double cost)
{
    double slack = cost * 0x1p-42;
    return slack < 0.25 ? slack : 0.25;
}

/* To 36 significant bits. */
static inline double without_noise(double priority)
{
    uint64_t bits;
    double rounded;
    memcpy(&bits, &priority, sizeof bits);
    bits = (bits + (1 << 16)) >> 17 << 17;
    memcpy(&rounded, &bits, sizeof bits);
    return priority < 0x1p35 ? rounded : priority;
}

/* The usual small sizes are spelled out, so that the compiler needs no call for them. */
static inline void copy_problem_state(void *to, const void *from, size_t size)
{
    if (size == 4)
        memcpy(to, from, 4);
    else if (size == 8)
        memcpy(to, from, 8);
    else if (size == 16)
        memcpy(to, from, 16);
    else
        memcpy(to, from, size);
}

static inline bool same_state(const void *a, const void *b, size_t size)
{
    if (size == 8)
        return memcmp(a, b, 8) == 0;
    return (size == 16 ? memcmp(a, b, 16) : memcmp(a, b, size)) == 0;
}

#endif
