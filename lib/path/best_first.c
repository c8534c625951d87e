/* Four algorithms in one loop: take the first open state, and open its successors. They differ only
 * in what "first" means.
 *
 *     breadth-first   the oldest
 *     uniform cost    the least cost so far
 *     greedy          the least estimate
 *     A*              the least cost so far plus estimate */
#include "path/pathfinder.h"

enum { BATCH = 64 };

/* Only these promise a cheapest path, so only they care about a cheaper way to a known state. */
static bool seeks_cheapest(const bough_pathfinder *p)
{
    return p->query.algorithm != BOUGH_BREADTH_FIRST && p->query.algorithm != BOUGH_BEST_FIRST;
}

static ALWAYS_INLINE run_end open_node(bough_pathfinder *p, uint32_t id, const void *state,
                                       double cost)
{
    uint32_t algorithm = p->query.algorithm;
    double estimate = 0;
    bool is_backward = p->meeting.is_backward;
    if (!(p->query.flags & BOUGH_LIST_REACHABLE) && !is_backward &&
        !ask_estimate(p, state, &estimate))
        return FAULT;
    if (estimate < p->nearest && !is_backward) {
        p->nearest = estimate;
        p->target = id;
    }
    if (algorithm != BOUGH_A_STAR && algorithm != BOUGH_BEST_FIRST)
        estimate = 0;
    else if (UNLIKELY(estimate == INFINITY))
        return GOES_ON;

    double priority = (seeks_cheapest(p) ? cost : 0) + p->query.weight * estimate;
    priority = algorithm == BOUGH_A_STAR ? without_noise(priority) : priority;
    double tie_break = 0;
    if (p->problem.tie_break && algorithm != BOUGH_BREADTH_FIRST)
        tie_break = p->problem.tie_break(p->problem.user, state);
    return frontier_push(&p->frontier, &p->memory, id, priority, estimate, tie_break) ? GOES_ON
                                                                                      : NO_MEMORY;
}

/* A state past the cost limit is remembered, closed, in case a cheaper way to it turns up. */
static ALWAYS_INLINE run_end reach(bough_pathfinder *p, const void *state, uint64_t locator,
                                   uint32_t parent, double cost)
{
    bool is_new;
    uint32_t id = find_node(p, state, locator, &is_new);
    path_node *node = node_at(&p->visited, id);
    if (!is_new) {
        bool was_too_costly = node->cost > p->query.max_cost;
        if (was_too_costly ? cost >= node->cost
                           : cost + slack_of(cost) >= node->cost || !seeks_cheapest(p))
            return GOES_ON;
        p->path.reopened += (node->mark & CLOSED) && !was_too_costly;
    }
    /* An index tends to follow the layout of its space, so a step like this one is likely next. */
    if (p->problem.index && 2 * id - parent < p->problem.index_count)
        PREFETCH(node_at(&p->visited, 2 * id - parent));
    node->cost = cost;
    node->parent = parent;
    node->mark = p->visited.stamp;
    if (UNLIKELY(cost > p->query.max_cost)) {
        node->mark |= CLOSED;
        p->cut_off = true;
        return GOES_ON;
    }
    return open_node(p, id, state, cost);
}

run_end bough_open_starts(bough_pathfinder *p, const void *starts, uint64_t count)
{
    size_t size = p->problem.state_size;
    frontier_reset(&p->frontier, p->problem.tie_break && p->query.algorithm != BOUGH_BREADTH_FIRST);
    if (!bough_visited_reset(&p->visited, &p->memory, &p->problem) ||
        !reserve_nodes(p, (size_t)count))
        return NO_MEMORY;
    run_end end = GOES_ON;
    for (size_t i = 0; i < count && !end; i++) {
        const char *start = (const char *)starts + i * size;
        uint64_t locator;
        p->path.generated++;
        end = locate(p, start, &locator) ? reach(p, start, locator, NO_NODE, 0) : FAULT;
    }
    return end;
}

run_end bough_best_first_begin(bough_pathfinder *p)
{
    return bough_open_starts(p, p->query.starts, p->query.start_count);
}

static const void *parent_state(const bough_pathfinder *p, const path_node *node)
{
    return node->parent == NO_NODE ? NULL : node_at(&p->visited, node->parent)->state;
}

/* All are located first, so that their cache misses overlap. */
static bool locate_successors(bough_pathfinder *p, int count)
{
    const char *state = p->successors;
    size_t size = p->problem.state_size;
    uint64_t *locators = p->locators;
    uint32_t (*index)(void *, const void *) = p->problem.index;
    for (int i = 0; index && i < count; i++, state += size) {
        locators[i] =
            index == bough_own_index ? *(const uint32_t *)state : index(p->problem.user, state);
        if (!check_index(p, locators[i]))
            return false;
    }
    for (int i = 0; !index && i < count; i++, state += size)
        visited_prefetch(&p->visited, locators[i] = hash_bytes(state, size));
    return true;
}

/* Most successors are known already, at no higher cost. With an index that shows at once, and they
 * are weeded out without a branch. Returns a bit for each of a batch that is worth a closer look,
 * which those with a bad cost are too. */
