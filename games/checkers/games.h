/* The tables of callbacks: game.c is compiled once for each variant and CPU level. */
#ifndef GAMES_CHECKERS_GAMES_H
#define GAMES_CHECKERS_GAMES_H

#include <bough/game.h>

/* In the order of the variants' numbers. `each` is put before every name. */
#define GAMES_AT(each, level)                                                                 \
    each bough_english_##level, each bough_international_##level, each bough_russian_##level, \
        each bough_brazilian_##level, each bough_pool_##level, each bough_italian_##level

extern const bough_game GAMES_AT(, baseline), GAMES_AT(, avx2);

#endif
