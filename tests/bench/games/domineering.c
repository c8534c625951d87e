/* Domineering on 8 by 8: the first player lays dominoes upright, and the second flat. Whoever
 * cannot move loses. A move is the lower-numbered of its two cells. */
#include "bench/games/rules.h"

enum { MOST_MOVES = 56 };
typedef struct state {
    uint8_t turn;
    uint8_t covered[64];
} state;
static const state start = {0, {0}};

static bool fits(const state *s, int cell, int who)
{
    if (who ? cell % 8 == 7 : cell / 8 == 7)
        return false;
    return !s->covered[cell] && !s->covered[cell + (who ? 1 : 8)];
}

static int moves(void *user, const void *at, bough_move *out, int capacity)
{
    const state *s = at;
    int count = 0;
    for (int cell = 0; cell < 64; cell++)
        if (fits(s, cell, s->turn))
            count = add(out, capacity, count, cell);
    return count;
}

static int play(void *user, void *at, bough_move move)
{
    state *s = at;
    s->covered[move] = 1;
    s->covered[move + (s->turn ? 1 : 8)] = 1;
    s->turn ^= 1;
    return 0;
}

PLAYER_BY_TURN
LAST_MOVER_WINS

#define EVALUATE evaluate
static bough_score evaluate(void *user, const void *at, int who)
{
    int lead = 0;
    for (int cell = 0; cell < 64; cell++)
        lead += fits(at, cell, who) - fits(at, cell, !who);
    return lead;
}

#include "bench/arena.h"
