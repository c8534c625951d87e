/* An engine searches games. It owns the table, the threads and the history, and keeps
 * what it learns from one search for the next. See doc/engine.md. */
#ifndef BOUGH_ENGINE_H
#define BOUGH_ENGINE_H

#include <bough/record.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bough_engine bough_engine;     /* searches one game, one search at a time */
typedef struct bough_network bough_network;   /* see learn.h */
typedef struct bough_database bough_database; /* see database.h */
typedef struct bough_book bough_book;         /* see book.h */

enum { BOUGH_MAX_THREADS = 256, BOUGH_MAX_LINES = 256, BOUGH_MAX_LEVEL = 10 };
enum { BOUGH_MIN_ELO = 400, BOUGH_MAX_ELO = 2800 };

/* bough_engine_options.evaluation */
enum {
    BOUGH_EVALUATION_DEFAULT = 0, /* a network if there is one, else `evaluate` */
    BOUGH_EVALUATION_HANDWRITTEN = 1,
    BOUGH_EVALUATION_LEARNED = 2 /* refused if there is no network */
};

/* The options of bough_engine_create. */
typedef struct bough_engine_options {
    uint32_t size;
    uint32_t threads;      /* default 1, at most BOUGH_MAX_THREADS; exact algorithms use one */
    uint64_t table_bytes;  /* for the table and the tree; default 16 MiB, or what is left */
    uint64_t memory_limit; /* bytes, for all that the engine allocates; default none */
    const bough_allocator *allocator;
    const bough_network *network; /* default the game's own; it must outlive the engine */
    uint32_t evaluation;          /* one of the BOUGH_EVALUATION_ values */
    uint32_t reserved;

    uint64_t reserved2;
    /* The database and the book must outlive the engine too. Exact algorithms, traced searches and
     * those for several lines do not use the book. */
    const bough_database *database;
    const bough_book *book;
} bough_engine_options;

/* bough_search.algorithm */
enum {
    BOUGH_SELECTIVE = 0,   /* the strongest move in the time given, by what suits the game */
    BOUGH_MINIMAX = 1,     /* every node to the depth, nothing else */
    BOUGH_ALPHABETA = 2,   /* exactly minimax's value, in far fewer nodes */
    BOUGH_SOLVE = 3,       /* the game's exact value, or not proven at a limit */
    BOUGH_MONTE_CARLO = 4, /* Monte Carlo tree search alone */
    BOUGH_PROOF_NUMBER = 5 /* a forced win, however deep; or not proven */
};

/* bough_search.flags */
enum {
    BOUGH_NO_ORDERING = 1,    /* search moves as `moves` lists them */
    BOUGH_NO_MONTE_CARLO = 2, /* keep the default search from choosing it */
    BOUGH_NO_BOOK = 4,        /* search, even where the engine's book has a move */

    /* Each of these switches off one technique of `selective`, to measure what it gains. A later
     * version that drops the technique ignores its flag. */
    BOUGH_NO_ASPIRATION = 1 << 8,
    BOUGH_NO_KILLERS = 1 << 9, /* and counter-moves */
    BOUGH_NO_CONTINUATION = 1 << 10,
    BOUGH_NO_REDUCTIONS = 1 << 11,
    BOUGH_NO_LATE_PRUNING = 1 << 12,
    BOUGH_NO_NULL_MOVE = 1 << 13,
    BOUGH_NO_FUTILITY = 1 << 14,
    BOUGH_NO_EXCHANGE_PRUNING = 1 << 15,
    BOUGH_NO_SINGULAR = 1 << 16,
    BOUGH_NO_FORCED_EXTENSION = 1 << 17
};

/* bough_line.verdict, for the player to move. */
enum { BOUGH_UNDECIDED = 0, BOUGH_WIN = 1, BOUGH_LOSS = 2, BOUGH_DRAW = 3 };

/* bough_line.source */
enum { BOUGH_FROM_SEARCH = 0, BOUGH_FROM_BOOK = 1 /* with no score */, BOUGH_FROM_DATABASE = 2 };

