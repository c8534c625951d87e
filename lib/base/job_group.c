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
    const post *p = argument;
    job_group *g = p->job_group;
    bough_mutex_lock(&g->lock);
    while (!g->ending && g->job_callbacks->take_job(p->member)) {
        bough_error error = {0};
        bough_mutex_unlock(&g->lock);
        bough_status status = g->job_callbacks->work(p->member, &error);
        bough_mutex_lock(&g->lock);
        if (g->ending)
            break;
        if (status)
            g->error = error;
        g->ending = status ? status : g->job_callbacks->submit(p->member, &g->error);
    }
    bough_mutex_unlock(&g->lock);
}

bough_status bough_job_group_run(const job_callbacks *callbacks, void *members, size_t size,
                                 uint32_t count, budget *memory, bough_error *error)
{
    job_group g = {.job_callbacks = callbacks};
    post posts[BOUGH_MAX_THREADS] = {{&g, members}};
    pool *threads = bough_pool_create(memory, (int)count - 1);
    if (!threads)
        return out_of_memory(error, "the threads");
    bough_mutex_init(&g.lock);
    bough_mutex_lock(&g.lock);
    for (uint32_t i = 1; i < count && !g.ending; i++) {
        posts[i] = (post){&g, (char *)members + i * size};
        g.ending = bough_pool_give(threads, (int)i - 1, do_jobs, &posts[i], &g.error);
    }
    bough_mutex_unlock(&g.lock);
    do_jobs(&posts[0]);
    bough_pool_destroy(memory, threads);
    bough_mutex_destroy(&g.lock);
    if (g.ending == BOUGH_OK || g.ending == BOUGH_END)
        return BOUGH_OK;
    if (error)
        *error = g.error;
    return g.ending;
}
