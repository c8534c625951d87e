/* A pathfinder's life: reading a query, running it within its limits, and reporting the path. */
#include "path/pathfinder.h"

#include "base/layout.h"
#include "base/sized.h"
#include "base/system.h"

enum {
    MOST_EXPANSIONS_BETWEEN_POLLS = 256,
    MICROSECONDS_BETWEEN_POLLS = 100,
    KNOWN_PATH_FLAGS = BOUGH_LIST_REACHABLE | BOUGH_ALLOW_CYCLES | BOUGH_COST_LIMITED
};

static bough_pathfinder *lay_out_pathfinder(layout *l, const bough_problem *problem)
{
    size_t most = problem->max_successors;
    bough_pathfinder *p = carve(l, sizeof *p);
    void *successors = carve(l, most * problem->state_size);
    bough_step *steps = carve(l, most * sizeof *steps);
    uint64_t *locators = carve(l, most * sizeof *locators);
    if (p)
        *p = (bough_pathfinder){
            .problem = *problem, .successors = successors, .steps = steps, .locators = locators};
    return p;
}

bough_status bough_pathfinder_create(const bough_problem *problem,
                                     const bough_pathfinder_options *options,
                                     bough_pathfinder **finder, bough_error *error)
{
    if (!finder)
        return bad_argument(error, "there is no place for the new pathfinder");
    *finder = NULL;
    bough_problem adopted;
    bough_pathfinder_options o;
    budget memory;
    bough_status status = bough_problem_adopt(&adopted, problem, error);
    if (status ||
        (status = bough_struct_read(&o, sizeof o, options, "bough_pathfinder_options", error)) ||
        (status = bough_budget_init(&memory, o.allocator, o.memory_limit, error)))
        return status;
    if ((status = check_reserved(o.reserved, "bough_pathfinder_options", error)))
        return status;

    layout measured = {0};
    lay_out_pathfinder(&measured, &adopted);
    layout real = {.block = bough_budget_take(&memory, measured.used)};
    *finder = lay_out_pathfinder(&real, &adopted);
    if (!*finder)
        return out_of_memory(error, "a pathfinder");
    (*finder)->memory = memory;
    return BOUGH_OK;
}

/* Frees all that can be built again, but not the answer. */
static void release_search_memory(bough_pathfinder *p)
{
    bough_visited_release(&p->visited, &p->memory);
    p->visited.stamp = 0;
    frontier_release(&p->frontier, &p->memory);
    bough_visited_release(&p->meeting.waiting.visited, &p->memory);
    p->meeting.waiting.visited.stamp = 0;
    frontier_release(&p->meeting.waiting.frontier, &p->memory);
    bough_buffer_release(&p->memory, &p->stack.levels);
    bough_buffer_release(&p->memory, &p->stack.states);
    bough_buffer_release(&p->memory, &p->stack.steps);
    bough_buffer_release(&p->memory, &p->stack.on_path);
    bough_buffer_release(&p->memory, &p->reachable);
}

void bough_pathfinder_destroy(bough_pathfinder *finder)
{
    if (!finder)
        return;
    release_search_memory(finder);
    bough_buffer_release(&finder->memory, &finder->path_states);
    bough_buffer_release(&finder->memory, &finder->path_steps);
    bough_budget_release(&finder->memory, finder);
}

static bool descends(const bough_query *query)
{
    return query->algorithm == BOUGH_DEPTH_FIRST || query->algorithm == BOUGH_IDA_STAR ||
           query->algorithm == BOUGH_ITERATIVE_DEEPENING;
}

static bool has_two_ends(const bough_query *query)
{
    return query->algorithm == BOUGH_BIDIRECTIONAL;
}

static const char *query_fault(const bough_query *q)
{
    if (!q->starts)
        return "starts is NULL";
    if (q->algorithm > BOUGH_BIDIRECTIONAL)
        return "algorithm is not one that exists";
    if (has_two_ends(q) != (q->goals != NULL) || q->goal_count > UINT32_MAX)
        return "goals must be given for BOUGH_BIDIRECTIONAL, and only then";
    if (q->flags & ~(uint32_t)KNOWN_PATH_FLAGS)
        return "flags has an unknown bit";
    if (!is_cost(q->weight))
        return "weight must be finite and not negative";
    if (!(q->max_cost >= 0))
        return "max_cost must not be negative";
    if (q->max_depth && !descends(q))
        return "max_depth is only for depth-first search, iterative deepening and IDA*";
    if ((q->flags & BOUGH_LIST_REACHABLE) && q->algorithm != BOUGH_UNIFORM_COST)
        return "flags has BOUGH_LIST_REACHABLE, which needs BOUGH_UNIFORM_COST";
    return NULL;
}

