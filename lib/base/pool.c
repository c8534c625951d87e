#include "base/pool.h"

#include "base/system.h"

typedef struct pool_slot {
    os_thread thread; /* whose lock guards the task */
    long process;     /* in which the thread runs, since a fork copies none; 0 before it starts */
    task *work;
    void *argument;
    bool dismissed;
} pool_slot;

struct pool {
    int count;
    pool_slot slots[];
};

static void serve(void *argument)
{
    pool_slot *s = argument;
    bough_mutex_lock(&s->thread.lock);
    while (!s->dismissed) {
        if (!s->work) {
            bough_thread_await_change(&s->thread);
            continue;
        }
        bough_mutex_unlock(&s->thread.lock);
        s->work(s->argument);
        bough_mutex_lock(&s->thread.lock);
        s->work = NULL;
        bough_thread_signal_change(&s->thread);
    }
    bough_mutex_unlock(&s->thread.lock);
}

static bool has_thread(const pool_slot *s)
{
    return s->process && s->process == bough_process();
}

/* Without work, the thread is dismissed. */
static void hand_over(pool_slot *s, task *work, void *argument)
{
    bough_mutex_lock(&s->thread.lock);
    s->work = work;
    s->argument = argument;
    s->dismissed = !work;
    bough_thread_signal_change(&s->thread);
    bough_mutex_unlock(&s->thread.lock);
}

pool *bough_pool_create(budget *memory, int slots)
{
    pool *p = bough_budget_take(memory, sizeof *p + sizeof(pool_slot) * (size_t)slots);
    if (p)
        p->count = slots;
    return p;
}

void bough_pool_destroy(budget *memory, pool *p)
{
    for (int i = 0; p && i < p->count; i++) {
        pool_slot *s = &p->slots[i];
        if (!has_thread(s))
            continue;
        bough_pool_wait(p, i);
        hand_over(s, NULL, NULL);
        bough_thread_join(&s->thread);
    }
    bough_budget_release(memory, p);
}

bough_status bough_pool_give(pool *p, int slot, task *work, void *argument, bough_error *error)
{
    pool_slot *s = &p->slots[slot];
    if (!has_thread(s)) {
        *s = (pool_slot){0};
        bough_status status = bough_thread_start(&s->thread, serve, error);
        if (status)
            return status;
        s->process = bough_process();
    }
    hand_over(s, work, argument);
    return BOUGH_OK;
}

void bough_pool_wait(pool *p, int slot)
{
    pool_slot *s = &p->slots[slot];
    if (!has_thread(s))
        return;
    bough_mutex_lock(&s->thread.lock);
    while (s->work)
        bough_thread_await_change(&s->thread);
    bough_mutex_unlock(&s->thread.lock);
}
