/* The clock, locks and large pages. */
#ifndef LIB_BASE_SYSTEM_H
#define LIB_BASE_SYSTEM_H

#include "base/common.h"

#include <pthread.h>

/* Microseconds on a clock that never goes back. */
uint64_t bough_now(void);

void bough_sleep(uint32_t milliseconds);

/* A hint that the block is large and read at random. */
void bough_prefer_large_pages(void *block, size_t size);

typedef struct mutex {
    pthread_mutex_t handle;
} mutex;

void bough_mutex_init(mutex *m);
void bough_mutex_destroy(mutex *m);
void bough_mutex_lock(mutex *m);
void bough_mutex_unlock(mutex *m);

#endif
