/* The distances between stops. With few stops, a flood from each finds them all. With many, each
 * flood ends at its nearest dozen, and longer trips are made up of those. */
#include "mine/plan.h"

enum { NEAREST = 12, ALWAYS_EXACT = 65 };

static const double most_flooded_cells = 6e7;

typedef struct survey {
    plan *plan;
    uint32_t *stop_at; /* for each cell, its stop plus 1, or 0 */
    uint32_t from, wanted;
} survey;

static void set_distance(plan *p, uint32_t a, uint32_t b, uint32_t distance)
{
    p->distances[(size_t)a * p->stops + b] = p->distances[(size_t)b * p->stops + a] = distance;
}

static int note_stop(void *user, place at, uint32_t distance)
{
    survey *s = user;
    uint32_t stop = s->stop_at[cell_index(s->plan->walker->mine, at)];
    if (stop == 0 || (s->plan->exact && stop - 1 < s->from))
        return 0;
    set_distance(s->plan, s->from, stop - 1, distance);
    return --s->wanted == 0;
}

/* The start's flood finds every stop, which keeps distant clusters of gold connected. */
static bough_status flood_from_each(survey *s)
{
    plan *p = s->plan;
    bough_status status = BOUGH_OK;
    for (s->from = 0; s->from < p->stops && !status; s->from++) {
        s->wanted = p->exact || s->from == 0 ? p->stops - s->from : NEAREST + 1;
        status = bough_walker_flood(p->walker, p->places[s->from], note_stop, s);
        report_progress(p->walker, 0.6 * s->from / p->stops);
    }
    return status;
}

/* The known distances as a graph, for the library to find the shortest chains in. */
typedef struct chains {
    plan *plan;
    uint32_t *first; /* of each stop's neighbours */
    uint32_t *neighbours;
} chains;

static int neighbours_of(void *user, const void *state, const void *parent, void *states,
                         bough_step *steps, int capacity)
{
    (void)parent;
    (void)capacity; /* it is the number of stops */
    const chains *c = user;
    uint32_t stop = *(const uint32_t *)state;
    int count = 0;
    for (uint32_t i = c->first[stop]; i < c->first[stop + 1]; i++, count++) {
        ((uint32_t *)states)[count] = c->neighbours[i];
        steps[count] = (bough_step){0, distance_between(c->plan, stop, c->neighbours[i])};
    }
    return count;
}

static int never(void *user, const void *state)
{
    (void)user;
    (void)state;
    return 0;
}

static uint32_t stop_itself(void *user, const void *state)
{
    (void)user;
    return *(const uint32_t *)state;
}

static bough_status chain_from_each(chains *c)
{
    plan *p = c->plan;
    bough_problem problem = {.size = sizeof problem,
                             .state_size = sizeof(uint32_t),
                             .user = c,
                             .successors = neighbours_of,
                             .is_goal = never,
                             .index = stop_itself,
                             .index_count = p->stops,
                             .max_successors = p->stops};
    bough_pathfinder_options options = {.size = sizeof options, .allocator = p->allocator};
    bough_pathfinder *finder;
    bough_status status = bough_pathfinder_create(&problem, &options, &finder, p->walker->error);
    for (uint32_t from = 0; from < p->stops && !status; from++) {
        bough_query query = {.size = sizeof query,
                             .algorithm = BOUGH_UNIFORM_COST,
                             .starts = &from,
                             .flags = BOUGH_LIST_REACHABLE};
        bough_path path = {.size = sizeof path};
        status = bough_pathfinder_search(finder, &query, &path, p->walker->error);
        if (!status && path.ending == BOUGH_PATH_OUT_OF_MEMORY)
            status = out_of_memory(p->walker->error, "the distances");
        p->walker->explored += path.expanded;
        const uint32_t *to;
        double cost;
        for (uint64_t rank = 0; (to = bough_pathfinder_reachable(finder, rank, &cost)); rank++)
            set_distance(p, from, *to, (uint32_t)cost);
    }
    bough_pathfinder_destroy(finder);
    return status;
}

static bough_status complete_by_chains(plan *p)
{
    size_t most = (size_t)p->stops * 2 * (NEAREST + 2);
    chains c = {p, allocate(p->allocator, p->stops + 1, sizeof(uint32_t)),
                allocate(p->allocator, most, sizeof(uint32_t))};
    bough_status status;
    if (c.first && c.neighbours) {
        for (uint32_t a = 0, count = 0; a < p->stops; c.first[++a] = count)
            for (uint32_t b = 0; b < p->stops; b++)
                if (distance_between(p, a, b) > 0)
                    c.neighbours[count++] = b;
        status = chain_from_each(&c);
    } else {
        status = out_of_memory(p->walker->error, "the distances");
    }
    release(p->allocator, c.first, p->stops + 1, sizeof(uint32_t));
    release(p->allocator, c.neighbours, most, sizeof(uint32_t));
    return status;
}

bough_status bough_plan_measure(plan *p)
{
    const bough_mine *mine = p->walker->mine;
    uint32_t cells = cell_count(mine->size);
    p->exact = p->stops <= ALWAYS_EXACT || (double)p->stops * cells <= most_flooded_cells;
    survey s = {.plan = p, .stop_at = allocate(p->allocator, cells, sizeof *s.stop_at)};
    if (!s.stop_at)
        return out_of_memory(p->walker->error, "the distances");
    for (uint32_t stop = 0; stop < p->stops; stop++)
        s.stop_at[cell_index(mine, p->places[stop])] = stop + 1;
    bough_status status = flood_from_each(&s);
    release(p->allocator, s.stop_at, cells, sizeof *s.stop_at);
    return status || p->exact ? status : complete_by_chains(p);
}
