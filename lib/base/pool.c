#include "base/pool.h"

#include "base/system.h"

#ifndef BOUGH_NO_THREADS
#include <unistd.h>

enum { THREAD_STACK_BYTES = 4 << 20 };

typedef struct slot {
    pthread_t thread;
    pid_t process; /* in which the thread runs, since a fork copies none; 0 before it starts */

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t changed;
    task *work;
    void *argument;
    bool dismissed;
} slot;

struct pool {
    int count;
    slot slots[];
};

static void *serve(void *argument)
{
    slot *h = argument;
    pthread_mutex_lock(&h->lock);
    while (!h->dismissed) {
        if (!h->work) {
            pthread_cond_wait(&h->changed, &h->lock);
            continue;
        }
        pthread_mutex_unlock(&h->lock);
        h->work(h->argument);
        pthread_mutex_lock(&h->lock);
        h->work = NULL;
        pthread_cond_broadcast(&h->changed);
    }
    pthread_mutex_unlock(&h->lock);
    return NULL;
}

static bool is_alive(const slot *h)
{
    return h->process && h->process == getpid();
}

static void retire(slot *h)
{
    pthread_cond_destroy(&h->changed);
    pthread_mutex_destroy(&h->lock);
    h->process = 0;
}

static bough_status start(slot *h, bough_error *error)
{
    *h = (slot){.process = getpid()};
    pthread_mutex_init(&h->lock, NULL);
    pthread_cond_init(&h->changed, NULL);
    pthread_attr_t attributes;
    int failure = pthread_attr_init(&attributes);
    if (!failure) {
        pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
        failure = pthread_create(&h->thread, &attributes, serve, h);
        pthread_attr_destroy(&attributes);
    }
    if (!failure)
        return BOUGH_OK;
    retire(h);
    return bough_fail(error, BOUGH_ERROR_SYSTEM, "the system refused a new thread (error %d)",
                      failure);
}

static void tell(slot *h, task *work, void *argument)
{
    pthread_mutex_lock(&h->lock);
    h->work = work;
    h->argument = argument;
    h->dismissed = !work;
    pthread_cond_broadcast(&h->changed);
    pthread_mutex_unlock(&h->lock);
}

pool *bough_pool_create(budget *memory, int slots)
{
    pool *p = bough_budget_take(memory, sizeof *p + sizeof(slot) * (size_t)slots);
    if (p)
        p->count = slots;
    return p;
}

void bough_pool_destroy(budget *memory, pool *p)
{
    for (int i = 0; p && i < p->count; i++) {
        slot *h = &p->slots[i];
        if (!is_alive(h))
            continue;
        bough_pool_wait(p, i);
        tell(h, NULL, NULL);
        pthread_join(h->thread, NULL);
        retire(h);
    }
    bough_budget_release(memory, p);
}

bough_status bough_pool_give(pool *p, int index, task *work, void *argument, bough_error *error)
{
    slot *h = &p->slots[index];
    bough_status status = is_alive(h) ? BOUGH_OK : start(h, error);
    if (!status)
        tell(h, work, argument);
    return status;
}

void bough_pool_wait(pool *p, int index)
{
    slot *h = &p->slots[index];
    if (!is_alive(h))
        return;
    pthread_mutex_lock(&h->lock);
    while (h->work)
        pthread_cond_wait(&h->changed, &h->lock);
    pthread_mutex_unlock(&h->lock);
}
#endif
