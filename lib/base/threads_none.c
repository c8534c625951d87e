/* No thread can start, so nothing needs a lock, and nobody waits. */
#include "base/threads.h"

#ifdef BOUGH_NO_THREADS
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

bough_status bough_thread_start(os_thread *t, task *run, bough_error *error)
{
    (void)t, (void)run;
    return bough_fail(error, BOUGH_ERROR_SYSTEM,
                      "this system has no threads: ask for one thread, and search in steps "
                      "instead of in the background");
}

void bough_thread_join(os_thread *t)
{
    (void)t;
}

void bough_thread_await_change(os_thread *t)
{
    (void)t;
}

void bough_thread_signal_change(os_thread *t)
{
    (void)t;
}
#endif
