/* The actor: the policy of the playouts in a game of luck. A move's logit is a sum of weights, for
 * the move itself, for its place in the list, and for how it stands to each of a few bytes that the
 * mover can see. So a card can be known as a little lower than the one on the table. The weights
 * learn from the playouts by policy gradient (REINFORCE, with the critic as its baseline). */
#ifndef LIB_SEARCH_MONTE_CARLO_ACTOR_H
#define LIB_SEARCH_MONTE_CARLO_ACTOR_H

#include "search/monte-carlo/tricks.h"

enum { CONTEXT_BYTES = 8, ACTOR_FEATURES = 2 + 2 * CONTEXT_BYTES, ACTOR_BITS = 13 };

typedef struct actor_weight {
    float value;   /* in doublings */
    float squares; /* of its slopes so far, for AdaGrad */
} actor_weight;

typedef struct actor {
    int context_counts[BOUGH_MAX_PLAYERS];
    uint16_t contexts[BOUGH_MAX_PLAYERS][CONTEXT_BYTES]; /* places in the state, for each mover */
    actor_weight weights[1 << ACTOR_BITS];
} actor;

typedef struct move_features {
    uint16_t slots[ACTOR_FEATURES]; /* 0 for none */
} move_features;

/* Describes one of a position's moves, and returns its logit. */
float bough_actor_logit(const actor *a, const uint8_t *state, int mover, const bough_move *moves,
                        int count, int index, move_features *out);

/* The same in a game of tricks. */
float bough_card_logit(const actor *a, const deck *d, const trick *t, bough_move move,
                       move_features *out);

/* Moves the policy towards one move and away from another, by an advantage of about 1 or -1. */
void bough_actor_learn(actor *a, const move_features *made, const move_features *other,
                       float advantage);

#endif
