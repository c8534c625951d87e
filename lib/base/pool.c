#include "base/pool.h"

#include <pthread.h>
#include <unistd.h>

enum { THREAD_STACK_BYTES = 4 << 20 };

typedef struct hand {
    pthread_t thread;
    pid_t process; /* in which the thread runs, since a fork copies none; 0 before it starts */

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t changed;
    task *work;
    void *argument;
    bool dismissed;
} hand;

struct pool {
    int count;
    hand hands[];
};

static void *serve(void *argument)
{
    hand *h = argument;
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

static bool is_alive(const hand *h)
{
    return h->process && h->process == getpid();
}

static void retire(hand *h)
{
    pthread_cond_destroy(&h->changed);
    pthread_mutex_destroy(&h->lock);
    h->process = 0;
}

static bough_status start(hand *h, bough_error *error)
{
    *h = (hand){.process = getpid()};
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

static void tell(hand *h, task *work, void *argument)
{
    pthread_mutex_lock(&h->lock);
    h->work = work;
    h->argument = argument;
    h->dismissed = !work;
    pthread_cond_broadcast(&h->changed);
    pthread_mutex_unlock(&h->lock);
}

pool *bough_pool_create(budget *memory, int hands)
{
    pool *p = bough_budget_take(memory, sizeof *p + sizeof(hand) * (size_t)hands);
    if (p)
        p->count = hands;
    return p;
}

void bough_pool_destroy(budget *memory, pool *p)
{
    for (int i = 0; p && i < p->count; i++) {
        hand *h = &p->hands[i];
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
    hand *h = &p->hands[index];
    bough_status status = is_alive(h) ? BOUGH_OK : start(h, error);
    if (!status)
        tell(h, work, argument);
    return status;
}

void bough_pool_wait(pool *p, int index)
{
    hand *h = &p->hands[index];
    if (!is_alive(h))
        return;
    pthread_mutex_lock(&h->lock);
    while (h->work)
        pthread_cond_wait(&h->changed, &h->lock);
    pthread_mutex_unlock(&h->lock);
}
