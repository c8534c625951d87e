/* The inside of an engine: a search, the threads that run it, and the choice of how. */
#ifndef LIB_ENGINE_ENGINE_H
#define LIB_ENGINE_ENGINE_H

#include "base/pool.h"
#include "search/search.h"

struct bough_engine {
    search search;
    bough_network *own_network; /* made from the game's bytes, if that is the one in use */
    pool *pool; /* a slot for each search thread; the leader's is for the background */

    const bough_book *book;
    buffer weights; /* of its moves */

    const algorithm *algorithm;   /* of the current search */
    bool is_answered;             /* by a book or a strategy, which has drafted its lines */
    bool looks_for_tiny_game;     /* before it searches */
    bool may_enumerate;           /* the game, the request and the memory allow a state graph */
    bool surveys, uses_alphabeta; /* of the hybrid: whether it has a choice, and what it chose */
    bool is_cramped;              /* its memory limit has no room for two algorithms */
    bool in_background;
    bool is_between_steps;
    uint64_t paused_at;    /* on the clock */
    ATOMIC(uint32_t) busy; /* above 0 from the start of a search until its result is collected */
    ATOMIC(bool) running;  /* from its start until its result is final */
};

static inline bough_engine *engine_of(search *s)
{
    return (bough_engine *)s; /* its first member */
}

/* Monte Carlo search, with a prover beside it. */
extern const algorithm bough_hybrid;

/* The depth-first solver, with a state graph to fall back on. */
extern const algorithm bough_solver;

/* In enumeration.c. Sets `may_enumerate`, which the other two need. They run on the leader's
 * thread, and return true if they have answered the search. The first takes only a small share of
 * the limits, and can pause. The second borrows the table, and works in one piece. */
bough_status bough_prepare_enumeration(search *s, const bough_record *record, bough_error *error);
bool bough_solve_tiny_game(search *s);
bool bough_solve_by_state_graph(search *s);

/* Where the book has moves, leaves one of them as the only root move. */
bough_status bough_open_book(bough_engine *engine, const void *state, bough_error *error);

/* Where the database has a strategy for the position, drafts the lines from that. */
bough_status bough_follow_strategy(bough_engine *engine, const bough_record *record,
                                   bough_error *error);

/* Sets the engine's algorithm for a request. */
bough_status bough_choose_algorithm(bough_engine *engine, const bough_search *request,
                                    bough_error *error);

/* Sets the search's handicap by its level, and may leave it one random root move. */
void bough_apply_level(search *s, const algorithm *a);

#endif
