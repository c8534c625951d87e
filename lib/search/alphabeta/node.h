/* A node of the selective search, which passes through the steps in selective.c. */
#ifndef LIB_SEARCH_ALPHABETA_NODE_H
#define LIB_SEARCH_ALPHABETA_NODE_H

#include "search/alphabeta/move_picker.h"

enum { MOST_TRIED = 32 };

/* In place of the index of a move to leave out. */
enum {
    NO_EXCLUDED_MOVE = -1,
    NULL_VERIFICATION = INT32_MAX /* as when one is left out, the node takes no short cut */
};

typedef struct node {
    frame *f;
    value alpha, beta, best;
    value first_alpha;
    value estimate; /* the evaluation, or what the table knows better */
    int depth;
    int excluded;     /* the index of a move to leave out */
    bool is_pv;       /* the window is open, so this may be on the best line */
    bool is_cut_node; /* its first move will probably reach beta */
    bool forced;
    bool may_prune; /* may end before any move is searched */
    bool improving; /* the mover stands better than at their last turn */
    int best_move;  /* an index, or -1 */
    int move_count; /* moves handed out, the pruned ones too */
    int searched;
    int current; /* the index of the move that is being searched, or -1 before the first */
    uint64_t inexact_before;
    range certain;
    entry tt_entry;
    move_picker picker;
    uint16_t tried[MOST_TRIED];

    /* Where pruning is measured. */
    frequency *fail_highs; /* of nodes like this one; NULL if it is not counted */
    int audit;             /* it prunes moves 2^this times as late as usual */
} node;

#endif
