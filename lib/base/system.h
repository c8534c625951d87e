/* The clock, locks and large pages. The locks are in lock.c, or where there are no threads in
 * one_thread.c. */
#ifndef LIB_BASE_SYSTEM_H
#define LIB_BASE_SYSTEM_H

#include "base/common.h"

#ifndef __wasi__
#include <pthread.h>
#endif

/* Microseconds on a clock that never goes back. */
uint64_t bough_now(void);

/* A hint that the block is large and read at random. */
void bough_prefer_large_pages(void *block, size_t size);

typedef struct mutex {
#ifdef __wasi__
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
