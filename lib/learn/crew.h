/* Threads that take jobs from one run, which the first error ends. */
#ifndef LIB_LEARN_CREW_H
#define LIB_LEARN_CREW_H

#include "base/system.h"

/* Each function gets one member of the crew. Only `work` runs without the lock. */
typedef struct routine {
    bool (*take_job)(void *member); /* false if none is left */
    bough_status (*work)(void *member, bough_error *error);
    bough_status (*hand_in)(void *member, bough_error *error); /* BOUGH_END ends the run */
} routine;

/* Runs each of `count` members, which lie `size` bytes apart, on a thread of its own. The first one
 * runs on the caller's. Jobs that are under way when the run ends are not handed in. */
bough_status bough_crew_run(const routine *r, void *members, size_t size, uint32_t count,
                            bough_error *error);

#endif