static bough_status read_query(bough_pathfinder *p, const bough_query *query, bough_error *error)
{
    if (!query)
        return bad_argument(error, "the query is NULL");
    bough_query q;
    bough_status status = bough_struct_read(&q, sizeof q, query, "bough_query", error);
    if (status)
        return status;
    if (query_fault(&q))
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "bough_query.%s", query_fault(&q));
    if (has_two_ends(&q) && !p->problem.predecessors)
        return bad_argument(error, "BOUGH_BIDIRECTIONAL needs the problem's predecessors callback");
    q.start_count = q.start_count ? q.start_count : 1;
    q.goal_count = q.goal_count ? q.goal_count : 1;
    q.weight = q.weight > 0 ? q.weight : 1;
    q.max_cost = q.max_cost > 0 || (q.flags & BOUGH_COST_LIMITED) ? q.max_cost : INFINITY;
    q.max_depth = q.max_depth ? q.max_depth : UINT32_MAX;
    p->query = q;
    return BOUGH_OK;
}

static uint64_t states_stored(const bough_pathfinder *p)
{
    bool only_the_path = descends(&p->query) && p->query.algorithm != BOUGH_DEPTH_FIRST;
    return only_the_path ? p->stack.depth
                         : (uint64_t)p->visited.count + p->meeting.waiting.visited.count;
}

static bool is_full(const bough_pathfinder *p)
{
    return p->query.states && states_stored(p) >= p->query.states;
}

/* Looks at the clock about ten times a millisecond, however long an expansion takes. */
static bool is_out_of_time(bough_pathfinder *p)
{
    uint64_t now = bough_now();
    if (now - p->last_poll > MICROSECONDS_BETWEEN_POLLS)
        p->poll_interval = 1;
    else if (p->poll_interval < MOST_EXPANSIONS_BETWEEN_POLLS)
        p->poll_interval *= 2;
    p->last_poll = now;
    if (p->path.expanded + p->poll_interval < p->next_poll)
        p->next_poll = p->path.expanded + p->poll_interval;
    return now >= p->deadline;
}

bool bough_path_poll(bough_pathfinder *p)
{
    p->next_poll = p->query.states ? 0 : p->pause_at;
    return p->path.expanded >= p->pause_at || is_full(p) ||
           (p->query.milliseconds && is_out_of_time(p));
}

bool bough_path_announce(bough_pathfinder *p, const void *state, double cost)
{
    int answer = p->query.on_expand(p->query.user, state, cost);
    if (answer > 0)
        p->pause_at = p->next_poll = p->path.expanded;
    return answer >= 0 ||
           !bough_fail(&p->fault, BOUGH_ERROR_CALLBACK, "on_expand() returned %d", answer);
}

bool bough_path_reserve(bough_pathfinder *p, size_t length)
{
    return buffer_fit(&p->memory, &p->path_states, (length + 1) * p->problem.state_size) &&
           buffer_fit(&p->memory, &p->path_steps, (length + 1) * sizeof(bough_step));
}

static void renew_limits(bough_pathfinder *p)
{
    const bough_query *q = &p->query;
    bool counted = q->expansions && q->expansions < UINT64_MAX - p->path.expanded;
    p->pause_at = counted ? p->path.expanded + q->expansions : UINT64_MAX;
    p->next_poll = p->path.expanded + 1;
    p->poll_interval = 1;
    p->last_poll = q->milliseconds ? bough_now() : 0;
    p->deadline = p->last_poll + (uint64_t)q->milliseconds * 1000;
}

/* When memory has run out, the frontier and the hash table make way for the answer. */
static run_end trace_back(bough_pathfinder *p, run_end end)
{
    run_end traced = bough_best_first_trace_back(p);
    if (traced == NO_MEMORY) {
        frontier_release(&p->frontier, &p->memory);
        bough_buffer_release(&p->memory, &p->visited.table);
        traced = bough_best_first_trace_back(p);
        end = end == PAUSED ? NO_MEMORY : end;
    }
    if (traced)
        return traced;
    return end == FOUND && has_two_ends(&p->query) ? bough_both_ends_finish_path(p) : end;
}

