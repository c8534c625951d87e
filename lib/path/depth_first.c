/* Three algorithms that follow one path at a time, on a stack of their own.
 *
 *     depth-first           remembers every state, and goes on until it is stuck
 *     iterative deepening   remembers only the path, and starts again one step deeper
 *     IDA*                  likewise, but its bound is on cost so far plus estimate */
#include "path/pathfinder.h"

enum { FIRST_PATH_SLOTS = 256 };

static level *levels(const bough_pathfinder *p)
{
    return p->stack.levels.data;
}

static char *pending_state(const bough_pathfinder *p, size_t at)
{
    return (char *)p->stack.states.data + at * p->problem.state_size;
}

static bough_step *pending_step(const bough_pathfinder *p, size_t at)
{
    return (bough_step *)p->stack.steps.data + at;
}

static bool iterates(const bough_pathfinder *p)
{
    return p->query.algorithm != BOUGH_DEPTH_FIRST;
}

static bool watches_cycles(const bough_pathfinder *p)
{
    return iterates(p) && !(p->query.flags & BOUGH_ALLOW_CYCLES);
}

static bool reserve_pending(bough_pathfinder *p, size_t count)
{
    depth_first_stack *d = &p->stack;
    return buffer_fit(&p->memory, &d->states, count * p->problem.state_size) &&
           buffer_fit(&p->memory, &d->steps, count * sizeof(bough_step)) &&
           buffer_fit(&p->memory, &d->levels, (d->depth + 2) * sizeof(level));
}

static uint32_t *path_slot(const bough_pathfinder *p, uint32_t hash)
{
    return (uint32_t *)p->stack.on_path.data + (hash & p->stack.mask);
}

static void link_level(bough_pathfinder *p, size_t depth)
{
    level *l = &levels(p)[depth];
    l->same_hash = *path_slot(p, l->hash);
    *path_slot(p, l->hash) = (uint32_t)depth;
}

static bool index_path(bough_pathfinder *p, size_t slots)
{
    depth_first_stack *d = &p->stack;
    if (!buffer_fit(&p->memory, &d->on_path, slots * sizeof(uint32_t)))
        return false;
    memset(d->on_path.data, 0, slots * sizeof(uint32_t));
    d->mask = (uint32_t)(slots - 1);
    for (size_t depth = 1; depth <= d->depth; depth++)
        link_level(p, depth);
    return true;
}

static bool is_on_path(const bough_pathfinder *p, const void *state, uint32_t hash)
{
    for (uint32_t depth = *path_slot(p, hash); depth; depth = levels(p)[depth].same_hash)
        if (same_state(pending_state(p, levels(p)[depth].at), state, p->problem.state_size))
            return true;
    return false;
}

/* Makes the current path, and then the pending state `last`, the answer. Only the part that changed
 * since the last time is copied, so a long descent stays linear. */
static bool save_path(bough_pathfinder *p, size_t last)
{
    depth_first_stack *d = &p->stack;
    size_t size = p->problem.state_size;
    if (!bough_path_reserve(p, d->depth))
        return false;
    for (size_t i = d->saved; i <= d->depth; i++) {
        size_t at = i < d->depth ? levels(p)[i + 1].at : last;
        memcpy((char *)p->path_states.data + i * size, pending_state(p, at), size);
        if (i > 0)
            ((bough_step *)p->path_steps.data)[i - 1] = *pending_step(p, at);
    }
    d->saved = d->depth;
    p->path.length = (uint32_t)d->depth;
    return true;
}

/* Under a limit, a state that is reached by a shorter or cheaper way may lead further than before;
 * but only once the limit has cut something off. */
static bool may_lead_further(const bough_pathfinder *p, const path_node *known, uint32_t depth,
                             double cost)
{
    return (p->query.max_depth < UINT32_MAX && depth < known->parent) ||
           (p->query.max_cost < INFINITY && cost < known->cost);
}

static run_end check_visited(bough_pathfinder *p, const void *state, double cost, bool *skip)
{
    bool is_new;
    if (!reserve_nodes(p, 1))
        return NO_MEMORY;
    uint64_t locator;
    if (!locate(p, state, &locator))
        return FAULT;
    path_node *node = node_at(&p->visited, find_node(p, state, locator, &is_new));
    uint32_t depth = (uint32_t)p->stack.depth;
    *skip = !is_new && !(p->cut_off && may_lead_further(p, node, depth, cost));
    if (!*skip) {
        p->path.reopened += !is_new;
        node->cost = cost;
        node->parent = depth;
    }
    return GOES_ON;
}

static ALWAYS_INLINE run_end push_level(bough_pathfinder *p, size_t at, double cost, uint32_t hash)
{
    depth_first_stack *d = &p->stack;
    size_t first = levels(p)[d->depth].end;
    if (!reserve_pending(p, first + p->problem.max_successors) || d->depth >= INT32_MAX)
        return NO_MEMORY;
    if (watches_cycles(p) && d->depth > d->mask && !index_path(p, 4 * ((size_t)d->mask + 1)))
        return NO_MEMORY;
    const void *parent = d->depth ? pending_state(p, levels(p)[d->depth].at) : NULL;
    int count = expand(p, pending_state(p, at), parent, cost, pending_state(p, first),
                       pending_step(p, first));
    if (count < 0)
        return FAULT;
    levels(p)[++d->depth] =
        (level){.at = at, .next = first, .end = first + (size_t)count, .cost = cost, .hash = hash};
    if (watches_cycles(p))
        link_level(p, d->depth);
    return must_pause(p) ? PAUSED : GOES_ON;
}

