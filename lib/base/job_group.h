/* Threads that take jobs from one run, which the first error ends. */
#ifndef LIB_BASE_JOB_GROUP_H
#define LIB_BASE_JOB_GROUP_H

#include "base/memory.h"

/* Each function gets one member of the job group. Only `work` runs without the lock. */
typedef struct job_callbacks {
    bool (*take_job)(void *member); /* false if none is left */
    bough_status (*work)(void *member, bough_error *error);
    bough_status (*submit)(void *member, bough_error *error); /* BOUGH_END ends the run */
} job_callbacks;

/* Runs each of `count` members, which lie `size` bytes apart, on a thread of its own. The first one
 * runs on the caller's. Jobs that are under way when the run ends are not handed in. */
bough_status bough_job_group_run(const job_callbacks *callbacks, void *members, size_t size,
                                 uint32_t count, budget *memory, bough_error *error);

/* What the answer of an `on_progress` callback means for its run. */
static inline bough_status heed_progress(int answer, bough_error *error)
{
    if (answer < 0)
        return bough_fail(error, BOUGH_ERROR_CALLBACK, "on_progress() returned %d", answer);
    return answer ? BOUGH_END : BOUGH_OK;
}

#endif
