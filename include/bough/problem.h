/* The problem interface: how a program describes a one-agent search. See doc/path-reference.md. */
#ifndef BOUGH_PROBLEM_H
#define BOUGH_PROBLEM_H

#include <bough/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One action, with what it costs. */
typedef struct bough_step {
    uint64_t action; /* the problem's own encoding */
    double cost;     /* finite and not negative */
} bough_step;

/* A pathfinder keeps a copy of this struct; the callbacks and `user` must outlive it. Callbacks run
 * on the caller's thread. A negative return aborts the search with BOUGH_ERROR_CALLBACK. */
typedef struct bough_problem {
    uint32_t size;       /* sizeof(bough_problem) */
    uint32_t state_size; /* states are this many plain bytes, and equal if their bytes are */
    void *user;

    /* Writes at most `capacity` neighbours of `state` to the array `states`, each with its step,
     * and returns how many exist. `parent` is the state before, or NULL: it may be left out. */
    int (*successors)(void *user, const void *state, const void *parent, void *states,
                      bough_step *steps, int capacity);
    /* 1 at a goal, else 0. */
    int (*is_goal)(void *user, const void *state);

    /* Optional from here on. */

    /* The cost still to pay. A* and IDA* find a cheapest path if it is never too high. Infinity
     * marks a dead end. */
    double (*estimate)(void *user, const void *state);
    /* Among states of equal priority and estimate, the one with the smaller value goes first. */
    double (*tie_break)(void *user, const void *state);
    /* A number below `index_count` that no other state has. It replaces hashing. States that are
     * such numbers themselves, as uint32_t, need only the count. */
    uint32_t (*index)(void *user, const void *state);
    uint32_t index_count;
    uint32_t max_successors; /* the capacity that `successors` is given; default 64 */

    uint64_t reserved;
    /* As `successors`, but the states that lead to `state`, each with its step. `child` is the
     * state after, or NULL. It is for BOUGH_BIDIRECTIONAL. */
    int (*predecessors)(void *user, const void *state, const void *child, void *states,
                        bough_step *steps, int capacity);
} bough_problem;

/* The options of bough_check_problem. */
typedef struct bough_problem_check {
    uint32_t size;
    uint32_t states; /* how many to examine, nearest the start first; default 100,000 */
    const bough_allocator *allocator;
} bough_problem_check;

/* Examines the states around `start` for bad costs, an estimate that overestimates or is
 * inconsistent, stray padding and a faulty index. The first fault gives BOUGH_ERROR_CALLBACK, with
 * a message that names the callback and the actions that lead there. `options` may be NULL. */
BOUGH_API bough_status bough_check_problem(const bough_problem *problem, const void *start,
                                           const bough_problem_check *options, bough_error *error);

#ifdef __cplusplus
}
#endif
#endif
