/* The problem checker: a breadth-first walk that questions every callback at every state.
 *
 * An estimate that is 0 at every goal, and that never falls by more than a step costs, cannot
 * overestimate. So those two local tests find every overestimate along the paths walked. */
#include "base/layout.h"
#include "base/stack.h"
#include "base/trail.h"
#include "path/visited.h"

#include <inttypes.h>
#include <math.h>

enum { DEFAULT_STATES = 100000 };

static const double rounding_allowance = 1e-9;

typedef struct problem_checker {
    bough_problem problem;
    budget memory;
    visited visited; /* by bytes, even if the problem has an index */
    buffer actions;  /* that led to each node */
    uint64_t *indexes_taken;
    void *states[2];
    bough_step *steps[2];
    bough_error fault;
} problem_checker;

#define BROKEN_PROBLEM(c, ...) bough_fail(&(c)->fault, BOUGH_ERROR_CALLBACK, __VA_ARGS__)

static void lay_out_problem_checker(problem_checker *c, layout *l)
{
    size_t most = c->problem.max_successors;
    c->indexes_taken = carve(l, (size_t)c->problem.index_count / 8 + 8);
    for (int i = 0; i < 2; i++) {
        c->states[i] = carve(l, most * c->problem.state_size);
        c->steps[i] = carve(l, most * sizeof(bough_step));
    }
}

static bough_status check_state_index(problem_checker *c, const void *state)
{
    uint32_t index = c->problem.index(c->problem.user, state);
    if (index >= c->problem.index_count)
        return bough_problem_bad_index(&c->problem, index, &c->fault);
    uint64_t bit = (uint64_t)1 << index % 64;
    if (c->indexes_taken[index / 64] & bit)
        return BROKEN_PROBLEM(c, "index() returned %u for two different states", index);
    c->indexes_taken[index / 64] |= bit;
    return BOUGH_OK;
}

static double estimate_of(const problem_checker *c, const void *state)
{
    return c->problem.estimate ? c->problem.estimate(c->problem.user, state) : 0;
}

static bough_status check_state(problem_checker *c, const void *state, bool *is_goal)
{
    const bough_problem *problem = &c->problem;
    int goal = problem->is_goal(problem->user, state);
    double estimate = estimate_of(c, state);
    *is_goal = goal;
    if (goal < 0)
        return BROKEN_PROBLEM(c, "is_goal() returned %d", goal);
    if (!(estimate >= 0))
        return bough_problem_bad_estimate(estimate, &c->fault);
    if (goal && estimate > 0)
        return BROKEN_PROBLEM(c, "estimate() overestimates: it is %g at a goal", estimate);
    if (problem->tie_break && isnan((float)problem->tie_break(problem->user, state)))
        return BROKEN_PROBLEM(c, "tie_break() returned NaN");
    return problem->index ? check_state_index(c, state) : BOUGH_OK;
}

/* Two calls over different junk: a byte that the callback leaves alone then differs. */
static bough_status list_successors(problem_checker *c, const void *state, int *count)
{
    const bough_problem *problem = &c->problem;
    size_t size = problem->state_size;
    int counts[2];
    for (int i = 0; i < 2; i++) {
        memset(c->states[i], -i, problem->max_successors * size);
        fill_stack((unsigned char)-i);
        counts[i] = problem->successors(problem->user, state, NULL, c->states[i], c->steps[i],
                                        (int)problem->max_successors);
        if ((uint32_t)counts[i] > problem->max_successors)
            return bough_problem_bad_count(problem, false, counts[i], &c->fault);
    }
    if (counts[0] != counts[1])
        return BROKEN_PROBLEM(c, "successors() gave %d states, and then %d", counts[0], counts[1]);
    for (size_t byte = 0; byte < (size_t)counts[0] * size; byte++)
        if (((char *)c->states[0])[byte] != ((char *)c->states[1])[byte])
            return BROKEN_PROBLEM(
                c, "successors() left a stray byte at offset %zu of a state; zero its padding",
                byte % size);
    *count = counts[0];
    return BOUGH_OK;
}

static bough_status check_edge(problem_checker *c, double before, const void *next, bough_step step)
{
    if (!is_cost(step.cost))
        return bough_problem_bad_cost(step, false, &c->fault);
    double after = estimate_of(c, next);
    if (!(after >= 0) || before <= (step.cost + after) * (1 + rounding_allowance))
        return BOUGH_OK; /* a bad `after` is reported at its own state */
    if (c->problem.is_goal(c->problem.user, next) > 0)
        return BROKEN_PROBLEM(
            c, "estimate() overestimates: it is %g, but action %" PRIu64 " reaches a goal for %g",
            before, step.action, step.cost);
    return BROKEN_PROBLEM(
        c,
        "estimate() is inconsistent, and may overestimate: it falls from %g to %g over "
        "action %" PRIu64 ", which costs %g",
        before, after, step.action, step.cost);
}

