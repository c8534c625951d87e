/* Each turn a player chooses a stake from 1 to 3, and a die says how many times they score it. */
#ifndef TESTS_STAKES_H
#define TESTS_STAKES_H

#include "support/testing.h"

typedef struct stakes {
    int16_t wide[2];
    uint8_t narrow, turns_left, stake, turn;
} stakes;

enum { SOLITAIRE, PENALTIES, DIFFERENCE, NARROW, WITH_A_GOAL, DOUBLED, STAKES_KINDS };

static int stakes_kind;

static inline int stakes_player(void *user, const void *state)
{
    const stakes *s = state;
    return s->stake ? BOUGH_CHANCE : s->turn;
}

static inline int stakes_moves(void *user, const void *state, bough_move *out, int capacity)
{
    const stakes *s = state;
    if (!s->turns_left || (stakes_kind == WITH_A_GOAL && s->wide[0] >= 15))
        return 0;
    for (int i = 0; i < 3 && i < capacity; i++)
        out[i] = (bough_move)i + 1;
    return 3;
}

static inline int stakes_play(void *user, void *state, bough_move move)
{
    stakes *s = state;
    if (!s->stake) {
        s->stake = (uint8_t)move;
        return 0;
    }
    if (stakes_kind == NARROW)
        s->narrow += (uint8_t)(s->stake * move);
    else
        s->wide[s->turn] = (int16_t)(s->wide[s->turn] + s->stake * move);
    s->stake = 0;
    s->turn ^= stakes_kind == DIFFERENCE;
    s->turns_left--;
    return 0;
}

static inline bough_score stakes_result(void *user, const void *state, int who)
{
    const stakes *s = state;
    int points = s->narrow + s->wide[who] - s->wide[!who];
    return stakes_kind == PENALTIES ? -points : stakes_kind == DOUBLED ? 2 * points : points;
}

static inline bough_game stakes_game(int wanted)
{
    stakes_kind = wanted;
    return (bough_game){.size = sizeof(bough_game),
                        .state_size = sizeof(stakes),
                        .players = stakes_kind == DIFFERENCE ? 2 : 1,
                        .flags = BOUGH_HAS_CHANCE | BOUGH_MARGIN_COUNTS,
                        .max_moves = 3,
                        .moves = stakes_moves,
                        .play = stakes_play,
                        .player = stakes_player,
                        .result = stakes_result};
}

#endif
