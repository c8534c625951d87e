/* What all three programs need beside the console. */
#ifndef EXAMPLES_PLUMBING_H
#define EXAMPLES_PLUMBING_H

#include <bough/console.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* For what an allocation returns. The program ends if that is NULL. */
static inline void *granted(void *block)
{
    if (!block)
        exit(bough_complain("out of memory"));
    return block;
}

static inline double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

#endif
