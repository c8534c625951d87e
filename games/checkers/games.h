/* The tables of callbacks: game.c is compiled once for each variant and CPU level. */
#ifndef GAMES_CHECKERS_GAMES_H
#define GAMES_CHECKERS_GAMES_H

#include <bough/game.h>

#define GAMES_AT(level)                                                        \
    bough_english_##level, bough_international_##level, bough_russian_##level, \
        bough_brazilian_##level, bough_pool_##level, bough_italian_##level

extern const bough_game GAMES_AT(baseline), GAMES_AT(avx2);

#endif
