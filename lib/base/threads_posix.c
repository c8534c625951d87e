#include "base/threads.h"

#if !defined(BOUGH_NO_THREADS) && !defined(_WIN32)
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

void bough_once(int *flag, void (*build)(void))
{
    static pthread_mutex_t building = PTHREAD_MUTEX_INITIALIZER;
    ATOMIC(int) *is_built = (ATOMIC(int) *)flag;
    if (load_acquire(is_built))
        return;
    pthread_mutex_lock(&building);
    if (!load_relaxed(is_built)) {
        build();
        store_release(is_built, 1);
    }
    pthread_mutex_unlock(&building);
}

static void *enter_thread(void *t)
{
    ((os_thread *)t)->run(t);
    return NULL;
}

static void release_thread(os_thread *t)
{
    pthread_cond_destroy(&t->changed);
    bough_mutex_destroy(&t->lock);
}

bough_status bough_thread_start(os_thread *t, task *run, bough_error *error)
{
    pthread_attr_t attributes;
    t->run = run;
    bough_mutex_init(&t->lock);
    pthread_cond_init(&t->changed, NULL);
    int failure = pthread_attr_init(&attributes);
    if (!failure) {
        pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
        failure = pthread_create(&t->handle, &attributes, enter_thread, t);
        pthread_attr_destroy(&attributes);
    }
    if (!failure)
        return BOUGH_OK;
    release_thread(t);
    return bough_fail(error, BOUGH_ERROR_SYSTEM, "the system refused a new thread (error %d)",
                      failure);
}

void bough_thread_join(os_thread *t)
{
    pthread_join(t->handle, NULL);
    release_thread(t);
}

void bough_thread_await_change(os_thread *t)
{
    pthread_cond_wait(&t->changed, &t->lock.handle);
}

void bough_thread_signal_change(os_thread *t)
{
    pthread_cond_broadcast(&t->changed);
}
#endif
