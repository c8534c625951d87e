#include "base/threads.h"

#if !defined(BOUGH_NO_THREADS) && defined(_WIN32)
#include "base/windows_api.h"

#include <errno.h>
#include <process.h>

/* A slim lock and a condition are each one pointer, which begins as NULL. */
void bough_mutex_init(mutex *m)
{
    m->handle = NULL;
}

void bough_mutex_destroy(mutex *m)
{
    (void)m;
}

void bough_mutex_lock(mutex *m)
{
    AcquireSRWLockExclusive((SRWLOCK *)&m->handle);
}

void bough_mutex_unlock(mutex *m)
{
    ReleaseSRWLockExclusive((SRWLOCK *)&m->handle);
}

void bough_once(int *flag, void (*build)(void))
{
    static mutex building;
    ATOMIC(int) *is_built = (ATOMIC(int) *)flag;
    if (load_acquire(is_built))
        return;
    bough_mutex_lock(&building);
    if (!load_relaxed(is_built)) {
        build();
        store_release(is_built, 1);
    }
    bough_mutex_unlock(&building);
}

static unsigned __stdcall enter_thread(void *t)
{
    ((os_thread *)t)->run(t);
    return 0;
}

bough_status bough_thread_start(os_thread *t, task *run, bough_error *error)
{
    *t = (os_thread){.run = run};
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    t->handle = (HANDLE)_beginthreadex(NULL, THREAD_STACK_BYTES, enter_thread, t,
                                       STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return t->handle ? BOUGH_OK
                     : bough_fail(error, BOUGH_ERROR_SYSTEM,
                                  "the system refused a new thread (error %d)", errno);
}

void bough_thread_join(os_thread *t)
{
    WaitForSingleObject(t->handle, INFINITE);
    CloseHandle(t->handle);
}

void bough_thread_await_change(os_thread *t)
{
    SleepConditionVariableSRW((CONDITION_VARIABLE *)&t->changed, (SRWLOCK *)&t->lock.handle,
                              INFINITE, 0);
}

void bough_thread_signal_change(os_thread *t)
{
    WakeAllConditionVariable((CONDITION_VARIABLE *)&t->changed);
}
#endif
