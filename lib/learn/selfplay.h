/* Games of the engine against itself. */
#ifndef LIB_LEARN_SELFPLAY_H
#define LIB_LEARN_SELFPLAY_H

#include "base/system.h"
#include "learn/descent.h"

#include <bough/learn.h>

/* How the learning loop's games differ from those of bough_play_self. */
typedef struct selfplay_settings {
    bool by_monte_carlo, by_descent;
    uint32_t depth;    /* in place of the nodes, if it is not 0 */
    bool explores;     /* it leaves the best move now and then, and may open with no random one */
    uint64_t deadline; /* at which the games in progress are cut short; 0 for none */
    uint32_t usual_plies;
    play_totals *totals; /* optional: each game is added to these */
} selfplay_settings;

/* `how` is NULL for bough_play_self's own. */
bough_status bough_play_self_in(const selfplay_settings *how, const bough_game *game,
                                const void *start, const bough_selfplay *options,
                                bough_error *error);

typedef struct selfplay_game {
    const bough_game *game;
    const void *start;
    const bough_selfplay *options;
    selfplay_settings settings;
    bool has_scores; /* the search has an evaluation with a scale, or playouts */
    budget memory;
    bough_engine *engine;
    uint32_t *visits; /* room for each move's */
    played_game played;
    play_totals totals; /* of the last game */
} selfplay_game;

static inline bool is_past_deadline(const selfplay_settings *how)
{
    return how->deadline && bough_now() >= how->deadline;
}

bough_status bough_play_one_game(selfplay_game *g, uint64_t seed, bough_error *error);

#endif
