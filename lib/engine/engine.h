/* The inside of an engine: what its threads share. */
#ifndef LIB_ENGINE_ENGINE_H
#define LIB_ENGINE_ENGINE_H

#include "engine/limits.h"
#include "engine/worker.h"

typedef struct draft {
    value score;
    bough_line line;
} draft;

struct bough_engine {
    bough_game game;
    const bough_network *network;
    bough_network *own_network; /* made from the game's bytes, if that is the one in use */
    budget memory;
    table table;
    int worker_count;
    worker **workers; /* the first one leads */

    bough_search search;
    limits limits;
    int level_depth; /* the level's own limit */
    uint64_t started;
    thread background;
    atomic_bool busy;    /* from the start of a search until its result is collected */
    atomic_bool running; /* from its start until its result is final */
    atomic_bool stop_requested;
    atomic_bool halted; /* tells the helpers to end */

    buffer drafts; /* the leader's lines, as it finds them */
    mutex lock;    /* guards the rest */
    buffer lines;  /* what other threads may read */
    int line_count;
};

/* Of all threads, as the leader sees them. */
uint64_t bough_total_nodes(const bough_engine *engine);

/* Lists the root moves that the search allows, in the order in which to try them. */
bough_status bough_list_root_moves(worker *w, bough_error *error);

/* Moves the root move at `from` forward to `to`, keeping the order of the rest. */
void bough_promote_root_move(worker *w, int from, int to);

/* Turns a value into what callers see. */
void bough_describe_value(const worker *w, value v, bool proven, bough_line *line);

/* Makes room for the lines, and publishes a legal move for each. False when memory runs out. */
bool bough_begin_lines(worker *leader);

/* Keeps the root's current line as the draft of this rank. */
void bough_draft_line(worker *w, int rank, value score, int depth, bool proven);

/* Makes the drafts of ranks `from` up to `to` visible to other threads. */
void bough_publish_lines(worker *w, int from, int to);

/* Passes published lines to the progress callback. */
void bough_announce_lines(worker *w, int from, int to);

/* Sets the nodes and time of every published line to the current figures. */
void bough_stamp_lines(bough_engine *engine);

/* Weakens the search to its level. */
void bough_apply_level(worker *w);

#endif
