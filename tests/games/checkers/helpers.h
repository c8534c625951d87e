#ifndef TESTS_CHECKERS_HELPERS_H
#define TESTS_CHECKERS_HELPERS_H

#include "support/testing.h"

#include <bough/checkers.h>

enum { ENGLISH, INTERNATIONAL, RUSSIAN, BRAZILIAN, POOL, ITALIAN, VARIANTS };

/* The start, if `fen` is NULL. */
static inline bough_checkers_position at(int variant, const char *fen)
{
    bough_checkers_position p;
    OK(fen ? bough_checkers_read_fen(fen, variant, &p, &error)
           : bough_checkers_start(variant, &p, &error));
    return p;
}

/* Valid until the next call. */
static inline const char *fen_of(const void *p)
{
    static char fen[BOUGH_CHECKERS_TEXT_SIZE];
    bough_checkers_write_fen(p, fen, sizeof fen);
    return fen;
}

static inline void play(bough_checkers_position *p, const char *text)
{
    bough_move move;
    OK(bough_checkers_read_move(p, text, &move, &error));
    OK(bough_checkers_play(p, move, &error));
}

/* Calls `visit` at every position of some random games. */
static inline void wander(int variant, int games, void (*visit)(const bough_checkers_position *p))
{
    for (uint64_t seed = 0; games-- > 0;) {
        bough_checkers_position p = at(variant, NULL);
        bough_move moves[BOUGH_CHECKERS_MAX_MOVES];
        for (int ply = 0, count; ply < 150 && (count = bough_checkers_moves(&p, moves)); ply++) {
            visit(&p);
            OK(bough_checkers_play(&p, moves[bough_random_below(&seed, (uint32_t)count)], &error));
        }
    }
}

#endif
