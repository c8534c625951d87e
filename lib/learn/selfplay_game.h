/* One game of the engine against itself. */
#ifndef LIB_LEARN_SELFPLAY_GAME_H
#define LIB_LEARN_SELFPLAY_GAME_H

#include "learn/whole_game.h"

#include <bough/learn.h>

typedef struct selfplay_game {
    const bough_game *game;
    const void *start;
    const bough_selfplay *options;
    bool has_scores; /* the search has an evaluation with a scale */
    budget memory;
    bough_engine *engine;

    /* The last game. */
    bough_record *record;
    buffer leads;       /* an int16_t for each ply */
    bough_score result; /* for player 0 */
} selfplay_game;

bough_status bough_play_one_game(selfplay_game *g, uint64_t seed, bough_error *error);

#endif