/* A line of play that a search found. */
typedef struct bough_line {
    uint32_t size;
    uint32_t rank;     /* 0 for the best line */
    bough_move move;   /* the move to play: moves[0] */
    bough_score score; /* for the mover; ±BOUGH_SCORE_MAX for a win or loss, unless margins count */
    uint32_t verdict;  /* such as BOUGH_WIN */
    uint32_t distance;     /* plies to the win or loss; 0 if not known, or if margins count */
    uint32_t proven;       /* 1 if the score rests on no guess */
    uint32_t depth;        /* plies; 0 if the search stopped before it had scored a move */
    uint32_t deepest;      /* the furthest ply that any variation reached */
    uint64_t nodes;        /* positions visited in the whole search, on all threads */
    uint64_t microseconds; /* that the search has taken */
    uint32_t length;       /* of `moves`; 0 only if there is no legal move */
    uint32_t reserved;
    bough_move moves[BOUGH_MAX_DEPTH]; /* they may stop short of the depth, or of a proven end */
    uint64_t visits; /* Monte Carlo simulations of the move; 0 from other algorithms */
    double expected; /* the mover's result on average: from -1 to 1, unless margins count */
    uint32_t source; /* such as BOUGH_FROM_BOOK */
    uint32_t reserved2;
    uint64_t database_hits; /* positions that the search found in the engine's database */
    uint64_t reserved3;
    /* Where best play is mixed, how often this move should be made, and otherwise 0. The best line
     * is then the move that the engine has drawn, and the others follow by their probabilities. */
    double probability;
} bough_line;

/* bough_trace_event.kind */
enum { BOUGH_TRACE_ENTER = 0, BOUGH_TRACE_LEAVE = 1 };

enum { BOUGH_UNBOUNDED = BOUGH_SCORE_MAX + 1 };

/* bough_trace_event.bound: how the node's true value compares with its score */
enum {
    BOUGH_EXACTLY = 0,
    BOUGH_AT_LEAST = 1,
    BOUGH_AT_MOST = 2,
    BOUGH_UNSPECIFIED = 3 /* from a search that keeps no window, but for minimax */
};

/* A search enters a node, or leaves it with a score. Each pass over the root is at ply 0. */
typedef struct bough_trace_event {
    uint32_t size;
    uint32_t kind;     /* BOUGH_TRACE_ENTER or BOUGH_TRACE_LEAVE */
    const void *state; /* valid during the callback */
    bough_move move;   /* that led here, except at ply 0 and after a pass */
    uint32_t ply;      /* from the root */
    uint32_t passed;   /* 1 if a null move led here */
    /* The remaining fields are set only on leaving. */

    /* The score is for the player to move. At a chance node it is for the player who moved last. */
    bough_score score;
    uint32_t verdict;
    uint32_t distance; /* plies from the root */
    uint32_t skipped;  /* moves that a cut-off left unsearched */
    uint64_t bound;
    /* The window that the node was searched with, for the player to move. It is ±BOUGH_UNBOUNDED
     * where there is no window. Only the depth-first searches of games for two without chance keep
     * one. */
    bough_score alpha, beta;
} bough_trace_event;

/* One search. It ends at the first limit reached, at a stop, or when nothing is left to learn. */
typedef struct bough_search {
    uint32_t size;
    uint32_t algorithm; /* default BOUGH_SELECTIVE */

    /* The limits; 0 is none. */
    uint64_t nodes;
    uint32_t depth; /* plies, at most BOUGH_MAX_DEPTH */
    uint32_t milliseconds;
    uint32_t clock_ms;     /* left on the mover's clock; the engine decides how much to use */
    uint32_t increment_ms; /* added to the clock after each move */
    uint32_t moves_to_go;  /* until the clock is refilled */
    uint32_t overhead_ms;  /* lost on each move outside the search */

    uint32_t lines;           /* how many best lines; default 1 */
    uint32_t level;           /* 1 loses to a beginner; default BOUGH_MAX_LEVEL, full strength */
    uint64_t seed;            /* varies play among equal moves, and draws mixed ones, repeatably */
    uint32_t flags;           /* such as BOUGH_NO_BOOK */
    uint32_t root_move_count; /* search only these legal moves; default all */
    const bough_move *root_moves; /* `root_move_count` of them */

    /* These callbacks run on the thread that leads the search. Of the engine's functions they may
     * call stop, set_limits, poll and line. */
    void *user;
    void (*on_progress)(void *user, const bough_line *line); /* each line of each depth */
    void (*on_trace)(void *user, const bough_trace_event *event);
    void (*on_finished)(void *user); /* once, when the result is final or the search has failed */

    uint64_t elo; /* in place of `level`: from BOUGH_MIN_ELO to BOUGH_MAX_ELO */
} bough_search;

