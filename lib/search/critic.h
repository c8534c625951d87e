/* The critic: what a position of a game of luck is likely to be worth, as a weighted sum of the
 * state's bytes and of the game's `evaluate`. It is fitted to the search's own playouts.
 *
 * Most of what a long playout returns is the luck of dice that had nothing to do with the decision.
 * A rough value lets a simulation count mostly what happened soon (a lambda-return), and lets the
 * playouts tell a good move from a lucky one. */
#ifndef LIB_SEARCH_CRITIC_H
#define LIB_SEARCH_CRITIC_H

#include "game/rules.h"
#include "search/regression.h"

enum { WATCHED_BYTES = 512, MOST_CRITIC_BYTES = MOST_REGRESSORS - BOUGH_MAX_PLAYERS };

/* A state as the critic sees it. Each byte is followed from move to move, so that a counter which
 * carries into its next byte, or goes below zero, stays one number. A byte that is a set, such as
 * part of a hand of cards, gives two: its size, and the sum of its bits' places. */
typedef struct critic_view {
    float features[MOST_REGRESSORS];
    uint8_t bytes[MOST_CRITIC_BYTES];
} critic_view;

/* With two players it matters whose turn it is, so each has a fit. */
typedef struct critic_fit {
    regression samples;
    float weights[BOUGH_MAX_PLAYERS][MOST_REGRESSORS];
    float intercepts[BOUGH_MAX_PLAYERS];
} critic_fit;

typedef struct critic {
    int numbers, byte_count; /* the bytes after the numbers are sets */
    int evaluations;         /* which are the last features */
    uint16_t places[MOST_CRITIC_BYTES];
    critic_view root;
    bool is_fitted;
    critic_fit fits[2];
} critic;

/* What the first playouts have done to a byte of the state. */
typedef struct byte_habits {
    uint32_t changes;
    uint8_t flipped_bits;
    bool is_number;      /* it has changed in several bits at once */
    uint8_t hidden_from; /* a bit for each player */
} byte_habits;

/* Takes the bytes that have changed most often as its features, and numbers before sets. */
void bough_critic_begin(critic *c, const bough_game *game, const void *root,
                        const byte_habits *habits, const uint16_t *busiest, int count);

/* Brings a view up to a later state. */
void bough_critic_follow(const critic *c, rules *r, const void *state, bool evaluates,
                         critic_view *view);

void bough_critic_refit(critic *c, double kept);

static inline int fit_for(const bough_game *game, int player)
{
    return game->players == 2 ? player : 0;
}

/* `turn` is who moves or, where chance does, who last did. */
float bough_critic_value(const critic *c, const bough_game *game, const critic_view *view, int turn,
                         int player);

#endif
