/* The library's threads. A pool has a fixed number of slots, each of which does one task at a time.
 * A slot's thread starts with its first task, and then sleeps between tasks. */
#ifndef LIB_BASE_POOL_H
#define LIB_BASE_POOL_H

#include "base/memory.h"
#include "base/threads.h"

typedef struct pool pool;

/* NULL when memory runs out. */
pool *bough_pool_create(budget *memory, int slots);

/* Waits for each slot in turn, from the first. Accepts NULL. */
void bough_pool_destroy(budget *memory, pool *p);

/* Gives a task to a slot that has none. Fails if the system refuses a thread. */
bough_status bough_pool_give(pool *p, int slot, task *work, void *argument, bough_error *error);

/* Returns when the slot has no task. */
void bough_pool_wait(pool *p, int slot);

#endif