static uint64_t weed_out(const bough_pathfinder *p, int first, int count, double cost)
{
    if (!p->problem.index)
        return UINT64_MAX >> (BATCH - count);
    uint64_t kept = 0;
    for (int i = first + count - 1; i >= first; i--) {
        const path_node *node = node_at(&p->visited, (uint32_t)p->locators[i]);
        bool is_new = (node->mark ^ p->visited.stamp) > CLOSED;
        bool is_odd = bits_of(p->steps[i].cost) > bits_of(DBL_MAX);
        kept = 2 * kept + (is_new | is_odd | (cost + p->steps[i].cost < node->cost));
    }
    return kept;
}

static ALWAYS_INLINE run_end open_successors(bough_pathfinder *p, uint32_t id, int *found)
{
    const path_node *node = node_at(&p->visited, id);
    double cost = node->cost;
    int count = *found =
        expand(p, node->state, parent_state(p, node), cost, p->successors, p->steps);
    if (count < 0 || !locate_successors(p, count))
        return FAULT;
    if (!reserve_nodes(p, (size_t)count))
        return NO_MEMORY;
    p->path.generated += (uint64_t)count;
    for (int first = 0; first < count; first += BATCH)
        for (uint64_t kept = weed_out(p, first, min_int(count - first, BATCH), cost); kept;
             kept &= kept - 1) {
            int i = first + lowest_bit(kept);
            const char *state = (const char *)p->successors + (size_t)i * p->problem.state_size;
            run_end end = check_step(p, p->steps[i])
                              ? reach(p, state, p->locators[i], id, cost + p->steps[i].cost)
                              : FAULT;
            if (UNLIKELY(end))
                return end;
        }
    return GOES_ON;
}

run_end bough_open_successors(bough_pathfinder *p, uint32_t id, int *count)
{
    return open_successors(p, id, count);
}

static run_end list_as_reachable(bough_pathfinder *p, uint32_t id)
{
    if (!buffer_fit(&p->memory, &p->reachable, sizeof id * (size_t)(p->path.reachable + 1)))
        return NO_MEMORY;
    ((uint32_t *)p->reachable.data)[p->path.reachable++] = id;
    return GOES_ON;
}

run_end bough_best_first_run(bough_pathfinder *p)
{
    while (!must_pause(p)) {
        uint32_t id = frontier_pop(&p->frontier, &p->visited);
        if (id == NO_NODE)
            return EXHAUSTED;
        path_node *node = node_at(&p->visited, id);
        node->mark |= CLOSED;
        /* A goal counts when it is taken, not when it is seen: a cheaper way may still be open. */
        run_end end = p->query.flags & BOUGH_LIST_REACHABLE ? list_as_reachable(p, id)
                                                            : test_goal(p, node->state);
        if (end == FOUND)
            p->target = id;
        if (end || (end = open_successors(p, id, &(int){0})))
            return end;
    }
    return PAUSED;
}

/* Nodes do not store their actions. Asking again for the few on the path is cheaper. */
run_end bough_recover_step(bough_pathfinder *p, const void *from, const void *to, bough_step *step)
{
    const bough_problem *problem = &p->problem;
    int count = problem->successors(problem->user, from, NULL, p->successors, p->steps,
                                    (int)problem->max_successors);
    if ((uint32_t)count > problem->max_successors) {
        bough_problem_bad_count(problem, p->meeting.is_backward, count, &p->fault);
        return FAULT;
    }
    step->cost = INFINITY;
    for (int i = 0; i < count; i++)
        if (same_state((char *)p->successors + (size_t)i * problem->state_size, to,
                       problem->state_size) &&
            p->steps[i].cost < step->cost)
            *step = p->steps[i];
    if (step->cost < INFINITY)
        return GOES_ON;
    const char *cause = "are there stray bytes in the padding, or two states with one index?";
    if (p->was_paused)
        cause = "if the problem changed while the search was paused, begin a new search";
    else if (p->query.algorithm == BOUGH_BIDIRECTIONAL)
        cause = "does predecessors() give one that is none?";
    bough_fail(&p->fault, BOUGH_ERROR_CALLBACK,
               "successors() no longer gives a step of the path that was found; %s", cause);
    return FAULT;
}

run_end bough_best_first_trace_back(bough_pathfinder *p)
{
    size_t size = p->problem.state_size;
    if (p->target == NO_NODE)
        return GOES_ON;
    size_t length = 0;
    const path_node *node = node_at(&p->visited, p->target);
    for (const path_node *n = node; n->parent != NO_NODE; n = node_at(&p->visited, n->parent))
        length++;
    if (!bough_path_reserve(p, length))
        return NO_MEMORY;
    p->path.length = (uint32_t)length;
    for (;; node = node_at(&p->visited, node->parent)) {
        memcpy((char *)p->path_states.data + length * size, node->state, size);
        if (length-- == 0)
            return GOES_ON;
        if (bough_recover_step(p, parent_state(p, node), node->state,
                               (bough_step *)p->path_steps.data + length))
            return FAULT;
    }
}
