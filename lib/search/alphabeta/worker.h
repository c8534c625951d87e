/* One thread of a search, and the steps that the algorithms of this folder share. */
#ifndef LIB_SEARCH_ALPHABETA_WORKER_H
#define LIB_SEARCH_ALPHABETA_WORKER_H

#include "base/tuning.h"
#include "search/alphabeta/alphabeta.h"
#include "search/alphabeta/correction.h"
#include "search/alphabeta/history.h"
#include "search/alphabeta/odds.h"
#include "search/evaluator.h"

enum { UNLISTED = -1, KILLERS = 2, LMR_STEPS = 64 };

typedef struct cached_eval {
    uint32_t check; /* part of the position's key */
    value score;
    structure structure;
} cached_eval;

typedef struct range {
    value low, high;
} range;

/* One ply of the line being searched. Its parent is at f[-1] and its child at f[1]. */
typedef struct frame {
    void *state;
    uint64_t table_key; /* mixed, and salted for this search */
    bough_move move;    /* that led here */
    size_t slot;        /* of that move; `hint_slots` at the root and after a pass */
    bough_hint hint;    /* likewise, where the selective search has made it */
    int ply;
    int player;
    int first;     /* where its moves begin in the worker's lists */
    int count;     /* of its moves, or UNLISTED */
    int skipped;   /* moves that a cut-off left unsearched */
    int reduction; /* of the search that has just entered it */
    int cutoffs;   /* at this ply, since the search entered its grandparent */
    value static_eval;
    structure structure; /* where there is a correction history */
    bool forced;         /* as the selective search found it */
    bool passed;
    bool is_overtaken;           /* a count will probably draw the win that the database has here */
    value database_guess;        /* that takes the place of the evaluation then */
    bough_move killers[KILLERS]; /* quiet moves that caused cut-offs at this ply */
    bough_move refutation;       /* that last settled a question of short_wins.c at this ply */
    bough_move *line;            /* the best line from here */
    int line_length;
    range window; /* only while there is a trace */
} frame;

typedef struct root_move {
    bough_move move;
    bough_hint hint;
    uint64_t nodes;
    value score;     /* by the last iteration; mostly only an upper bound */
    double expected; /* the same in expectimax */

    /* What the full-width search has found, in plies from the root. */
    value proof; /* NO_VALUE until then */
    int no_win_within, no_loss_within;
} root_move;

typedef struct worker worker;

/* Each algorithm values the position in `f` for its mover, within the window. */
typedef value node_search(worker *w, frame *f, value alpha, value beta, int depth);

/* What an iteration over the root has found of every line. */
typedef enum iteration_result {
    UNSURE,
    DECIDED, /* who wins, though there may be a sooner way */
    SETTLED  /* all that a deeper iteration could */
} iteration_result;

typedef struct method {
    iteration_result (*iterate)(worker *w, int depth); /* the leader's drafts every line */
    node_search *search; /* below the root, where one value serves both players */
    bool prunes;         /* it uses the window and the table */
} method;

struct worker {
    rules rules;
    table table;
    uint64_t inexact_scores; /* counts each value that is not certain */
    uint64_t salt;           /* keeps apart the entries of searches that must not share them */
    uint32_t flags;
    value noise;            /* added to evaluations below the top level */
    bool suspends_handicap; /* a lower level has put its errors aside */
    bool follows_win[2];    /* that such a search found for this player */
    bool exact;             /* the algorithm promises exact values */
    bool announces_end;     /* `over` and `forced` show the end, without a list of moves */
    bool prunes_by_eval;    /* there is an evaluation to prune by */
    bool measures_pruning;  /* it prunes by its `odds`, and not by margins that were tuned */
    bool smooths;           /* see smoothing.h */
    bool corrects;          /* its evaluations, by the correction history */
    bool guesses_scale;
    bool keeps_exact_values; /* in the table, so every key there is a proof's */
    method method;
    value scale;        /* the game's, or else a guess at it */
    value margin_units; /* for each point of a margin; 1 unless a fitted model needs finer ones */
    int iteration;
    int deepest;
    void (*trace)(void *user, const bough_trace_event *event);

