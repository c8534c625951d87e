/* Locks, over POSIX threads. */
#include "base/system.h"

#ifndef BOUGH_NO_THREADS
void bough_mutex_init(mutex *m)
{
    pthread_mutex_init(&m->handle, NULL);
}

void bough_mutex_destroy(mutex *m)
{
    pthread_mutex_destroy(&m->handle);
}

void bough_mutex_lock(mutex *m)
{
    pthread_mutex_lock(&m->handle);
}

void bough_mutex_unlock(mutex *m)
{
    pthread_mutex_unlock(&m->handle);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the atomic store writes to it */
void bough_once(int *flag, void (*build)(void))
{
    static pthread_mutex_t building = PTHREAD_MUTEX_INITIALIZER;
    if (__atomic_load_n(flag, __ATOMIC_ACQUIRE))
        return;
    pthread_mutex_lock(&building);
    if (!*flag) {
        build();
        __atomic_store_n(flag, 1, __ATOMIC_RELEASE);
    }
    pthread_mutex_unlock(&building);
}
#endif
