/* The tree of one game of self-play by descent. */
#ifndef LIB_LEARN_DESCENT_TREE_H
#define LIB_LEARN_DESCENT_TREE_H

#include "learn/descent.h"
#include "search/evaluator.h"

enum { NO_NODE = 0 };

/* A move of a node. Its value is for that node's mover. */
typedef struct branch {
    float value;
    uint32_t child : 31;
    uint32_t is_resolved : 1; /* the value is certain */
} branch;

typedef struct tree_node {
    uint64_t key;
    uint32_t parent, entry; /* the branch that leads here */
    uint32_t first;         /* of its branches, and of their moves */
    uint32_t ply;
    bough_score result; /* of a finished game, for player 0 */
    float target;       /* the value to learn, for its mover */
    uint16_t count;     /* 0 at an end */
    uint8_t mover;
    bool teaches; /* it has been evaluated, and not yet written */
} tree_node;

struct descent {
    rules rules;
    evaluator evaluator;
    descent_settings settings;
    budget *memory;
    bough_error failure;
    uint64_t random;
    float discount; /* for each ply */
    float td_lambda;
    float usual_margin; /* of a win */
    float missed_wins;  /* the share of nodes at which the network has overlooked one */
    bool finishes;
    bool has_won[MOVE_SLOTS];          /* each move, in any game so far */
    uint16_t times_played[MOVE_SLOTS]; /* on the way to `state` */
    void *root_state, *state, *child;
    bough_move *replies;

    buffer nodes, branches, moves, leaves, path;
    uint32_t node_count, branch_count, leaf_count;
    block one_game;
};

static inline tree_node *tree_node_at(const descent *d, uint32_t index)
{
    return (tree_node *)d->nodes.data + index;
}

static inline branch *branch_at(const descent *d, uint32_t index)
{
    return (branch *)d->branches.data + index;
}

static inline bough_move *move_at(const descent *d, uint32_t index)
{
    return (bough_move *)d->moves.data + index;
}

static inline uint32_t best_branch(const descent *d, const tree_node *n, bool among_unresolved)
{
    uint32_t best = n->first;
    float highest = -FLT_MAX;
    for (uint32_t i = n->first; i < n->first + n->count; i++) {
        const branch *b = branch_at(d, i);
        if (b->value > highest && !(among_unresolved && b->is_resolved)) {
            highest = b->value;
            best = i;
        }
    }
    return best;
}

static inline float minimax_value(const descent *d, const tree_node *n)
{
    return branch_at(d, best_branch(d, n, false))->value;
}

/* What counts as much as a win does, where margins count. */
static inline float value_of_a_win(const descent *d)
{
    const bough_game *game = &d->rules.game;
    return counts_margin(game) ? 2 * (float)network_unit(d->settings.network, game) : 1;
}

/* Empties the tree, and returns the node of the start, which is then in `state`. */
uint32_t bough_descent_begin(descent *d);

/* Plays a branch in `state`, and returns its node, which is added if need be. NO_NODE if the work
 * has stopped. */
uint32_t bough_descent_follow(descent *d, uint32_t from, uint32_t entry);

/* Gives values to the branches of the node that is in `state`, unless they have some or it is
 * NO_NODE. */
void bough_descent_evaluate(descent *d, uint32_t at);

/* A branch's value, less a little for each time that its move has been played already. */
float bough_descent_penalised_value(const descent *d, const tree_node *n, uint32_t entry);

/* One certain win settles a node, and so does knowing all of its moves. */
bool bough_descent_is_resolved(const descent *d, const tree_node *n);

/* Counts the plies in a row for which the result has been plain, and says whether they suffice. */
bool bough_descent_stays_plain(const descent *d, const tree_node *n, int *plies);

/* Passes values and targets up from the end of a line, and notes the line to be written. */
void bough_descent_back_up(descent *d, uint32_t leaf, uint32_t root);

/* Searches from the node that is in `state`, and leaves it there. */
void bough_descend(descent *d, uint32_t root);

/* In descent_file.c. Adds a sealed block for each noted line to `out`, and counts its positions. */
bough_status bough_descent_write(descent *d, const replayer *r, block *out, uint64_t *positions,
                                 bough_error *error);

#endif
