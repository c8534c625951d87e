/* What all threads of a search share, whatever its algorithm. It lasts as long as its engine. */
#ifndef LIB_SEARCH_SEARCH_H
#define LIB_SEARCH_SEARCH_H

#include "base/memory.h"
#include "base/system.h"
#include "base/threads.h"
#include "game/draws.h"
#include "game/record.h"
#include "search/limits.h"
#include "search/pause.h"
#include "search/table.h"

typedef struct search search;

/* One thread's place at the search. */
typedef struct search_thread {
    _Alignas(CACHE_LINE) search *search;
    bough_game game; /* with this thread's own `user` */
    int index;       /* the first one leads */

    ATOMIC(uint64_t) nodes; /* as last reported */
    ATOMIC(uint64_t) database_hits;
    bough_error error; /* its status is BOUGH_OK until the thread fails */
} search_thread;

/* How a level below the top one weakens the search. */
typedef struct handicap {
    int depth;
    int noise;     /* in each evaluation, as a percentage of the game's scale */
    uint64_t salt; /* decides that noise */
    bool finishes; /* it takes more care where a won game has stalled */
} handicap;

/* The memory that an algorithm brings, or that several share. It is made when a search first needs
 * it, and keeps what it learns for the next. */
typedef struct workspace_kind {
    void *(*create)(search *s);   /* NULL when memory runs out */
    void (*forget)(void *memory); /* NULL if it keeps nothing */
    void (*destroy)(void *memory);
} workspace_kind;

enum { MAX_WORKSPACES = 5 };

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): an engine has only one */
struct search {
    bough_game game;
    const bough_network *network;
    const bough_database *database;
    budget memory;
    table table;
    char *tree_memory; /* the rest of the table's block, for an algorithm that keeps a tree */
    size_t tree_bytes;
    bool is_compact;   /* its memory limit allows only small histories, and short lines */
    bool is_blank;     /* nothing has searched with that block */
    uint64_t searches; /* without a seed, so far */
    int thread_count;
    search_thread *threads;
    struct {
        const workspace_kind *kind;
        void *memory;
    } workspaces[MAX_WORKSPACES];

    /* The current search. */
    bough_search request;
    int player;             /* who moves */
    uint64_t seed;          /* of the request and the position, as far as the mover can see it */
    double lot;             /* from 0 to 1, which draws the move where best play is mixed */
    bool evaluates_by_hand; /* the game prefers that to the network here */
    handicap handicap;
    bough_move *root_moves; /* those that it may choose, as the game lists them */
    int root_move_count;
    bool hides_root_moves; /* its level has taken some away, so the rest prove no loss or draw */
    played_positions played;

    /* What a database has said of the root. */
    bool probes_in_tree;
    bool root_is_overtaken; /* a count of plies comes before the win that it promises */
    uint32_t root_verdict;  /* that every root move keeps, or BOUGH_UNDECIDED */
    bool root_verdict_is_proven;

    pause_state pause;
    limits limits;
    uint64_t started;
    ATOMIC(uint64_t) grace; /* no deadline falls before this */
    ATOMIC(bool) stop_requested;
    ATOMIC(bool) halted;    /* tells every thread to end */
    ATOMIC(bool) dismissed; /* tells the helpers to */

    buffer drafts; /* the leader's lines, as it finds them */
    mutex lock;    /* guards the rest */
    buffer lines;  /* what other threads may read */
    int line_count;
};

/* A way to search. The engine has a table of these. */
typedef struct algorithm {
    size_t (*bytes)(const search *s); /* that its workspace will take */
    bool exact; /* it promises exact values, so it has no levels and no helpers */
    /* Runs on the caller's thread, for a position that has a move, and copies what it needs. */
    bough_status (*prepare)(search *s, const bough_record *record, bough_error *error);
    /* Optional: runs on the leading thread, before the others start. */
    void (*open)(search_thread *t);
    /* Runs on each thread, until it is told to stop. The leader ends the search by returning. */
    void (*run)(search_thread *t);
} algorithm;

/* Takes the threads and the list of root moves. False when memory runs out. */
bool bough_search_allocate(search *s, int threads);

/* Gives back all memory, also after a failure to allocate. */
void bough_search_release(search *s);

/* The memory of this kind, which is made if need be; NULL when memory runs out. */
void *bough_search_workspace(search *s, const workspace_kind *kind);

/* Gives the table this percentage of its block, and leaves the rest spare. A change forgets all. */
void bough_search_divide(search *s, int table_percent);

/* Forgets what earlier searches learned. */
void bough_search_forget(search *s);

/* Starts the clock for `request`, and asks the game about the root. */
bough_status bough_search_begin(search *s, const bough_record *record, bough_error *error);

/* Leaves the time between two steps out of every limit. */
void bough_search_skip_time(search *s, uint64_t microseconds);

/* Of all threads. */
uint64_t bough_search_nodes(const search *s);

/* Whether the clock, the stop flags and the thread's own error allow it to go on. */
bool bough_thread_has_time(const search_thread *t);

/* Looks at those and at the limit on nodes. Returns how many more nodes the thread may visit before
 * it asks again, or 0 if it must stop. */
uint64_t bough_thread_poll(const search_thread *t);

/* Adds to the thread's nodes. */
static inline void thread_add_nodes(search_thread *t, uint64_t new_nodes)
{
    store_relaxed(&t->nodes, load_relaxed(&t->nodes) + new_nodes);
}

/* The status of the thread, whose error is copied if it has one. */
static inline bough_status thread_status(const search_thread *t, bough_error *error)
{
    if (t->error.status && error)
        *error = t->error;
    return t->error.status;
}

#endif
