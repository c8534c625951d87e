/* The whole tree of a small game of two with secrets, over all its deals. */
#ifndef LIB_BUILDERS_GAME_TREE_H
#define LIB_BUILDERS_GAME_TREE_H

#include "builders/builder.h"

enum { AT_THE_END = BOUGH_CHANCE + 1 };

/* Its children lie side by side. A player's are in the order of their moves' values. */
typedef struct history_node {
    float chance; /* of this outcome, under a node of chance */
    uint32_t first_child;
    union {
        uint32_t first_choice; /* of its information set */
        bough_score reward;    /* of player 0, at the end */
    };
    uint16_t count;
    uint8_t player; /* or BOUGH_CHANCE, or AT_THE_END */
} history_node;

/* One move of one information set. Those of a set lie side by side. */
typedef struct infoset_action {
    uint64_t name;
    double strategy, regret, average;
    uint16_t left; /* in its set, with this one */
    uint8_t player;
} infoset_action;

typedef struct game_tree {
    builder *builder;
    rules rules;
    bough_error failure;
    buffer nodes, choices, starts;
    uint32_t node_count, choice_count, set_count;
    uint32_t deal_count; /* the first nodes; each has two entries in `starts` */
    double largest_reward;
} game_tree;

static inline history_node *history_at(const game_tree *t, uint32_t index)
{
    return (history_node *)t->nodes.data + index;
}

static inline infoset_action *choice_at(const game_tree *t, uint32_t index)
{
    return (infoset_action *)t->choices.data + index;
}

/* The tree is released even after a failure. BOUGH_END if `on_progress` ends the run. */
bough_status bough_game_tree_build(game_tree *t, builder *b, const void *start, bough_error *error);
void bough_game_tree_release(game_tree *t);

/* In cfr.c. Builds the strategy of such a game, or verifies the one that the folder has. */
bough_status bough_build_strategy(builder *b, const void *start, bough_error *error);

#endif
