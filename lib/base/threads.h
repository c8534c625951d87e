/* Locks and threads: POSIX's, Windows' own, or with BOUGH_NO_THREADS none. */
#ifndef LIB_BASE_THREADS_H
#define LIB_BASE_THREADS_H

#include "base/atomics.h"

#if defined(BOUGH_NO_THREADS) || defined(_WIN32)
typedef void *native_mutex, *native_condition, *native_thread;
#else
#include <pthread.h>
typedef pthread_mutex_t native_mutex;
typedef pthread_cond_t native_condition;
typedef pthread_t native_thread;
#endif

enum { THREAD_STACK_BYTES = 4 << 20 };

typedef struct mutex {
    native_mutex handle;
} mutex;

void bough_mutex_init(mutex *m);
void bough_mutex_destroy(mutex *m);
void bough_mutex_lock(mutex *m);
void bough_mutex_unlock(mutex *m);

typedef void task(void *argument);

/* A thread, with a lock and a condition for those who talk to it. */
typedef struct os_thread {
    native_thread handle;
    mutex lock;
    native_condition changed;
    task *run; /* gets this struct */
} os_thread;

bough_status bough_thread_start(os_thread *t, task *run, bough_error *error);
void bough_thread_join(os_thread *t);

/* The caller of these two holds the thread's lock. */
void bough_thread_await_change(os_thread *t);
void bough_thread_signal_change(os_thread *t);

#endif
