/* A round is one opening, played once with the first side in each seat. A lone player's round is a
 * game for each side. All its games have the same luck. */
#ifndef LIB_ARENA_ROUND_H
#define LIB_ARENA_ROUND_H

#include "game/record.h"

#include <bough/match.h>

typedef struct side {
    bough_search search;
    bough_engine_options engine;
    const bough_game *game;
    bough_choose_fn chooser;
} side;

typedef struct match_setup {
    bough_game game;
    bough_match options;
    side sides[2];
    bool deals;        /* the cards anew for each round */
    uint64_t deadline; /* at which the rounds in progress are given up */
} match_setup;

typedef struct round_result {
    int half_points[BOUGH_MAX_PLAYERS]; /* of the first side in each game, against each rival */
    double results[2];                  /* each side's mean */
    uint32_t time_losses;
    uint64_t digest; /* of all the games */
} round_result;

/* What one thread plays on. */
typedef struct match_worker {
    const match_setup *setup;
    bough_record *record;
    bough_engine *engines[BOUGH_MAX_PLAYERS]; /* the first side's, then one for each rival */
    uint32_t round;
    round_result result;
} match_worker;

static inline int games_in_round(const bough_game *game)
{
    return max_int((int)game->players, 2);
}

/* The worker is released even after a failure. */
bough_status bough_match_worker_init(match_worker *w, const match_setup *setup, bough_error *error);
void bough_match_worker_release(match_worker *w);

/* BOUGH_END if the deadline came first. */
bough_status bough_play_round(match_worker *w, bough_error *error);

/* bough_play_match, with a deadline on the clock of bough_now. */
bough_status bough_play_match_until(uint64_t deadline, const bough_game *game, const void *start,
                                    const bough_match *options, bough_match_result *result,
                                    bough_error *error);

#endif