/* The `elo` that plays as this level does, or 0 if there is no such level. */
BOUGH_API uint32_t bough_level_elo(uint32_t level);

/* Makes an engine for a copy of `game`. `options` may be NULL. The caller destroys it. */
BOUGH_API bough_status bough_engine_create(const bough_game *game,
                                           const bough_engine_options *options,
                                           bough_engine **engine, bough_error *error);

/* Stops a background search first. */
BOUGH_API void bough_engine_destroy(bough_engine *engine);

/* Forgets what earlier searches learned, as for a new game; a stop that is waiting stays.
 * Gives BOUGH_ERROR_BUSY during a search. */
BOUGH_API bough_status bough_engine_clear(bough_engine *engine, bough_error *error);

/* Searches the current position of a record of the same game, and writes the best line to `best`,
 * if given. A finished game gives a line of length 0, and chance to move gives
 * BOUGH_ERROR_ILLEGAL_MOVE. A NULL `search` has no limits. Callbacks run
 * only on this thread, unless the engine has more threads. */
BOUGH_API bough_status bough_engine_search(bough_engine *engine, const bough_record *record,
                                           const bough_search *search, bough_line *best,
                                           bough_error *error);

/* Starts the same search on a thread of the library's, with copies of `record`, `search` and its
 * `root_moves`. A start that succeeds is followed by one bough_engine_wait, and until that returns,
 * the search's callbacks and `user` must stay valid. */
BOUGH_API bough_status bough_engine_start(bough_engine *engine, const bough_record *record,
                                          const bough_search *search, bough_error *error);

/* Waits for the background search to end, and writes its best line or gives its error.
 * `best` may be NULL; if it is refused, nothing has been waited for. */
BOUGH_API bough_status bough_engine_wait(bough_engine *engine, bough_line *best,
                                         bough_error *error);

/* Begins the same search, to be run in steps on the caller's thread, with no other threads. It
 * copies what bough_engine_start does. The engine is busy until a step has returned anything but
 * BOUGH_OK; to end the search sooner, call bough_engine_stop and take one more step. */
BOUGH_API bough_status bough_engine_begin(bough_engine *engine, const bough_record *record,
                                          const bough_search *search, bough_error *error);

/* Searches for about `microseconds`, and writes the best line so far to `best`, if given. Returns
 * BOUGH_OK while there is more to do, and BOUGH_END with the final line. Only the time inside steps
 * counts against the search's limits. */
BOUGH_API bough_status bough_engine_step(bough_engine *engine, uint32_t microseconds,
                                         bough_line *best, bough_error *error);

/* The remaining functions may be called from any thread, and from callbacks. */

/* Writes the best line so far, which has a legal move from the first instant. `best` may be NULL.
 * Returns 1 while the search runs, and 0 once bough_engine_wait would not have to wait for it. */
BOUGH_API int bough_engine_poll(bough_engine *engine, bough_line *best);

/* Writes the line of this rank from the current or last search. Returns 0 if there is none. */
BOUGH_API int bough_engine_line(bough_engine *engine, uint32_t rank, bough_line *line);

/* The thousandths of the table that the current or last search has written to. Not for other
 * threads while a search is being started. */
BOUGH_API uint32_t bough_engine_table_use(const bough_engine *engine);

/* Ends the search as soon as it can. Between searches it applies to the next one, so that a stop
 * that overtakes its search is not lost. Safe in a signal handler. */
BOUGH_API void bough_engine_stop(bough_engine *engine);

/* Withdraws a stop that came after its search had returned. */
BOUGH_API void bough_engine_forget_stop(bough_engine *engine);

/* Replaces the limits of the running search with those in `search`; its other fields are ignored.
 * Time counts from this call, as after a ponder hit. Between searches it has no effect. */
BOUGH_API bough_status bough_engine_set_limits(bough_engine *engine, const bough_search *search,
                                               bough_error *error);

#ifdef __cplusplus
}
#endif
#endif