    pause_state *pause;
    int last_ply, last_first; /* past which a compact worker has no room */
    bool has_database;
    evaluator evaluator;
    frame *root;
    history history;
    char *history_tables; /* all that it learns, which is cleared together */
    size_t history_bytes;
    odds *odds;
    corrections *corrections; /* NULL unless the game suits them */
    cached_eval *eval_cache;
    size_t eval_cache_mask;
    bough_move *moves;
    bough_hint *hints;
    int64_t *ranks;
    int32_t *logits; /* room for one position's */
    root_move *root_moves;
    int root_move_count;
    int16_t logarithms[LMR_STEPS]; /* in 1024ths */

    search *search;
    search_thread *thread;
    size_t size; /* of the block that holds all this */
    bool is_leader;
    uint64_t reported_nodes;
    uint64_t swings, swing_total; /* of the evaluation between a player's turns, to guess a scale */

    /* The full-width search beside a measured one. */
    int full_width_depth; /* that it has finished */
    uint64_t short_win_nodes;
    uint64_t endings_met; /* games that ended in a win, within this search */
    void (*saved_trace)(void *user, const bough_trace_event *event);

    /* While it proves for another algorithm. */
    proof_fn *on_proof;
    uint64_t turn_ends; /* at this many nodes */
    int finished_depth;
    iteration_result found;

    key_stack keys;
    value line_scores[BOUGH_MAX_LINES];
};

size_t bough_workers_bytes(const search *s);

/* Sets the workers at the record's position; only the leader, for an exact algorithm. */
bough_status bough_prepare_selective(search *s, const bough_record *record, bough_error *error);
bough_status bough_prepare_exact(search *s, const bough_record *record, bough_error *error);

worker *bough_worker_at(const search_thread *t);

/* Tells the search how many nodes the worker has visited. */
void bough_worker_report_nodes(worker *w);

void bough_worker_trace(worker *w, frame *f, uint32_t kind, value score);

/* Whether the database values the position, in a game of two without chance. */
bool bough_worker_probes_database(worker *w, frame *f, value *result);

/* In proofs.c. Each is for a decisive or complete entry of the selective search. The first makes
 * one that was read from the table true after this position's past, and the second stores one. */
void bough_tt_probe_proof(worker *w, const frame *f, entry *tt_entry);
void bough_tt_store_proof(worker *w, const frame *f, entry found);

/* In gains.c. Adds to the order of the frame's hints. */
void bough_order_by_gains(worker *w, frame *f, int depth);

/* In short_wins.c. Gives the full-width search its share of the nodes so far, or all that it needs
 * if it must reach the depth. Returns whether the best line is now a win that cannot be bettered.
 */
bool bough_find_short_wins(worker *w, int depth, bool must_reach);

/* Where every move loses, chooses among the slowest losses the one that leaves the opponent most
 * ways to go wrong. */
void bough_resist(worker *w);

/* In root.c. Puts the search's root moves in the order in which to try them. */
void bough_order_root_moves(worker *w);

/* Sorts those from `rank` on by their scores where pruning is measured, and else by their history.
 */
void bough_sort_root_moves(worker *w, int rank);

/* Moves the root move at `from` forward to `to`, keeping the order of the rest. */
void bough_promote_root_move(worker *w, int from, int to);

/* Keeps the root's current line as the draft of this rank. */
void bough_draft_line(worker *w, int rank, value score, int depth, bool proven);

/* Publishes the first root moves as the lines, until something better is known. */
void bough_draft_root_moves(worker *w);

node_search bough_selective;

/* The plies by which that reduces a late quiet move at the root. */
int bough_root_reduction(worker *w, int index, int depth);

/* In correction.c. Sorts the game's planes by how they change, in a random game from the root. */
void bough_classify_planes(worker *w);

/* Searches only noisy and forced moves, until the position is quiet enough to evaluate. */
value bough_quiesce(worker *w, frame *f, value alpha, value beta);

/* In iteration.c: the iteration of the algorithms for two players without chance. */
iteration_result bough_search_iteration(worker *w, int depth);

/* Whether a move that overtakes within an iteration should be published at once. */
bool bough_may_publish_early(const worker *w);

/* Publishes the draft of such a move. It can prove a win, but the moves that are still to come may
 * yet avoid a loss. */
void bough_publish_unfinished(const worker *w);

/* What minimax, and the other algorithms, become with chance or other numbers of players. */
extern const method bough_expectimax, bough_pruned_expectimax;

method bough_selective_method(const bough_game *game);

/* Deepens until a limit, publishing lines if the thread leads. */
void bough_deepen(search_thread *t, method m);

#endif
