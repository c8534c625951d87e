#include "base/job_group.h"

#include "base/pool.h"
#include "base/system.h"
#include "base/threads.h"

#include <bough/engine.h>

typedef struct job_group {
    const job_callbacks *job_callbacks;
    mutex lock; /* guards the rest */
    bough_status ending;
    bough_error error;
} job_group;

typedef struct post {
    job_group *job_group;
    void *member;
} post;

static void do_jobs(void *argument)
{
    const post *s = argument;
    job_group *c = s->job_group;
    bough_mutex_lock(&c->lock);
    while (!c->ending && c->job_callbacks->take_job(s->member)) {
        bough_error error = {0};
        bough_mutex_unlock(&c->lock);
        bough_status status = c->job_callbacks->work(s->member, &error);
        bough_mutex_lock(&c->lock);
        if (c->ending)
            break;
        if (status)
            c->error = error;
        c->ending = status ? status : c->job_callbacks->submit(s->member, &c->error);
    }
    bough_mutex_unlock(&c->lock);
}

bough_status bough_job_group_run(const job_callbacks *r, void *members, size_t size, uint32_t count,
                                 budget *memory, bough_error *error)
{
    job_group c = {.job_callbacks = r};
    post posts[BOUGH_MAX_THREADS] = {{&c, members}};
    pool *threads = bough_pool_create(memory, (int)count - 1);
    if (!threads)
        return out_of_memory(error, "the threads");
    bough_mutex_init(&c.lock);
    bough_mutex_lock(&c.lock);
    for (uint32_t i = 1; i < count && !c.ending; i++) {
        posts[i] = (post){&c, (char *)members + i * size};
        c.ending = bough_pool_give(threads, (int)i - 1, do_jobs, &posts[i], &c.error);
    }
    bough_mutex_unlock(&c.lock);
    do_jobs(&posts[0]);
    bough_pool_destroy(memory, threads);
    bough_mutex_destroy(&c.lock);
    if (c.ending == BOUGH_OK || c.ending == BOUGH_END)
        return BOUGH_OK;
    if (error)
        *error = c.error;
    return c.ending;
}
