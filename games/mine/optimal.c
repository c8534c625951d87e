/* The optimal agent. It holds the best route known, and tries three ways to better it: the
 * breadth-first agent's, a tour found by local search, and then a proof. */
#include "mine/plan.h"

typedef struct search {
    plan plan;
    size_t capacity; /* of `places` */
    bough_mine_route *best;
    bool out_of_memory;
} search;

/* Takes the walker's route if it has more gold, or as much in fewer moves. */
static void keep_if_better(search *s)
{
    walker *w = s->plan.walker;
    const bough_mine_report *mine = &w->route->report;
    const bough_mine_report *best = s->best ? &s->best->report : NULL;
    if (best && (mine->gold != best->gold ? mine->gold < best->gold : mine->moves >= best->moves))
        return;
    bough_mine_route_destroy(s->best);
    s->best = w->route;
    w->route = NULL;
}

/* Gold comes nearest first. A piece is beyond any route if all nearer gold would not pay for the
 * trip to it, and then so is all that is further. */
static int add_stop(void *user, place at, uint32_t distance)
{
    search *s = user;
    plan *p = &s->plan;
    const bough_mine *mine = p->walker->mine;
    if (distance > 0 && mine->cells[cell_index(mine, at)] != GOLD)
        return 0;
    uint32_t nearer = p->stops - (distance > 0 && mine->cells[cell_index(mine, entrance)] != GOLD);
    if (distance > bough_mine_battery(mine) + nearer * recharge(p->walker))
        return 1;
    s->out_of_memory =
        !bough_reserve(p->allocator, &p->places, &s->capacity, p->stops + 1, sizeof at);
    if (!s->out_of_memory)
        p->places[p->stops++] = at;
    return s->out_of_memory || p->stops > MOST_PLANNED + 1;
}

static bough_status walk_to(walker *w, place target, bool *in_range)
{
    bough_path path;
    w->target = target;
    bough_status status = bough_walker_search(w, BOUGH_A_STAR, AT_TARGET, &path);
    *in_range = path.length <= battery_left(w);
    return status || !*in_range ? status : bough_walker_follow(w, &path);
}

/* Walks the plan's order by shortest ways, and keeps the route if the battery allows it. */
static bough_status try_order(search *s)
{
    const plan *p = &s->plan;
    walker *w = p->walker;
    bool in_range = true;
    bough_status status = bough_walker_restart(w);
    for (uint32_t i = 1; i < p->length && in_range && !status; i++) {
        place stop = p->places[p->order[i]];
        if (w->cells[cell_index(w->mine, stop)] == GOLD)
            status = walk_to(w, stop, &in_range);
    }
    if (!status && returns_home(w))
        status = walk_to(w, entrance, &in_range);
    if (!status && (in_range || !returns_home(w)))
        keep_if_better(s);
    return status;
}

static bough_status plan_route(search *s, bool *proven)
{
    plan *p = &s->plan;
    bough_status status = bough_plan_measure(p);
    if (status || (status = bough_plan_improve(p)) || (status = try_order(s)))
        return status;
    if (!p->exact || p->stops > MOST_PROVED + 1)
        return BOUGH_OK;
    status = bough_plan_prove(p, &s->best->report, proven);
    return status || p->length == 0 ? status : try_order(s);
}

static bough_status plan_with_memory(search *s, bool *proven)
{
    plan *p = &s->plan;
    size_t pairs = (size_t)p->stops * p->stops;
    p->distances = allocate(p->allocator, pairs, sizeof *p->distances);
    p->order = allocate(p->allocator, p->stops, sizeof *p->order);
    bough_status status = p->distances && p->order ? plan_route(s, proven)
                                                   : out_of_memory(p->walker->error, "the plan");
    release(p->allocator, p->distances, pairs, sizeof *p->distances);
    release(p->allocator, p->order, p->stops, sizeof *p->order);
    return status;
}

static bough_status begin_with_legs(search *s)
{
    walker *w = s->plan.walker;
    void (*on_progress)(void *, double) = w->options.on_progress;
    w->options.on_progress = NULL;
    bough_status status = bough_walk_legs(w, BOUGH_BREADTH_FIRST);
    w->options.on_progress = on_progress;
    if (!status)
        keep_if_better(s);
    return status;
}

bough_status bough_walk_optimally(walker *w)
{
    search s = {.plan = {.walker = w, .allocator = w->options.allocator}};
    w->options.on_action = NULL; /* its walks are only trials */
    bough_status status = begin_with_legs(&s);
    if (!status && !(status = bough_walker_flood(w, entrance, add_stop, &s)) && s.out_of_memory)
        status = out_of_memory(w->error, "the plan");
    bool proven = s.plan.stops == 1;
    if (!status && !proven && s.plan.stops <= MOST_PLANNED + 1)
        status = plan_with_memory(&s, &proven);
    bough_resize(s.plan.allocator, s.plan.places, s.capacity * sizeof(place), 0);
    bough_mine_route_destroy(w->route);
    w->route = s.best;
    if (!status)
        w->route->report.optimal = proven;
    return status;
}
