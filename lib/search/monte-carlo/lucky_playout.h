/* Playouts for games of dice, cards or secret rounds, which learn an actor and a critic as they go.
 */
#ifndef LIB_SEARCH_MONTE_CARLO_LUCKY_PLAYOUT_H
#define LIB_SEARCH_MONTE_CARLO_LUCKY_PLAYOUT_H

#include "search/critic.h"
#include "search/monte-carlo/actor.h"

enum {
    REMEMBERED_STEPS = 256,
    WATCHING_PLAYOUTS = 6,
    SAMPLES_OF_A_PLAYOUT = 8,
    MOST_CANDIDATES = 16
};

/* One ply of a playout. */
typedef struct playout_step {
    float values[BOUGH_MAX_PLAYERS]; /* by the critic, before it */
    move_features made, other;       /* two draws from the policy, if they differed */
    uint8_t turn;
    uint8_t lambda; /* percent, for the reward of the simulation */
    bool has_choice;
    int8_t sample; /* its place among those that the critic gets, or -1 */
} playout_step;

typedef struct playout_learner {
    uint32_t playouts;
    byte_habits habits[WATCHED_BYTES];
    uint32_t rolls, rolls_within_a_turn; /* that were watched; a run of dice counts as one */
    deck deck;
    actor actor;
    critic critic;
    float advantage_variance, gain_variance;
    playout_step steps[REMEMBERED_STEPS];
    critic_view samples[SAMPLES_OF_A_PLAYOUT];
} playout_learner;

static inline bool has_lucky_playouts(const bough_game *game)
{
    return has_chance(game) || has_secrets(game);
}

#endif
