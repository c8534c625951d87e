/* Kalah with six pits of six seeds. A move is a pit, and some earn another turn. */
#include "bench/games/rules.h"

enum { PITS = 6, MOST_MOVES = PITS, HOLES = 2 * PITS + 2 };
typedef struct state {
    uint8_t holes[HOLES], turn;
} state;
static const state start = {{6, 6, 6, 6, 6, 6, 0, 6, 6, 6, 6, 6, 6, 0}, 0};

static int seeds_of(const state *s, int side, int holes)
{
    int seeds = 0;
    for (int hole = 0; hole < holes; hole++)
        seeds += s->holes[side * (PITS + 1) + hole];
    return seeds;
}

static int moves(void *user, const void *at, bough_move *out, int capacity)
{
    const state *s = at;
    int count = 0;
    for (int pit = 0; pit < PITS; pit++)
        if (s->holes[s->turn * (PITS + 1) + pit])
            count = add(out, capacity, count, pit);
    return seeds_of(s, !s->turn, PITS) ? count : 0;
}

static int play(void *user, void *at, bough_move move)
{
    state *s = at;
    int store = s->turn * (PITS + 1) + PITS;
    int hole = store - PITS + (int)move;
    int seeds = s->holes[hole];
    for (s->holes[hole] = 0; seeds > 0; seeds--) {
        hole = (hole + 1 + (hole + 1 == (store + PITS + 1) % HOLES)) % HOLES;
        s->holes[hole]++;
    }
    if (hole == store)
        return 0;
    uint8_t *opposite = &s->holes[2 * PITS - hole];
    if (hole / (PITS + 1) == s->turn && s->holes[hole] == 1 && *opposite) {
        s->holes[store] += 1 + *opposite;
        s->holes[hole] = *opposite = 0;
    }
    s->turn ^= 1;
    return 0;
}

PLAYER_BY_TURN

static bough_score result(void *user, const void *at, int who)
{
    return seeds_of(at, who, PITS + 1) - seeds_of(at, !who, PITS + 1);
}

#define EVALUATE evaluate
static bough_score evaluate(void *user, const void *at, int who)
{
    const state *s = at;
    return s->holes[who * (PITS + 1) + PITS] - s->holes[!who * (PITS + 1) + PITS];
}

#include "bench/arena.h"