/* The second list of successors has served its turn, and is free for this. */
static bough_status check_way_back(problem_checker *c, const void *state, const void *next,
                                   bough_step step)
{
    const bough_problem *problem = &c->problem;
    int count = problem->predecessors(problem->user, next, NULL, c->states[1], c->steps[1],
                                      (int)problem->max_successors);
    if ((uint32_t)count > problem->max_successors)
        return BROKEN_PROBLEM(c, "predecessors() returned %d, and max_successors is %u", count,
                              problem->max_successors);
    for (int i = 0; i < count; i++)
        if (c->steps[1][i].cost == step.cost &&
            same_state((char *)c->states[1] + (size_t)i * problem->state_size, state,
                       problem->state_size))
            return BOUGH_OK;
    return BROKEN_PROBLEM(
        c, "predecessors() lacks the way back over action %" PRIu64 ", at its cost of %g",
        step.action, step.cost);
}

static bool add_state(problem_checker *c, const void *state, uint32_t parent, uint64_t action)
{
    visited *v = &c->visited;
    if (!visited_reserve(v, &c->memory, 1) ||
        !buffer_fit(&c->memory, &c->actions, sizeof action * ((size_t)v->count + 1)))
        return false;
    bool is_new;
    uint32_t id = visited_add_hashed(v, state, hash_bytes(state, v->state_size), &is_new);
    if (is_new) {
        node_at(v, id)->parent = parent;
        ((uint64_t *)c->actions.data)[id] = action;
    }
    return true;
}

static bough_status examine(problem_checker *c, uint32_t id)
{
    const void *state = node_at(&c->visited, id)->state;
    bool is_goal;
    int count = 0;
    bough_status status = check_state(c, state, &is_goal);
    if (status || is_goal || (status = list_successors(c, state, &count)))
        return status;
    double estimate = estimate_of(c, state);
    for (int i = 0; i < count && !status; i++) {
        const char *next = (const char *)c->states[0] + (size_t)i * c->problem.state_size;
        status = check_edge(c, estimate, next, c->steps[0][i]);
        if (!status && c->problem.predecessors) /* adding a state may have moved this one */
            status = check_way_back(c, node_at(&c->visited, id)->state, next, c->steps[0][i]);
        if (!status && !add_state(c, next, id, c->steps[0][i].action))
            status = BOUGH_ERROR_MEMORY;
    }
    return status;
}

/* The walk is over, so the links can be turned round to read the way from the start. */
static bough_status report_fault(problem_checker *c, uint32_t id, bough_error *error)
{
    if (id == 0)
        return bough_fail(error, BOUGH_ERROR_CALLBACK, "%s; at the start", c->fault.message);
    uint32_t next = NO_NODE;
    while (id != 0) {
        uint32_t parent = node_at(&c->visited, id)->parent;
        node_at(&c->visited, id)->parent = next;
        next = id;
        id = parent;
    }
    trail way = {0};
    for (; next != NO_NODE; next = node_at(&c->visited, next)->parent) {
        char word[24];
        snprintf(word, sizeof word, "%" PRIu64, ((uint64_t *)c->actions.data)[next]);
        trail_add(&way, word);
    }
    return bough_fail(error, BOUGH_ERROR_CALLBACK, "%s; after the actions%s", c->fault.message,
                      way.text);
}

static bough_status walk(problem_checker *c, const void *start, uint32_t limit, bough_error *error)
{
    bough_problem by_bytes = c->problem;
    by_bytes.index = NULL;
    if (!bough_visited_reset(&c->visited, &c->memory, &by_bytes) ||
        !add_state(c, start, NO_NODE, 0))
        return out_of_memory(error, "the check");
    for (uint32_t id = 0; id < c->visited.count && id < limit; id++) {
        bough_status status = examine(c, id);
        if (status)
            return status == BOUGH_ERROR_MEMORY ? out_of_memory(error, "the check")
                                                : report_fault(c, id, error);
    }
    return BOUGH_OK;
}

bough_status bough_check_problem(const bough_problem *problem, const void *start,
                                 const bough_problem_check *options, bough_error *error)
{
    problem_checker c = {0};
    bough_problem_check o;
    bough_status status = bough_problem_adopt(&c.problem, problem, error);
    if (status ||
        (status = bough_struct_read(&o, sizeof o, options, "bough_problem_check", error)) ||
        (status = bough_budget_init(&c.memory, o.allocator, 0, error)))
        return status;
    if (!start)
        return bad_argument(error, "the start state is NULL");

    layout measured = {0};
    lay_out_problem_checker(&c, &measured);
    layout real = {.block = bough_budget_take(&c.memory, measured.used)};
    if (!real.block)
        return out_of_memory(error, "the check");
    lay_out_problem_checker(&c, &real);
    status = walk(&c, start, o.states ? o.states : DEFAULT_STATES, error);
    bough_visited_release(&c.visited, &c.memory);
    bough_buffer_release(&c.memory, &c.actions);
    bough_budget_release(&c.memory, real.block);
    return status;
}