static uint32_t ending_of(const bough_pathfinder *p, run_end end)
{
    if (end == FOUND)
        return BOUGH_PATH_FOUND;
    if (end == NO_MEMORY)
        return BOUGH_PATH_OUT_OF_MEMORY;
    return end == PAUSED || p->cut_off ? BOUGH_PATH_LIMIT : BOUGH_PATH_UNREACHABLE;
}

static bough_status run_query(bough_pathfinder *p, run_end end, bough_path *path,
                              bough_error *error)
{
    renew_limits(p);
    if (!end && has_two_ends(&p->query))
        end = bough_both_ends_run(p);
    else if (!end)
        end = descends(&p->query) ? bough_depth_first_run(p) : bough_best_first_run(p);
    if (end != FAULT && !descends(&p->query))
        end = trace_back(p, end);
    p->in_search = false;
    p->path.can_continue = end == PAUSED && !is_full(p);
    if (end == FAULT)
        return bough_fail(error, BOUGH_ERROR_CALLBACK, "%s", p->fault.message);

    p->path.ending = ending_of(p, end);
    p->path.states = p->path_steps.data ? p->path_states.data : NULL;
    p->path.steps = p->path_steps.data;
    p->path.cost = 0;
    for (uint32_t i = 0; p->path.steps && i < p->path.length; i++)
        p->path.cost += p->path.steps[i].cost;
    p->path.stored = states_stored(p);
    p->path.bytes = p->memory.used;
    bough_struct_write(path, &p->path, sizeof p->path);
    return BOUGH_OK;
}

static bough_status check_call(const bough_pathfinder *p, const bough_path *path,
                               bough_error *error)
{
    if (!p || !path)
        return bad_argument(error, "the search needs a pathfinder, and a place for the path");
    if (p->in_search)
        return bough_fail(error, BOUGH_ERROR_BUSY, "a callback cannot use its own pathfinder");
    return check_output(path, "bough_path", error);
}

/* Until the search finds something nearer, the answer is to stay at the first start. */
static run_end begin_query(bough_pathfinder *p)
{
    bool was_full = p->path.ending == BOUGH_PATH_OUT_OF_MEMORY;
    p->path = (bough_path){0};
    p->visited.count = p->meeting.waiting.visited.count = 0;
    p->cut_off = p->was_paused = p->meeting.was_backward = false;
    p->nearest = INFINITY;
    p->target = NO_NODE;
    if (was_full)
        release_search_memory(p); /* this query may need it in another shape */
    if (!bough_path_reserve(p, 0))
        return NO_MEMORY;
    run_end end = descends(&p->query)       ? bough_depth_first_begin(p)
                  : has_two_ends(&p->query) ? bough_both_ends_begin(p)
                                            : bough_best_first_begin(p);
    memmove(p->path_states.data, p->query.starts, p->problem.state_size);
    return end;
}

bough_status bough_pathfinder_search(bough_pathfinder *finder, const bough_query *query,
                                     bough_path *path, bough_error *error)
{
    bough_status status = check_call(finder, path, error);
    if (status || (status = read_query(finder, query, error)))
        return status;
    finder->in_search = true;
    return run_query(finder, begin_query(finder), path, error);
}

bough_status bough_pathfinder_continue(bough_pathfinder *finder, bough_path *path,
                                       bough_error *error)
{
    bough_status status = check_call(finder, path, error);
    if (status)
        return status;
    if (!finder->path.can_continue)
        return bad_argument(error, "the pathfinder has no paused search to continue");
    finder->in_search = finder->was_paused = true;
    return run_query(finder, GOES_ON, path, error);
}

const void *bough_pathfinder_reachable(const bough_pathfinder *finder, uint64_t rank, double *cost)
{
    if (rank >= finder->path.reachable)
        return NULL;
    const path_node *node = node_at(&finder->visited, ((uint32_t *)finder->reachable.data)[rank]);
    if (cost)
        *cost = node->cost;
    return node->state;
}

int bough_pathfinder_look_up(const bough_pathfinder *finder, const void *state, double *cost,
                             const void **parent)
{
    const visited *v = &finder->visited;
    uint32_t id = descends(&finder->query) || finder->meeting.is_backward
                      ? NO_NODE
                      : bough_visited_find(v, &finder->problem, state);
    if (id == NO_NODE || !is_closed(v, id) || node_at(v, id)->cost > finder->query.max_cost)
        return 0;
    const path_node *node = node_at(v, id);
    if (cost)
        *cost = node->cost;
    if (parent)
        *parent = node->parent == NO_NODE ? NULL : node_at(v, node->parent)->state;
    return 1;
}
