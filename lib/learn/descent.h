/* Self-play by Descent (Cohen-Solal, 2020), for games of two without luck.
 *
 * A descent follows the best moves by minimax, far past the edge of the tree, and evaluates every
 * move on its way. Every node of the tree is then a position to learn from. The nodes of one tree
 * are much alike, so only a few of a game's moves get a descent, and more games are played. */
#ifndef LIB_LEARN_DESCENT_H
#define LIB_LEARN_DESCENT_H

#include "learn/whole_game.h"
#include "network/network.h"

typedef struct descent descent;

/* What self-play has done. */
typedef struct play_totals {
    uint64_t games, plies, nodes;
} play_totals;

typedef struct descent_settings {
    const bough_network *network;
    const void *start;
    uint32_t random_plies, max_plies;
    uint32_t usual_plies; /* of a game */
    uint64_t deadline;    /* on the clock; 0 for none */
} descent_settings;

/* It evaluates every position, also in the middle of an exchange. A game that has a quiescence
 * search is better taught by that. */
static inline bool suits_descent(const bough_game *game)
{
    return is_classic(game) && !game->forced && !game->noisy_moves;
}

/* NULL if memory runs out. */
descent *bough_descent_create(const bough_game *game, const descent_settings *settings,
                              budget *memory);
void bough_descent_destroy(descent *d);

/* Plays one game, and makes `out` a sealed block for each of its descents, end to end. */
bough_status bough_play_by_descent(descent *d, const replayer *r, uint64_t seed, block *out,
                                   uint64_t *positions, play_totals *totals, bough_error *error);

#endif
