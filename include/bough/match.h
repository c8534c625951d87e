/* Matches between two sides, in any game. A side is a setting of the engine, or the caller's own
 * player. See doc/engine.md. */
#ifndef BOUGH_MATCH_H
#define BOUGH_MATCH_H

#include <bough/engine.h>

#ifdef __cplusplus
extern "C" {
#endif

/* bough_match_result.sprt */
enum {
    BOUGH_SPRT_OPEN = 0,   /* too few games to tell */
    BOUGH_SPRT_PASSED = 1, /* the first side is nearer `elo1` than `elo0` */
    BOUGH_SPRT_FAILED = 2
};

/* The score so far, for the first side. With more than two players, a game scores the share of its
 * rivals that it finished above. A lone player is compared with the other side, on the same luck.
 */
typedef struct bough_match_result {
    uint32_t size;
    uint32_t wins, draws, losses;  /* of the first side */
    double score;                  /* from 0 to 1 */
    double elo, elo_low, elo_high; /* with its 95% interval; within ±1200 */
    double llr;                    /* the test's log-likelihood ratio; ±2.94 decides it */
    uint32_t sprt;                 /* the sequential test's verdict */
    uint32_t time_losses;          /* games that either side lost on its clock */
    uint64_t repeated; /* games of rounds that were copies of earlier ones, and so no evidence */
    double first_result, second_result; /* each side's `result`, on average */
} bough_match_result;

/* The caller's own player: writes a legal move for the record's position, and returns 0. It may
 * draw on `seed`. The record hides nothing, and with several threads it is called on all at once.
 */
typedef int (*bough_choose_fn)(void *user, const bough_record *record, uint64_t seed,
                               bough_move *move);

/* The two sides of a match, and its conditions. */
typedef struct bough_match {
    uint32_t size;
    /* Default 100, rounded up to whole rounds. A round plays one opening with the first side in
     * each seat, and the second in all the others. */
    uint32_t games;

    /* Each side's search needs a limit. A `clock_ms` runs down through the game. */
    const bough_search *first, *second;
    const bough_engine_options *first_engine, *second_engine; /* optional */
    /* Other callbacks for the second side to search with, such as an older evaluation. Its rules
     * and states must be the same. */
    const bough_game *second_game;

    const void *openings;   /* an array of states, taken in turn; default the start, dealt anew */
    uint32_t opening_count; /* of `openings` */
    /* Random moves that are played from each opening. The default is none, except that a game
     * without openings, dice, cards or secret rounds gets 4, so that its rounds differ. */
    uint32_t random_plies;
    uint32_t max_plies; /* a longer game is a draw; default 1000 */
    uint32_t threads;   /* games played at once; default 1 */
    uint64_t seed;      /* one seed always gives the same games */

    double elo0, elo1;     /* the hypotheses of the sequential test; if both are 0, 0 and 10 */
    uint32_t stop_at_sprt; /* 1: end the match when the test is decided */
    uint32_t reserved;

    /* Called after each round, by one thread at a time. A positive return ends the match. */
    int (*on_progress)(void *user, const bough_match_result *result);
    void *user;
    const bough_allocator *allocator; /* must be thread-safe if `threads` is above 1 */

    uint64_t reserved2;
    bough_choose_fn first_chooser, second_chooser; /* optional: each plays in place of a search */
} bough_match;

/* Plays the match and returns when it is over. `result` may be NULL; after a failure it holds the
 * rounds that were finished. */
BOUGH_API bough_status bough_play_match(const bough_game *game, const void *start,
                                        const bough_match *options, bough_match_result *result,
                                        bough_error *error);

#ifdef __cplusplus
}
#endif
#endif
