/* The code that a search spends its time in. It is compiled once for each CPU level, and HOT gives
 * each copy's functions names of their own. */
#ifndef GAMES_CHESS_HOT_H
#define GAMES_CHESS_HOT_H

#include "chess/position.h"

#include <bough/database.h>

#ifndef CPU_LEVEL
#define CPU_LEVEL baseline
#endif
#define HOT(name) JOIN(bough_chess_##name, CPU_LEVEL)

extern const bough_game bough_chess_game_baseline, bough_chess_game_avx2;

extern const bough_numbering HOT(numbering);

enum { HINT_SLOTS = 6 * 64, PLANES = 18 };

int HOT(moves)(void *user, const void *state, bough_move *out, int capacity);
int HOT(noisy_moves)(void *user, const void *state, bough_move *out, int capacity);
int HOT(play)(void *user, void *state, bough_move move);
int HOT(pass)(void *user, void *state);
void HOT(hints)(void *user, const void *state, const bough_move *moves, int count, bough_hint *out);
bough_score HOT(exchange)(void *user, const void *state, bough_move move);
bough_score HOT(evaluate)(void *user, const void *state, int player);
void HOT(planes)(void *user, const void *state, int colour, uint64_t *out);

typedef enum term {
    MATERIAL,
    PLACEMENT,
    PAWNS,
    PASSED_PAWNS,
    CENTRE,
    DEVELOPMENT,
    MOBILITY,
    THREATS,
    KING_SAFETY,
    TEMPO,
    ENDGAME,
    TERMS
} term;

/* The evaluation for White, term by term. */
void HOT(terms)(const position *p, bough_score terms[TERMS]);

#endif