static void pop_level(bough_pathfinder *p)
{
    depth_first_stack *d = &p->stack;
    const level *l = &levels(p)[d->depth--];
    if (watches_cycles(p))
        *path_slot(p, l->hash) = l->same_hash;
    d->saved = d->saved < d->depth ? d->saved : d->depth;
}

static ALWAYS_INLINE bool exceeds_bound(bough_pathfinder *p, double cost, double estimate)
{
    depth_first_stack *d = &p->stack;
    double measure =
        p->query.algorithm == BOUGH_IDA_STAR ? cost + p->query.weight * estimate : (double)d->depth;
    if (UNLIKELY(measure > DBL_MAX) && estimate <= DBL_MAX)
        measure = DBL_MAX; /* only an infinite estimate marks a dead end */
    if (measure <= d->bound)
        return false;
    d->next_bound = measure < d->next_bound ? measure : d->next_bound;
    return true;
}

/* Looks at a pending state, which lies `depth` steps from a start, and goes down into it. */
static ALWAYS_INLINE run_end visit_state(bough_pathfinder *p, size_t at, double cost_before)
{
    const void *state = pending_state(p, at);
    double cost = cost_before + pending_step(p, at)->cost;
    p->path.generated++;
    if (!check_step(p, *pending_step(p, at)))
        return FAULT;
    uint32_t hash = watches_cycles(p) ? (uint32_t)hash_bytes(state, p->problem.state_size) : 0;
    bool skip = watches_cycles(p) && is_on_path(p, state, hash);
    run_end end = iterates(p) ? GOES_ON : check_visited(p, state, cost, &skip);
    if (end || skip)
        return end;
    if (UNLIKELY(cost > p->query.max_cost || p->stack.depth > p->query.max_depth)) {
        p->cut_off = true;
        return GOES_ON;
    }

    double estimate;
    if (!ask_estimate(p, state, &estimate))
        return FAULT;
    if (UNLIKELY(estimate < p->nearest)) {
        p->nearest = estimate;
        if (!save_path(p, at))
            return NO_MEMORY;
    }
    if (exceeds_bound(p, cost, estimate))
        return GOES_ON;
    end = test_goal(p, state);
    if (UNLIKELY(end))
        return end == FOUND && !save_path(p, at) ? NO_MEMORY : end;
    return push_level(p, at, cost, hash);
}

/* The first bound is the least that any start needs. */
static run_end find_first_bound(bough_pathfinder *p)
{
    depth_first_stack *d = &p->stack;
    d->bound = p->query.algorithm == BOUGH_ITERATIVE_DEEPENING ? 0 : INFINITY;
    d->next_bound = INFINITY;
    if (p->query.algorithm != BOUGH_IDA_STAR)
        return GOES_ON;
    for (size_t at = 0; at < p->query.start_count; at++) {
        double estimate;
        if (!ask_estimate(p, pending_state(p, at), &estimate))
            return FAULT;
        d->bound = fmin(fmin(d->bound, DBL_MAX), p->query.weight * estimate);
    }
    return GOES_ON;
}

run_end bough_depth_first_begin(bough_pathfinder *p)
{
    depth_first_stack *d = &p->stack;
    size_t starts = p->query.start_count;
    d->depth = d->saved = 0;
    if (!reserve_pending(p, starts) || (watches_cycles(p) && !index_path(p, FIRST_PATH_SLOTS)) ||
        (!iterates(p) && !bough_visited_reset(&p->visited, &p->memory, &p->problem)))
        return NO_MEMORY;
    memcpy(d->states.data, p->query.starts, starts * p->problem.state_size);
    memset(d->steps.data, 0, starts * sizeof(bough_step));
    levels(p)[0] = (level){.end = starts};
    return find_first_bound(p);
}

/* The starts are counted once, however often they are tried. */
static bool begin_next_iteration(bough_pathfinder *p)
{
    depth_first_stack *d = &p->stack;
    if (d->next_bound == INFINITY)
        return false;
    d->bound = d->next_bound + slack_of(d->next_bound);
    d->next_bound = INFINITY;
    levels(p)[0].next = 0;
    p->path.generated -= levels(p)[0].end;
    return true;
}

run_end bough_depth_first_run(bough_pathfinder *p)
{
    depth_first_stack *d = &p->stack;
    for (;;) {
        level *top = &levels(p)[d->depth];
        if (top->next < top->end) {
            run_end end = visit_state(p, top->next++, top->cost);
            if (UNLIKELY(end))
                return end;
        } else if (d->depth > 0) {
            pop_level(p);
        } else if (!begin_next_iteration(p)) {
            return EXHAUSTED;
        }
    }
}
