#include "learn/crew.h"

#include <bough/engine.h>

typedef struct crew {
    const routine *routine;
    mutex lock; /* guards the rest */
    bough_status ending;
    bough_error error;
} crew;

typedef struct seat {
    crew *crew;
    void *member;
    thread thread;
} seat;

static void *do_jobs(void *argument)
{
    const seat *s = argument;
    crew *c = s->crew;
    bough_mutex_lock(&c->lock);
    while (!c->ending && c->routine->take_job(s->member)) {
        bough_error error;
        bough_mutex_unlock(&c->lock);
        bough_status status = c->routine->work(s->member, &error);
        bough_mutex_lock(&c->lock);
        if (c->ending)
            break;
        if (status)
            c->error = error;
        c->ending = status ? status : c->routine->hand_in(s->member, &c->error);
    }
    bough_mutex_unlock(&c->lock);
    return NULL;
}

bough_status bough_crew_run(const routine *r, void *members, size_t size, uint32_t count,
                            bough_error *error)
{
    crew c = {.routine = r};
    seat seats[BOUGH_MAX_THREADS] = {{.crew = &c, .member = members}};
    bough_mutex_init(&c.lock);
    bough_mutex_lock(&c.lock);
    for (uint32_t i = 1; i < count && !c.ending; i++) {
        seats[i] = (seat){.crew = &c, .member = (char *)members + i * size};
        c.ending = bough_thread_start(&seats[i].thread, do_jobs, &seats[i], &c.error);
    }
    bough_mutex_unlock(&c.lock);
    do_jobs(&seats[0]);
    for (uint32_t i = 1; i < count; i++)
        bough_thread_join(&seats[i].thread);
    bough_mutex_destroy(&c.lock);
    if (c.ending == BOUGH_OK || c.ending == BOUGH_END)
        return BOUGH_OK;
    if (error)
        *error = c.error;
    return c.ending;
}
