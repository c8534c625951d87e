/* Takes the place of pool.c and lock.c on a system without threads, as WebAssembly is. */
#include "base/pool.h"
#include "base/system.h"

#ifdef BOUGH_NO_THREADS
struct pool {
    char unused;
};

pool *bough_pool_create(budget *memory, int slots)
{
    (void)slots;
    return bough_budget_take(memory, sizeof(pool));
}

void bough_pool_destroy(budget *memory, pool *p)
{
    bough_budget_release(memory, p);
}

bough_status bough_pool_give(pool *p, int slot, task *work, void *argument, bough_error *error)
{
    (void)p, (void)slot, (void)work, (void)argument;
    return bough_fail(error, BOUGH_ERROR_SYSTEM,
                      "this system has no threads: ask for one thread, and no background search");
}

void bough_pool_wait(pool *p, int slot)
{
    (void)p, (void)slot;
}

void bough_mutex_init(mutex *m)
{
    (void)m;
}

void bough_mutex_destroy(mutex *m)
{
    (void)m;
}

void bough_mutex_lock(mutex *m)
{
    (void)m;
}

void bough_mutex_unlock(mutex *m)
{
    (void)m;
}

void bough_once(int *flag, void (*build)(void))
{
    if (!*flag)
        build();
    *flag = 1;
}
#endif
