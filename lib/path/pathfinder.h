/* The inside of a pathfinder, and the steps that its searches share. */
#ifndef LIB_PATH_PATHFINDER_H
#define LIB_PATH_PATHFINDER_H

#include "path/frontier.h"

#include <bough/pathfinder.h>

#include <math.h>

/* How a run of a search ends. */
typedef enum run_end { GOES_ON, FOUND, EXHAUSTED, PAUSED, NO_MEMORY, FAULT } run_end;

/* One state on the path that a depth-first search is following. */
typedef struct level {
    size_t at;   /* its place among the pending states */
    size_t next; /* its successors not yet tried are from here... */
    size_t end;  /* ...up to here */
    double cost;
    uint32_t hash;
    uint32_t same_hash; /* the next level up with the same slot in `on_path` */
} level;

typedef struct depth_first_stack {
    buffer levels;        /* level 0 stands above the starts */
    buffer states, steps; /* the pending successors of every level */
    buffer on_path;       /* for each hash slot, the deepest level with it, or 0 */
    uint32_t mask;
    size_t depth;
    size_t saved;             /* how many levels the answer's path shares with this one */
    double bound, next_bound; /* of this iteration, and the least excess over it */
} depth_first_stack;

/* A search from both ends works on one at a time. The other's states wait here. */
typedef struct far_end {
    visited visited;
    frontier frontier;
    double radius; /* within which it has expanded all */
} far_end;

typedef struct meeting {
    far_end waiting;
    double radius;
    bool is_backward;  /* the pathfinder's own states are now those from the goals */
    bool was_backward; /* when it paused */
    double cost;       /* of the cheapest path so far */
    uint32_t nodes[2]; /* where it meets: forward, and backward */
} meeting;

struct bough_pathfinder {
    bough_problem problem;
    budget memory;
    bough_query query; /* with `max_cost` and the other limits made explicit */
    bough_path path;
    bough_error fault;

    uint64_t pause_at; /* the count of expansions at which this run ends */
    uint64_t next_poll, poll_interval, last_poll, deadline;
    bool cut_off;   /* a limit on cost or depth has hidden some path */
    bool in_search; /* to refuse a callback that searches with this pathfinder */
    bool was_paused;
    double nearest;  /* the smallest estimate seen */
    uint32_t target; /* the node that the answer leads to */

    visited visited;
    frontier frontier;
    depth_first_stack stack;
    meeting meeting;
    void *successors; /* room for one call's */
    bough_step *steps;
    uint64_t *locators;
    buffer reachable;
    buffer path_states, path_steps;
};

/* A*, uniform cost, greedy and breadth-first. */
run_end bough_best_first_begin(bough_pathfinder *p);
run_end bough_best_first_run(bough_pathfinder *p);
run_end bough_best_first_trace_back(bough_pathfinder *p);

/* Its steps. The last asks again for the cheapest step between two states. */
run_end bough_open_starts(bough_pathfinder *p, const void *starts, uint64_t count);
run_end bough_open_successors(bough_pathfinder *p, uint32_t id, int *count);
run_end bough_recover_step(bough_pathfinder *p, const void *from, const void *to, bough_step *step);

/* Uniform cost from both ends. The last adds the second half to a path that has been traced. */
run_end bough_both_ends_begin(bough_pathfinder *p);
run_end bough_both_ends_run(bough_pathfinder *p);
run_end bough_both_ends_finish_path(bough_pathfinder *p);

/* Depth-first, iterative deepening and IDA*. They keep the answer's path up to date. */
run_end bough_depth_first_begin(bough_pathfinder *p);
run_end bough_depth_first_run(bough_pathfinder *p);

/* Whether the limits on expansions, states and time pause the search now. */
bool bough_path_poll(bough_pathfinder *p);

/* Calls `on_expand`, which may pause the search. False after a fault. */
bool bough_path_announce(bough_pathfinder *p, const void *state, double cost);

/* Makes room for an answer of `length` steps. */
bool bough_path_reserve(bough_pathfinder *p, size_t length);

static inline bool must_pause(bough_pathfinder *p)
{
    return UNLIKELY(p->path.expanded >= p->next_poll) && bough_path_poll(p);
}

/* Asks for the successors. Returns their count, or -1 after a fault. */
static ALWAYS_INLINE int expand(bough_pathfinder *p, const void *state, const void *parent,
                                double cost, void *states, bough_step *steps)
{
    const bough_problem *problem = &p->problem;
    p->path.expanded++;
    if (p->query.on_expand && !bough_path_announce(p, state, cost))
        return -1;
    int count = problem->successors(problem->user, state, parent, states, steps,
                                    (int)problem->max_successors);
    if (UNLIKELY((uint32_t)count > problem->max_successors)) {
        bough_problem_bad_count(problem, p->meeting.is_backward, count, &p->fault);
        return -1;
    }
    return count;
}

static inline bool check_step(bough_pathfinder *p, bough_step step)
{
    return !UNLIKELY(!is_cost(step.cost)) ||
           !bough_problem_bad_cost(step, p->meeting.is_backward, &p->fault);
}

static inline bool ask_estimate(bough_pathfinder *p, const void *state, double *estimate)
{
    *estimate = p->problem.estimate ? p->problem.estimate(p->problem.user, state) : 0;
    return !UNLIKELY(!(*estimate >= 0)) || !bough_problem_bad_estimate(*estimate, &p->fault);
}

static inline run_end test_goal(bough_pathfinder *p, const void *state)
{
    int goal = p->problem.is_goal(p->problem.user, state);
    if (UNLIKELY(goal < 0)) {
        bough_fail(&p->fault, BOUGH_ERROR_CALLBACK, "is_goal() returned %d", goal);
        return FAULT;
    }
    return goal ? FOUND : GOES_ON;
}

static inline bool check_index(bough_pathfinder *p, uint64_t index)
{
    return !UNLIKELY(index >= p->problem.index_count) ||
           !bough_problem_bad_index(&p->problem, (uint32_t)index, &p->fault);
}

/* What finds a state's node: its index, or else its hash. False after a fault. */
static ALWAYS_INLINE bool locate(bough_pathfinder *p, const void *state, uint64_t *locator)
{
    const bough_problem *problem = &p->problem;
    if (!problem->index) {
        *locator = hash_bytes(state, problem->state_size);
        return true;
    }
    *locator = problem->index(problem->user, state);
    return check_index(p, *locator);
}

/* The node of `state`, which is added if it is new. Room must have been reserved. */
static ALWAYS_INLINE uint32_t find_node(bough_pathfinder *p, const void *state, uint64_t locator,
                                        bool *is_new)
{
    if (p->problem.index)
        return visited_add_indexed(&p->visited, state, (uint32_t)locator, is_new);
    return visited_add_hashed(&p->visited, state, locator, is_new);
}

static inline bool reserve_nodes(bough_pathfinder *p, size_t more)
{
    return p->problem.index || visited_reserve(&p->visited, &p->memory, more);
}

#endif
