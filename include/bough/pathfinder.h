/* A pathfinder searches one-agent problems. It owns the memory and is reused between queries.
 * See doc/path-reference.md. */
#ifndef BOUGH_PATHFINDER_H
#define BOUGH_PATHFINDER_H

#include <bough/problem.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bough_pathfinder bough_pathfinder; /* searches one problem, one query at a time */

/* The options of bough_pathfinder_create. */
typedef struct bough_pathfinder_options {
    uint32_t size;
    uint32_t reserved;
    uint64_t memory_limit; /* bytes; default none */
    const bough_allocator *allocator;
} bough_pathfinder_options;

/* bough_query.algorithm */
enum {
    BOUGH_A_STAR = 0,
    BOUGH_DEPTH_FIRST = 1, /* depth-limited with `max_depth` */
    BOUGH_BREADTH_FIRST = 2,
    BOUGH_ITERATIVE_DEEPENING = 3,
    BOUGH_UNIFORM_COST = 4,
    BOUGH_BEST_FIRST = 5, /* greedy: by the estimate alone */
    BOUGH_IDA_STAR = 6,
    BOUGH_BIDIRECTIONAL = 7 /* uniform cost, from the starts and from `goals` */
};

/* bough_query.flags */
enum {
    /* Uniform cost only: ignore goals, and list every state within `max_cost`. The list is whole
     * when the path cannot continue, unless `states` or a lack of memory ended it. */
    BOUGH_LIST_REACHABLE = 1,
    /* IDA* and iterative deepening only: do not look for a state on the path that led to it. This
     * is faster, but a search of a space with cycles and no goal then ends only at a limit. */
    BOUGH_ALLOW_CYCLES = 2,
    /* Take a `max_cost` of 0 literally: only free steps. */
    BOUGH_COST_LIMITED = 4
};

/* A question to a pathfinder. */
typedef struct bough_query {
    uint32_t size;
    uint32_t algorithm;   /* default A* */
    const void *starts;   /* an array of states, in memory of the caller's; it is copied */
    uint32_t start_count; /* default 1 */
    uint32_t flags;       /* such as BOUGH_LIST_REACHABLE */
    double weight;        /* A* and IDA* multiply the estimate by it; default 1 */

    /* Paths past these are not followed; 0 is no limit. */
    double max_cost;
    uint32_t max_depth; /* steps; for depth-first, iterative deepening and IDA* */

    /* These pause the search; 0 is no limit. Each bough_pathfinder_continue gets as much again. */
    uint32_t milliseconds;
    uint64_t expansions;
    uint64_t states; /* the search ends for good once so many states are stored */

    /* Called just before `successors`, with the cost of the path to `state`. A positive return
     * pauses the search after this expansion. */
    int (*on_expand)(void *user, const void *state, double cost);
    void *user;

    uint64_t goal_count; /* default 1 */
    const void *goals;   /* for BOUGH_BIDIRECTIONAL, in place of `is_goal`; an array, as `starts` */
} bough_query;

/* bough_path.ending */
enum {
    BOUGH_PATH_FOUND = 1,
    BOUGH_PATH_UNREACHABLE = 2, /* every state was searched, and none is a goal */
    BOUGH_PATH_LIMIT = 3,       /* a limit paused the search, or cut off paths */
    BOUGH_PATH_OUT_OF_MEMORY = 4
};

/* Where a search stands. Unless a goal was found, the path leads to the state with the smallest
 * estimate that the search has reached, or stays at a start if the problem has no estimate. The
 * arrays belong to the pathfinder, and are valid until its next search or continue. */
typedef struct bough_path {
    uint32_t size;
    uint32_t ending;         /* such as BOUGH_PATH_FOUND */
    uint32_t length;         /* steps */
    uint32_t can_continue;   /* 1 if the search is only paused */
    double cost;             /* of all the steps */
    const bough_step *steps; /* `length` of them */
    const void *states;      /* length + 1 of them, from the start; NULL if not even that fitted */

    uint64_t expanded;  /* calls to `successors` */
    uint64_t generated; /* starts and successors that the search has looked at */
    uint64_t reopened;  /* states that a better way brought back */
    uint64_t stored;    /* states in memory */
    uint64_t bytes;     /* all that the pathfinder holds */
    uint64_t reachable; /* states listed for bough_pathfinder_reachable */
} bough_path;

/* Makes a pathfinder for a copy of `problem`. `options` may be NULL. The caller destroys it. */
BOUGH_API bough_status bough_pathfinder_create(const bough_problem *problem,
                                               const bough_pathfinder_options *options,
                                               bough_pathfinder **finder, bough_error *error);
BOUGH_API void bough_pathfinder_destroy(bough_pathfinder *finder);

/* Runs a query. Every ending is BOUGH_OK; only a wrong query or a faulty callback is an error. */
BOUGH_API bough_status bough_pathfinder_search(bough_pathfinder *finder, const bough_query *query,
                                               bough_path *path, bough_error *error);

/* Goes on with a paused search, to the same path that one run would have found. Unless the last
 * path had `can_continue`, it gives BOUGH_ERROR_ARGUMENT. The problem must not have changed since
 * the search began: after a change, begin a new one. */
BOUGH_API bough_status bough_pathfinder_continue(bough_pathfinder *finder, bough_path *path,
                                                 bough_error *error);

/* After BOUGH_LIST_REACHABLE: the state of this rank, cheapest first, and its cost (if `cost` is
 * given). NULL past the last. The state is valid until the next search or continue. */
BOUGH_API const void *bough_pathfinder_reachable(const bough_pathfinder *finder, uint64_t rank,
                                                 double *cost);

/* After any search that stores its states but a depth-first one: 1 if it has expanded this state
 * from a start, or else 0. `cost` and `parent`, if given, then get the way by which it came there.
 * A start's parent is NULL, and any other is valid until the next search or continue. */
BOUGH_API int bough_pathfinder_look_up(const bough_pathfinder *finder, const void *state,
                                       double *cost, const void **parent);

#ifdef __cplusplus
}
#endif
#endif
